"""Merges sign-offs by taking one side's whole, so that no approval is made up."""

from editor.page.reader import Page
from editor.rules.signoffs.digest import Digests
from editor.rules.signoffs.stamps import Signoffs


class SignoffMerge:
    """Chooses one side's sign-offs, and drops neither a lone change nor an objection."""

    def __init__(self, base: Page, ours: Page, theirs: Page) -> None:
        was, mine, other = map(_signoffs, (base, ours, theirs))
        self._changed = [s for s in dict.fromkeys((mine, other)) if s != was] or [was]
        self._objections = [side for side in (mine, other) if _objects(was, side)]
        # Only a person can tell whether other research answers an objection.
        researches = {was.research, *(each.research for each in self._objections)}
        self.is_conflict = len(self._changed) > 1 and (
            len(self._objections) > 1
            or (bool(self._objections) and not researches >= {mine.research, other.research})
        )

    def chosen(self, *, theirs_win: bool = False, merged: Page | None = None) -> Signoffs:
        """Return the sign-offs to keep. Those that match a cleanly `merged` page are preferred."""
        if self.is_conflict:
            return self._changed[theirs_win]
        candidates = self._objections or self._changed
        # A pending amendment has to be signed again anyway, so the other side's sign-offs stay.
        fallback = min(candidates, key=lambda each: (bool(each.pending), -_reviews(each)))
        return max(
            (each for each in candidates if merged and _cover(each, merged)),
            key=lambda each: (each.is_sent_back, _last_date(each), _reviews(each)),
            default=fallback,
        )


def _objects(was: Signoffs, now: Signoffs) -> bool:
    """Tell whether a side took a review off, or wrote a request for changes into the page."""
    is_sent_back = now.is_sent_back and now.sent_back != was.sent_back
    return is_sent_back or (now.research == was.research and _reviews(now) < _reviews(was))


def _signoffs(page: Page) -> Signoffs:
    return Signoffs.of(page.fields.freshness)


def _cover(signoffs: Signoffs, page: Page) -> bool:
    return bool(signoffs.research.digest) and not signoffs.mismatched(Digests.of(page))


def _last_date(signoffs: Signoffs) -> str:
    reviews = (each.review for each in signoffs.settled)
    return max(stamp.date for stamp in (signoffs.research, signoffs.review, *reviews))


def _reviews(signoffs: Signoffs) -> int:
    return signoffs.review.is_present + len(signoffs.settled)
