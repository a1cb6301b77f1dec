"""Groups pages with the same difference, so that they are read once and approved together."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import NamedTuple, TypeVar

from editor.claims.claim import Verdict
from editor.claims.tally import Tally
from editor.diff.grouping import Comparison, compare, likeness
from editor.diff.jobs.comparison import PageDiff
from editor.errors import BenchwikiError, Refused
from editor.review.jobs.briefing import Briefing, ReviewKind
from editor.review.jobs.queue import ReviewQueue
from editor.store.parallel import map_on_all_cores
from editor.threads.jobs.files import pages_with_threads, read_threads
from editor.wiki.arguments import job
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.signing import all_or_none
from editor.wiki.wiki import Wiki

Kept = TypeVar("Kept")


class Group(NamedTuple):
    """Holds pages with like changes, which are read together. Any other page is a group of one."""

    pages: list[Briefing]

    @property
    def kind(self) -> ReviewKind:
        """Return the kind of review that all of the pages need."""
        return self.pages[0].kind

    @property
    def partners(self) -> Sequence[str]:
        """List the other writers, if the reader is one and so can only approve jointly."""
        return self.pages[0].partners

    @property
    def ids(self) -> list[str]:
        """List the pages to pass to `approve`."""
        return [page.id for page in self.pages]

    @property
    def digests(self) -> list[str]:
        """List the digests for `approve` to expect."""
        return [page.digest for page in self.pages]

    @property
    def tally(self) -> Tally:
        """Count how far the pages are backed and checked."""
        return Tally.total(page.tally for page in self.pages)

    @property
    def since_approval(self) -> Comparison:
        """Lay out what the pages have changed since their approvals."""
        return compare({p.id: p.since_approval.changes for p in self.pages if p.since_approval})

    @property
    def since_sent_back(self) -> Comparison:
        """Lay out what the pages have changed since they were sent back."""
        return compare({p.id: p.last_round.since.changes for p in self.pages if p.last_round})

    def unresolved(self) -> "Group":
        """Return the group with only those threads that are open or outdated."""
        return Group(
            [
                page._replace(threads=[each for each in page.threads if not each.is_resolved])
                for page in self.pages
            ]
        )

    @property
    def has_threads(self) -> bool:
        return any(page.threads for page in self.pages)

    def without(self, ids: Collection[str]) -> "Group":
        """Return the group with some of its pages left out."""
        return Group([page for page in self.pages if page.id not in ids])


class Agenda(NamedTuple):
    """All that one person has to read."""

    name: str
    groups: list[Group]
    refused: dict[str, BenchwikiError]
    extent: Extent | None = None  # among the pages


@job
def review_groups(
    wiki: Wiki,
    pages: Sequence[str] = (),
    *,
    name: str | None = None,
    jointly: bool = False,
    keep_going: bool = False,
    window: Window = WHOLE,
) -> Agenda:
    """Brief a reviewer on these pages, or else on the queue, and group those with the same change.

    Groups come in the order of their first pages. Unless `keep_going` is set, a named page that
    this person could not sign refuses them all, so that nobody reads in vain. With `jointly`,
    they are also briefed on what they could approve together with another writer.
    """
    queue = ReviewQueue(wiki, name, jointly)
    groups, refused, extent = gather(queue, pages, keep_going, window, lambda page: page)
    return Agenda(queue.signer.name, list(map(Group, groups)), refused, extent)


def gather(
    queue: ReviewQueue,
    pages: Sequence[str],
    keep_going: bool,
    window: Window,
    keep: Callable[[Briefing], Kept],
    *,
    on_all_cores: bool = False,  # for which all that is kept has to pickle, as no briefing does
) -> tuple[list[list[Kept]], dict[str, BenchwikiError], Extent | None]:
    """Group what `keep` makes of each briefing, as `review_groups` groups the briefings."""

    def attempt(page_id: str) -> tuple[Hashable, Kept] | Refused:
        try:
            page = queue.brief(page_id)
        except Refused as error:
            return error
        return (_shared_key(page) or page_id, *page.partners), keep(page)

    ids = queue.view.resolve(pages) if pages else [page.id for page in queue.pages()]
    ids, extent = window.cut(ids)
    alike: dict[Hashable, list[Kept]] = {}
    refused: dict[str, BenchwikiError] = {}
    attempts = map_on_all_cores(attempt, zip(ids), len(ids)) if on_all_cores else map(attempt, ids)
    for page_id, outcome in zip(
        ids, queue.view.progress(attempts, len(ids), "Comparing"), strict=True
    ):
        if isinstance(outcome, Refused):
            refused[page_id] = outcome
        else:
            alike.setdefault(outcome[0], []).append(outcome[1])
    if refused and pages and not keep_going:
        raise all_or_none(list(refused.values()), len(ids))
    return list(alike.values()), refused, extent


def with_latest_threads(wiki: Wiki, group: Group) -> Group:
    """Return the group with its threads read again. Its words and digests stay those shown."""
    view = wiki.working()
    discussed = {
        page_id: read_threads(view, page_id).threads
        for page_id in set(pages_with_threads(view)).intersection(group.ids)
    }
    return Group([page._replace(threads=discussed.get(page.id, ())) for page in group.pages])


def _shared_key(page: Briefing) -> Hashable | None:
    """Return what a page has in common with the rest of its group, or None if it is read alone."""
    if page.is_renewed and not (page.caveat or page.last_round):
        is_late = any(change.recorded_late for change in page.source_changes)
        return None if _is_doubtful(page, is_late) else (ReviewKind.RENEWAL, is_late)
    if page.kind in (ReviewKind.FIRST, ReviewKind.RENEWAL) or page.caveat or page.source_changes:
        return None
    change = _likeness(page.since_approval)
    requests, mended, _ = page.last_round or (None, None, None)
    mending = _likeness(mended) if mended else ""
    return None if change is None or mending is None else (page.kind, change, requests, mending)


def _is_doubtful(page: Briefing, is_late: bool) -> bool:
    """Tell whether a source speaks against a renewed page, or against its record."""
    if any(change.is_doubtful for change in page.source_changes):
        return True
    # Only without a record from the approval may a value have moved and left no trace.
    entries = page.claims.whole.entries if is_late and page.claims else ()
    return any(entry.verdict in (Verdict.DIFFERS, Verdict.NOT_FOUND) for entry in entries)


def _likeness(diff: PageDiff | None) -> str | None:
    return None if diff is None or diff.unparsed or diff.old_id else likeness(diff.changes)
