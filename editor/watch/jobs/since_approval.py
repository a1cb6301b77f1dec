"""Tells `renew` and its reviewer how a page's sources have changed since its approval."""

from collections.abc import Iterator, Sequence

from editor.claims.batch import Recorded, checksum
from editor.claims.jobs.ledger import last_full_review
from editor.page.changes.change import Change
from editor.watch.changes import Baseline, OwnCopy, SourceChange, change_of
from editor.watch.compare import compare
from editor.watch.jobs.watch import WatchedPage, Watcher
from editor.watch.standing import Lost
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


def only_access_dates(changes: Sequence[Change]) -> bool:
    """Tell whether a page differs as `renew` leaves it. One review serves for all such pages."""
    return all(each.is_in_source and each.field_steps[2:] == ("accessed",) for each in changes)


class SinceApproval:
    """Holds sources against their records at the last full review, which no later one replaces.

    A damaged record raises `Unreadable`.
    """

    def __init__(self, wiki: Wiki, view: View) -> None:
        self._view, self._watcher = view, Watcher(wiki, view)

    def watch(self, page_id: str) -> WatchedPage:
        """Tell how a page's sources stand against their baselines."""
        records = {url: each.record for url, each in self._baselines(page_id).items()}
        return self._watcher.watch(page_id, records)

    def recorded_late(self, page_id: str) -> list[Recorded]:
        """List today's records of the sources that had none at the review."""
        late = (url for url, each in self._baselines(page_id).items() if each.is_late)
        return list(filter(None, map(self._watcher.ledger(page_id).record, late)))

    def changes(self, page_id: str) -> list[SourceChange]:
        """List the sources that are not known to be as they were at the review."""
        return list(filter(None, self._changes(page_id)))

    def _changes(self, page_id: str) -> Iterator[SourceChange | None]:
        ledger = self._watcher.ledger(page_id)
        for url, baseline in self._baselines(page_id).items():
            latest, own = ledger.record(url), self._own_copy(page_id, url, baseline.record)
            quotes = self._watcher.facts(page_id).quotes_of(url) if latest and latest.lost else ()
            lost = [
                Lost(s, q, "") for s, q in quotes if latest and checksum(q.passage) in latest.lost
            ]
            if latest or (own and self._watcher.facts(page_id).quotes_of(url)):
                yield change_of(url, baseline, latest, own, lost)

    def _own_copy(self, page_id: str, url: str, old: Recorded | None) -> OwnCopy | None:
        """Read the clone's copy, unless it is the baseline's or an older one."""
        copy = self._watcher.library.copy(url)
        if not copy or (old and (copy.hash == old.hash or str(copy.confirmed) < old.date)):
            return None
        if not (document := self._watcher.library.document(url)) or document.unreadable:
            return None
        return OwnCopy(
            copy.hash, document, compare(url, old, document, self._watcher.facts(page_id))
        )

    def _baselines(self, page_id: str) -> dict[str, Baseline]:
        review = last_full_review(self._view, self._view.summary(page_id))
        ledger, urls = self._watcher.ledger(page_id), self._watcher.cited_by(page_id)
        return {url: Baseline.of(ledger.records(url), review) for url in urls}
