"""Merges sign-offs by taking one side's whole, so that no approval is made up."""

from editor.page.reader import Page
from editor.rules.signoffs.digest import Digests
from editor.rules.signoffs.stamps import Signoffs


class SignoffMerge:
    """Chooses one side's sign-offs, and drops neither a lone change nor an objection."""

    def __init__(self, base: Page, ours: Page, theirs: Page) -> None:
        was, mine, other = map(_signoffs, (base, ours, theirs))
        self._changed = [s for s in dict.fromkeys((mine, other)) if s != was] or [was]
        self._objections = [_signoffs(side) for side in (ours, theirs) if _objects(base, side)]
        # Only a person can tell whether other research answers an objection.
        researches = {was.research, *(each.research for each in self._objections)}
        self.is_conflict = len(self._changed) > 1 and (
            len(self._objections) > 1
            or _have_different_amenders(mine, other)
            or (bool(self._objections) and not researches >= {mine.research, other.research})
        )

    def chosen(self, *, theirs_win: bool = False, merged: Page | None = None) -> Signoffs:
        """Return the sign-offs to keep. Those that match a cleanly `merged` page are preferred."""
        if self.is_conflict:
            return self._changed[theirs_win]
        candidates = self._objections or self._changed
        # A pending amendment has to be signed again anyway, so the other side's sign-offs stay.
        fallback = min(candidates, key=lambda each: bool(each.pending))
        return max(
            (each for each in candidates if merged and _cover(each, merged)),
            key=lambda each: (each.is_sent_back, _last_date(each), _reviews(each)),
            default=fallback,
        )


def _objects(base: Page, side: Page) -> bool:
    """Tell whether the side asked for changes, or undid a review without signing anew."""
    was, now = _signoffs(base), _signoffs(side)
    if now.is_sent_back and now.sent_back != was.sent_back:
        return True
    if now.research == was.research and len(now.settled) < len(was.settled):
        return True
    if not was.review.is_present or now.review == was.review:
        return False
    is_removed = now.research == was.research and not now.review.is_present
    # Within one day, an older sign-off shows only by being about other words.
    is_of_other_words = side.meaning == base.meaning and not _cover(now, side)
    return is_removed or is_of_other_words or _last_date(now) < _last_date(was)


def _have_different_amenders(*sides: Signoffs) -> bool:
    """Tell whether a choice could forget one of the people whose amendments are pending."""
    mine, other = ({each.stamp.name for each in side.pending} for side in sides)
    return bool(mine and other) and mine != other


def _signoffs(page: Page) -> Signoffs:
    return Signoffs.of(page.fields.freshness)


def _cover(signoffs: Signoffs, page: Page) -> bool:
    return bool(signoffs.research.digest) and not signoffs.mismatched(Digests.of(page))


def _last_date(signoffs: Signoffs) -> str:
    reviews = (each.review for each in signoffs.settled)
    return max(stamp.date for stamp in (signoffs.research, signoffs.review, *reviews))


def _reviews(signoffs: Signoffs) -> int:
    return signoffs.review.is_present + len(signoffs.settled)
