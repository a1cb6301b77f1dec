"""Judges a page's claims only once a reviewer is shown them, since a queue may be long."""

from functools import cached_property

from editor.claims.report import PageClaims
from editor.page.reader import Page
from editor.wiki.claims import Examiner


class ClaimsToRead:
    """The claims of one page that has copies. `since` is the revision that was read before."""

    def __init__(self, examiner: Examiner, page_id: str, page: Page, since: Page | None) -> None:
        self._examiner, self._id, self._page, self._since = examiner, page_id, page, since

    @cached_property
    def latest(self) -> PageClaims:
        """Return the claims that are new to the reviewer."""
        if self._since is None:
            return self.whole
        return self._examiner.claims(self._id, self._page, since=self._since, sentences=False)

    @cached_property
    def whole(self) -> PageClaims:
        """Return all of the page's claims."""
        return self._examiner.claims(self._id, self._page, sentences=False)
