"""Finds the revisions that amendments start from."""

from functools import cached_property

from editor.errors import Code, Refused
from editor.page.schema.freshness import Stamp
from editor.rules.publication import NONE_STANDS, LastReview
from editor.rules.steps import Command, Step
from editor.rules.summary import Summary
from editor.store.history import History
from editor.wiki.history.approvals import Approval, ReviewLost, last_approval, unreviewed_amendments
from editor.wiki.history.revisions import Revisions
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

_WHY_NOT = NONE_STANDS | {
    LastReview.LOST: "no revision matches its newest review, most likely because the settings of "
    "a field changed or history was rewritten"
}


class Bases:
    """Finds the revisions that amendments start from, in one pass over the history."""

    def __init__(self, wiki: Wiki) -> None:
        self._wiki = wiki

    def of(self, page: Summary) -> Approval:
        """Return a page's last approved revision, or raise `Refused` if none stands."""
        found = None
        if self._committed and page.id in self._committed[0].paths:
            try:
                found = last_approval(*self._committed, page.id, page.signoffs.approval)
            except ReviewLost as lost:
                raise _needs_research(page, _WHY_NOT[lost.why]) from None
        if found is None:
            raise _needs_research(page, "no commit holds an approval of it")
        return found

    def amenders_since(self, page: Summary) -> list[Stamp]:
        """List the amendments committed since a page's last approval, or beside it."""
        if not self._committed or page.id not in self._committed[0].paths:
            return []
        return unreviewed_amendments(Revisions.of(*self._committed, page.id))

    @cached_property
    def _committed(self) -> tuple[View, History] | None:
        if not self._wiki.repo.find_commit("HEAD"):
            return None
        committed = self._wiki.head_under(self._wiki.working().policy)
        return committed, committed.history()


def _needs_research(page: Summary, why: str) -> Refused:
    fix = f"Sign the whole page, and have it reviewed: {Step(Command.RESEARCH, page.id)}"
    return Refused(f"{page.id} cannot be amended: {why}", fix, code=Code.NOT_READY)
