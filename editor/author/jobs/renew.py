"""Signs again, as their researcher, those approved pages whose sources all still hold."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache

from editor.author.jobs.research import is_researched_today, researched
from editor.claims.batch import Recorded
from editor.claims.claim import Verdict
from editor.claims.jobs.claims import ClaimChecker
from editor.claims.report import CitationStanding, ClaimResult, PageClaims
from editor.errors import Code, Refused, Unreadable, UsageError
from editor.page.reader import Page, read_sound_page
from editor.review.jobs.signing import LATELY_DAYS, PageToSign, Signed, sign_pages
from editor.rules.state import Assessment, State, assess
from editor.rules.steps import Command, Step
from editor.sources.jobs.library import Library
from editor.text import listed, quoted
from editor.watch.changes import SourceChange
from editor.watch.citation import Citation
from editor.watch.jobs.record import recording_edits
from editor.watch.jobs.since_approval import SinceApproval
from editor.watch.jobs.watch import WatchedPage, Watcher
from editor.watch.standing import SourceStatus, WatchedSource
from editor.watch.top_scores import was_beaten
from editor.wiki.arguments import job
from editor.wiki.commit_messages import Act
from editor.wiki.expectation import require_unchanged
from editor.wiki.publishable import first_expiry, outlook_of
from editor.wiki.signing import Signer
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today

_MOST_TOLD = 10


@job
def renew(
    wiki: Wiki,
    pages: Sequence[str] = (),
    *,
    due: int | None = None,
    name: str | None = None,
    expect: Collection[str] = (),
    offline: bool = False,
    allow_private: bool = False,
    keep_going: bool = False,
    commit: bool = True,
) -> Signed:
    """Fetch the pages' sources, and sign as researcher those pages whose sources all hold.

    Their access dates are set and their sources recorded, in one commit. They then need a review.
    The result tells what their sources have lost or added since the approval.
    In place of `pages`, `due` takes those that `status` lists for it, and keeps going.
    """
    if pages and due is not None:  # or an empty list of pages would widen it to all that are due
        fix = "Give one of them. For some of those due: benchwiki status --due DAYS --format ids"
        raise UsageError("PAGE and --due do not go together", fix, code=Code.INVALID_ARGUMENT)
    if not offline:  # before the lock is taken, as it may be slow
        view = wiki.working()
        ids = view.resolve(pages) + [p.id for p in _due(view, due, today()) if _is_approved(p)]
        Watcher(wiki, view).fetch(ids, allow_private)
    library, dated = Library(wiki), dict[str, Page]()
    changes: dict[str, list[SourceChange]] = {}
    since_approval, checker = (
        cache(lambda view: SinceApproval(tx, view)),
        cache(lambda: ClaimChecker(tx)),
    )

    def sign(page: PageToSign, signer: Signer) -> list[Edit]:
        view, page_id = page.view, page.found.id
        require_unchanged(page.found, expect)
        _require_approved(page.assessment)
        changes[page_id] = [c for c in since_approval(view).changes(page_id) if c.is_doubtful]
        with _telling_additions(changes[page_id]):
            _require_sound(Watcher(tx, view).watch(page_id), library)
            _require_as_approved(since_approval(view).watch(page_id))
            claims = checker().claims(page_id, page.page, sentences=False)
            _require_agreement(claims)
            _require_borne_out(claims, since_approval(view).recorded_late(page_id))
        page.page = dated[page_id] = _with_access_dates(page.page, library)
        if is_researched_today(page.summary, signer):
            message = f"{page_id} has today's research already, so there is nothing to renew"
            raise Refused(message, "Leave it out: its approval stands.", code=Code.NOT_READY)
        return page.edits(researched(page, signer))

    def record(view: View, signed: Collection[str]) -> list[Edit]:
        return [
            edit for each in signed for edit in recording_edits(view, each, dated[each], library)
        ]

    with transaction(wiki, commit=commit) as tx:
        ids = [*pages, *(page.id for page in _due(tx.working(), due, tx.today))]
        keep_going = keep_going or due is not None
        signed = sign_pages(tx, ids, Act.RENEW, sign, name, keep_going, also=record)
    return signed._replace(source_changes={p: changes[p] for p in signed.pages if changes.get(p)})


def _due(view: View, days: int | None, day: date) -> list[Assessment]:
    """List the pages that have expired, or will in so many days. None asks for none."""
    if days is None:
        return []
    context, summaries = view.context(day), view.summaries.values()
    view.policy.check_signatures_ahead(summaries)
    pages = [assess(page, context, warnings=False) for page in summaries]
    published = outlook_of(view, pages, context).published
    expiries = ((page, first_expiry(page, published.get(page.id))) for page in pages)
    return [page for page, expires in expiries if expires and (expires - day).days <= days]


@contextmanager
def _telling_additions(changes: Sequence[SourceChange]) -> Iterator[None]:
    """Add to a refusal the first passages that the sources have added, which may explain it."""
    try:
        yield
    except Refused as error:
        if added := [f"  {passage}" for change in changes for passage in change.added]:
            error.fix = "\n".join([error.fix, "Added since the approval:", *added[:_MOST_TOLD]])
        raise


def _is_approved(page: Assessment) -> bool:
    return page.state in (State.APPROVED, State.STALE) and page.summary.is_as_reviewed


def _require_approved(page: Assessment) -> None:
    if not _is_approved(page):
        state = "stale, and not approved as it stands" if page.state is State.STALE else page.state
        message = f"{page.id} is {state}, so there is no approval to renew"
        raise Refused(message, f"Next: {page.step}", code=Code.NOT_READY)


def _require_sound(page: WatchedPage, library: Library) -> None:
    for finding in page.findings:
        raise Unreadable(finding)
    research = Step(Command.RESEARCH, page.id)
    unsound = [each for each in page.sources if not each.bears_out_its_values]
    if unsound or not page.sources:
        faults = [f"{s.url} ({': '.join(filter(None, [s.status, s.why]))})" for s in unsound]
        message = f"not all sources of {page.id} are known to hold: {listed(faults) or 'none'}"
        if facts := [fact for each in unsound for fact in _news(each)]:
            message += f", and {listed(facts)}"
        fix = f"See: benchwiki sources watch {page.id}. Check the page, and run: {research}"
        if page.status is SourceStatus.UNREACHABLE:
            fix = "Try again later, or save a copy by hand: benchwiki sources add URL FILE"
        raise Refused(message, fix, code=Code.NOT_READY)
    urls = [source.url for source in page.sources]
    if old := [url for url in urls if (today() - _confirmed(library, url)).days > LATELY_DAYS]:
        message = f"{page.id} has sources that were not opened in {LATELY_DAYS} days: {listed(old)}"
        fix = "Leave out --offline, or save fresh copies: benchwiki sources add URL FILE"
        raise Refused(message, fix, code=Code.STALE)


def _require_as_approved(page: WatchedPage) -> None:
    """Refuse a page whose sources hold only against a record that was made anew."""
    faults = []
    for source in (each for each in page.sources if not each.bears_out_its_values):
        faults.append(f"{source.url} ({listed(_news(source)) or source.why})")
    if faults:
        message = f"not all sources of {page.id} say what they did when it was approved"
        raise _needs_research(page.id, f"{message}: {listed(faults)}")


def _news(source: WatchedSource) -> list[str]:
    statements = dict.fromkeys(each.statement for each in source.lost)
    return [
        *(f"{move.citation.value} is now {move.now}" for move in source.moved),
        *(f"{each.value} is no longer stated" for each in source.gone),
        *(f"{each.id} ({quoted(each.text)}) has lost its quote" for each in statements),
    ]


def _require_agreement(page: PageClaims) -> None:
    if values := [entry.claim.value for entry in page.having(Verdict.DIFFERS)]:
        raise _needs_research(page.id, f"a source of {page.id} differs from it on {listed(values)}")


def _require_borne_out(page: PageClaims, late: Sequence[Recorded]) -> None:
    """Refuse a page with a fact that may have moved before its source was first recorded."""
    missing = page.having(Verdict.NOT_FOUND, Verdict.NO_SOURCE)
    unread = [f"{url}: {why}" for url, why in page.read_in_part.items()]
    lack = f"is not in what was read ({listed(unread)})" if unread else "is not found"
    facts = [f"{entry.claim.value} {lack}" for entry in missing if not _is_quoted(entry)]
    citations = (Citation.read(found) for source in late for found in source.found)
    facts += [f"{each.value} is beaten by {each.best}" for each in citations if was_beaten(each)]
    if late and facts:
        urls, facts = listed([source.url for source in late]), list(dict.fromkeys(facts))
        message = f"nothing shows what {urls} said when {page.id} was approved"
        raise _needs_research(page.id, f"{message}, and now {listed(facts)}")


def _is_quoted(entry: ClaimResult) -> bool:
    return bool(entry.cited and entry.cited.standing is CitationStanding.CONFIRMED)


def _needs_research(page_id: str, message: str) -> Refused:
    research = Step(Command.RESEARCH, page_id)
    fix = f"See: benchwiki claims {page_id}. Check the page, and run: {research}"
    return Refused(message, fix, code=Code.NOT_READY)


def _confirmed(library: Library, url: str) -> date:
    copy = library.copy(url)
    return min(copy.confirmed, today()) if copy and copy.confirmed else date.min


def _with_access_dates(page: Page, library: Library) -> Page:
    """Return the page with each source accessed on the day that its copy was last confirmed."""
    splicer = page.splicer()
    for index, source in enumerate(page.fields.sources):
        if source.accessed < (day := _confirmed(library, source.url).isoformat()) and source.url:
            splicer.set(page.as_written(("sources", index, "accessed")), day)
    data = page.document._replace(front=splicer.text).text.encode()
    return read_sound_page(data, page.path, page.schema)
