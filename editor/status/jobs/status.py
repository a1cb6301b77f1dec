"""Tells where each page stands."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from types import MappingProxyType
from typing import NamedTuple

from editor.claims.jobs.tallies import tallies
from editor.claims.tally import Tally
from editor.errors import Refused
from editor.evidence.jobs.eligibility import in_present_ids
from editor.evidence.jobs.files import read_evidence, verdicts
from editor.review.jobs.waiting import waiting_for_review, waiting_since
from editor.rules.content import once_for_each_section
from editor.rules.context import Context
from editor.rules.standing import Records
from editor.rules.state import SOON_DAYS, Assessment, State, assess
from editor.rules.summary import Summary
from editor.status.listing import (
    NO_CATEGORY,
    Expiry,
    Filters,
    Listing,
    Order,
    Row,
    Show,
    narrow,
    searchable,
)
from editor.team.jobs.elsewhere import Elsewhere, elsewhere
from editor.threads.jobs.files import open_threads
from editor.threads.thread import Thread
from editor.watch.jobs.last_watch import MovedFact, moved_at_last_watch
from editor.wiki.arguments import job, read_argument
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.publishable import Publishable, first_expiry, outlook_of
from editor.wiki.signing import Signer, signer_name
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today

# In any other state, the page's own sign-offs vouch for nothing, so they have nothing to lose.
_CAN_EXPIRE = (State.APPROVED, State.RESEARCHED, State.AMENDED, State.STALE)


class Overview(NamedTuple):
    """Where the chosen pages stand on one day."""

    context: Context
    pages: list[Assessment]
    total: int  # before any filter
    dispositions: dict[str, str]  # of the pages that have evidence
    evidence_is_sound: bool
    published: dict[str, Publishable]  # of the pages that a release would hold
    cut_off: list[str]  # the pages whose last approval lies beyond a shallow clone
    moved: Mapping[str, Sequence[MovedFact]] = MappingProxyType({})  # at the last watch, by page
    extent: Extent | None = None
    threads: Mapping[str, Sequence[Thread]] = MappingProxyType({})  # the open ones, by page
    tallies: Mapping[str, Tally] = MappingProxyType({})  # empty while a wiki has no citations
    elsewhere: Sequence[Elsewhere] = ()  # the work on other branches

    @property
    def as_of(self) -> date:
        """Return the day on which the pages were judged."""
        return self.context.as_of

    @property
    def tally(self) -> Tally | None:
        """Add up the statements of these pages, if they were counted."""
        return Tally.total(self.tallies[page.id] for page in self.pages) if self.tallies else None

    def disposition(self, page: Assessment) -> str | None:
        """Return a page's disposition, or None if the evidence has errors."""
        return self.dispositions.get(page.id, "unassessed") if self.evidence_is_sound else None

    def first_expiry(self, page: Assessment) -> date | None:
        """Return when the page expires, or its published revision if that is sooner."""
        return first_expiry(page, self.published.get(page.id))

    def days_left(self, page: Assessment) -> int | None:
        """Count the days until `first_expiry`, which are negative once it has passed."""
        expires = self.first_expiry(page)
        return (expires - self.as_of).days if expires else None

    def is_published_stale(self, page: Assessment) -> bool:
        """Tell whether a release would count the page as stale."""
        return page.id in self.published and self.published[page.id].is_stale

    def expires_soon(self, page: Assessment) -> bool:
        """Tell whether the page or its published revision is fresh, and about to expire."""
        if page.id not in self.published:
            return page.expires_soon
        return 0 <= (self.days_left(page) or 0) <= SOON_DAYS

    def falls_to_owner(self, page: Assessment) -> bool:
        """Tell whether the page has an owner, and expires soon, has expired or has a moved fact."""
        if not page.summary.owner:
            return False
        has_expired = page.state is State.STALE or self.is_published_stale(page)
        return has_expired or self.expires_soon(page) or page.id in self.moved

    def rows(self, reviewer: Signer | None = None) -> list[Row]:
        """Return the pages as rows to narrow down, for this reviewer or for any."""
        to_review = {page.id for page in waiting_for_review(self.pages, self.moved, reviewer)}
        spellings: dict[str, str] = {}
        return [self._row(page, page.id in to_review, spellings) for page in self.pages]

    def _row(self, page: Assessment, is_to_review: bool, spellings: dict[str, str]) -> Row:
        summary, names = page.summary, _people_of(self.context.records, page.summary)
        can_expire = page.id in self.published or page.state in _CAN_EXPIRE
        days_left = self.days_left(page) if can_expire else None
        lists = {
            Show.REVIEW: is_to_review,
            Show.WAITING: bool(page.next_step) or page.id in self.moved or page.id in self.threads,
            Show.EXPIRING: self.expires_soon(page),
            Show.ALL: True,
        }
        listers = [summary.owner] if self.falls_to_owner(page) else names
        people = {spellings.setdefault(self.context.people.key(name), name) for name in listers}
        facets: dict[str, list[str]] = {
            "show": [show for show, fits in lists.items() if fits],
            "state": [page.state],
            "expiry": [Expiry.after(days_left)],
            "category": [summary.category or NO_CATEGORY],
            "person": sorted(people),
        }
        aliases = (mark.value for mark in summary.names)
        words = searchable(page.id, *summary.earlier_ids, *aliases, summary.category, *names)
        return Row(page, facets, words, days_left, waiting_since(page), page.id in self.moved)


class Worklist(NamedTuple):
    """The pages that one person asked to see, out of the whole wiki."""

    name: str
    overview: Overview
    listing: Listing
    amended_alike: int  # pages for this person that share the reason of an amendment


@job
def status(
    wiki: Wiki,
    pages: Sequence[str] = (),
    *,
    states: Collection[State | str] = (),
    categories: Collection[str] = (),
    people: Collection[str] = (),
    due: int | None = None,
    as_of: date | None = None,
    window: Window = WHOLE,
) -> Overview:
    """Assess the pages that pass every filter. Those whose facts have moved come first.

    `due` keeps what has expired or will in so many days. Both it and the state `stale` look
    also at the revision that a release would publish. `people` keeps what they signed or own, but
    a page that is due, or has a moved fact, counts for its owner alone.
    """
    view, day = wiki.working(), as_of or today()
    away = elsewhere(wiki, as_of=day) if due is None else []
    only_away = {row.id for row in away if row.id in pages and not view.page_for(row.id)}
    ids = view.resolve(each for each in pages if each not in only_away) if pages else None
    categories = view.schema.read_categories(categories)
    whole = _status(view, day, ids, states, categories, people, due)

    def fits(row: Elsewhere) -> bool:
        is_theirs = any(view.policy.people.same(a, b) for a in people for b in row.signers)
        chosen = ((states, row.state), (categories, row.category), ([*pages, *(ids or ())], row.id))
        return all(not each or own in each for each, own in chosen) and (is_theirs or not people)

    away, _ = Window(shard=window.shard).cut(filter(fits, away), lambda page: page.id)
    part, extent = window.cut(whole.pages, lambda page: page.id)
    moved = {page.id: whole.moved[page.id] for page in part if page.id in whole.moved}
    threads = {page.id: whole.threads[page.id] for page in part if page.id in whole.threads}
    return whole._replace(pages=part, moved=moved, threads=threads, extent=extent, elsewhere=away)


@job
def worklist(wiki: Wiki, name: str | None = None, filters: Filters | None = None) -> Worklist:
    """List the pages that pass the filters, by default those that wait for this person's review."""
    filters = filters or Filters(Show.REVIEW)
    for key, kind in (("show", Show), ("state", State), ("expiry", Expiry), ("sort", Order)):
        if value := getattr(filters, key):
            filters = filters._replace(**{key: read_argument(key, value, kind)})
    view = wiki.working()
    reviewer = Signer(view, signer_name(wiki, name), today())
    overview = _status(view, reviewer.day)._replace(elsewhere=elsewhere(wiki, name))
    rows = overview.rows(reviewer)
    reasons = Counter(
        pending[-1].reason
        for row in rows
        if Show.REVIEW in row.facets["show"] and (pending := row.page.summary.signoffs.pending)
    )
    alike = sum(count for count in reasons.values() if count > 1)
    return Worklist(reviewer.name, overview, narrow(rows, filters), alike)


def _status(
    view: View,
    as_of: date,
    ids: Sequence[str] | None = None,
    states: Collection[State | str] = (),
    categories: Collection[str] = (),
    people: Collection[str] = (),
    due: int | None = None,
) -> Overview:
    context = view.context(as_of)
    if ids is not None:
        summaries = list(map(view.summary, ids))
    else:
        summaries = list(view.summaries.values())
        view.policy.check_signatures_ahead(summaries)

    def is_named(*names: str) -> bool:
        return any(context.people.same(a, b) for a in people for b in names)

    def is_asked_about(page: Summary) -> bool:
        is_theirs = people and is_named(*_people_of(context.records, page))
        return (not categories or page.category in categories) and (not people or bool(is_theirs))

    assessed = [assess(page, context, warnings=False) for page in summaries if is_asked_about(page)]
    published, cut_off = outlook_of(view, assessed, context)
    found, moved = _dispositions(view, as_of), moved_at_last_watch(view)
    overview = Overview(
        context, assessed, len(summaries), found or {}, found is not None, published, cut_off, moved
    )

    def is_wanted(page: Assessment) -> bool:
        is_owners_alone = due is not None or overview.falls_to_owner(page)
        if people and is_owners_alone and page.summary.owner and not is_named(page.summary.owner):
            return False
        fits_stale = State.STALE in states and overview.is_published_stale(page)
        is_due = due is None or ((left := overview.days_left(page)) is not None and left <= due)
        return (not states or page.state in states or fits_stale) and is_due

    wanted = sorted(filter(is_wanted, assessed), key=lambda page: page.id not in moved)
    return overview._replace(
        pages=[page._replace(findings=once_for_each_section(page.findings)) for page in wanted],
        moved={page.id: moved[page.id] for page in wanted if page.id in moved},
        threads=open_threads(view, wanted),
        tallies=tallies(view, summaries, context, is_whole=ids is None),
    )


def _people_of(records: Records | None, page: Summary) -> list[str]:
    signers = (stamp.name for stamp in page.signoffs.stamps())
    objectors = (each.by for each in (records.objections(page) if records else ()))
    return list(filter(None, (*signers, page.signoffs.sent_back.by, *objectors, page.owner)))


def _dispositions(view: View, as_of: date) -> dict[str, str] | None:
    """Return the disposition of each page that has evidence, or None if that has errors."""
    try:
        found = in_present_ids(view, verdicts(view, read_evidence(view), as_of))
    except Refused:
        return None
    return {name: str(verdict.status) for name, verdict in found.items()}
