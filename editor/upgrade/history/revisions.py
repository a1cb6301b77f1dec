"""Reads one page's revisions as they are asked for, and tells which of them were approved."""

from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Self

from editor.errors import Unreadable, UsageError
from editor.page.reader import Page, read_page
from editor.page.schema.freshness import Stamp
from editor.rules.signoffs.digest import Digests
from editor.rules.signoffs.reading import review_digests_in, signoffs_in
from editor.rules.signoffs.stamps import Signoffs
from editor.store.history import History
from editor.store.lineage import Node
from editor.store.snapshot import CommitSnapshot
from editor.wiki.policy import Policy
from editor.wiki.view import View


def _approvals(signoffs: Signoffs) -> list[str]:
    """List the digests of all the reviews, that of the newest first."""
    reviews = (signoffs.review, *(each.review for each in signoffs.settled))
    return [signoffs.approval, *(review.digest for review in reviews)] if signoffs.approval else []


def _covers(signoffs: Signoffs, page: Page) -> bool:
    """Tell whether reviewed sign-offs are of these words, with no amendment pending."""
    is_settled = bool(signoffs.research.digest) and not signoffs.pending
    return is_settled and not signoffs.mismatched(Digests.of(page))


def id_at(node: Node) -> str:
    """Return the id that a page had in one of its revisions."""
    return PurePosixPath(node.path).stem


class Revisions:
    """Holds every revision of a page that leads up to a commit, children first."""

    def __init__(self, view: View, page_id: str, nodes: list[Node]) -> None:
        self.page_id, self.nodes = page_id, nodes
        self._view = view
        self._written: dict[str, tuple[Signoffs, list[str]]] = {"": (Signoffs(), [])}
        self._pages: dict[str, Page | None] = {"": None}

    @classmethod
    def of(cls, view: View, history: History, page_id: str) -> Self:
        """Return the revisions of a page, which are none if no commit ever had it."""
        return cls(view, page_id, history.lineages.get(f"{page_id}.md", []))

    def signoffs(self, node: Node) -> Signoffs:
        """Return the sign-offs written in a revision. They are empty if they cannot be read."""
        return self._read(node.blob)[0]

    def carried(self, blob: str) -> list[str]:
        """List the approvals written in a file, whatever its words, and even in bad YAML."""
        return self._read(blob)[1]

    def carriers(self, approval: str, among: Callable[[Node], bool]) -> Iterator[Node]:
        """Yield those revisions in which an approval is written."""
        return (node for node in self.nodes if among(node) and approval in self.carried(node.blob))

    def page(self, node: Node) -> Page | None:
        """Parse a revision, or return None if it cannot be read."""
        if node.blob not in self._pages:
            data, path = self._view.snapshot.repo.blob(node.blob), self._view.path_of(id_at(node))
            try:
                self._pages[node.blob] = read_page(data, path, self._view.schema)
            except Unreadable:
                self._pages[node.blob] = None
        return self._pages[node.blob]

    def bindings(self, node: Node) -> dict[str, Signoffs]:
        """Bind a revision's dates and names to its words in every version, by approval."""
        signoffs = self.signoffs(node)
        if signoffs.pending or not signoffs.review.is_present or not (page := self.page(node)):
            return {}
        if signoffs.amendments:
            return {signoffs.approval: signoffs} if _covers(signoffs, page) else {}
        return {bound.approval: bound for bound in signoffs.bindings(Digests.of(page))}

    def approval_of(self, node: Node) -> str | None:
        """Return the approval that a revision had as it stood, if any.

        A revision with errors cannot be judged, nor one whose meaning the settings have changed
        since. It may be the one that was approved if an approval first appears in it, so it counts:
        passing over it could revive a corrected error.
        """
        signoffs, carried = self.signoffs(node), self.carried(node.blob)
        if not carried:
            return self._adopted_later(node)
        if signoffs.pending:
            return None
        page = self.page(node)
        if page and not page.flaws:
            if _covers(signoffs, page):
                return signoffs.approval
            if not self._was_read_differently(node, page):
                return None

        def is_earlier(other: Node) -> bool:
            return other is not node and node.descends_from(other)

        return next((each for each in carried if not any(self.carriers(each, is_earlier))), None)

    def has_research(self, node: Node, research: Stamp) -> bool:
        """Tell whether a revision has this research: the same words, day and person.

        A name that is spelled another way gives the same research another digest.
        """
        own = self.signoffs(node).research
        if own.digest == research.digest:
            return True
        if own.date != research.date or not self._view.policy.people.same(own.name, research.name):
            return False
        page = self.page(node)
        return page is not None and all(
            stamp.digest and not Signoffs(stamp).mismatched(Digests.of(page))
            for stamp in (own, research)
        )

    def _was_read_differently(self, node: Node, page: Page) -> bool:
        """Tell whether a revision meant something else under the settings of its own commit."""
        if not page.extras and not page.schema.own_categories:
            return False
        now = self._view.snapshot
        try:
            then = Policy(CommitSnapshot(now.repo, now.prefix, node.commit)).settings.page_schema
        except UsageError:
            return True
        return read_page(now.repo.blob(node.blob), page.path, then).meaning != page.meaning

    def _adopted_later(self, node: Node) -> str | None:
        if not self.signoffs(node).review.is_present:
            return None
        later = (other for other in self.nodes if other.descends_from(node))
        written = [each for other in later for each in self.carried(other.blob)]
        bindings = self.bindings(node) if written else {}
        return next((each for each in written if each in bindings), None)

    def _read(self, blob: str) -> tuple[Signoffs, list[str]]:
        if blob not in self._written:
            data = self._view.snapshot.repo.blob(blob)
            signoffs = signoffs_in(data)
            carried = _approvals(signoffs) if signoffs else review_digests_in(data)
            self._written[blob] = signoffs or Signoffs(), list(filter(None, carried))
        return self._written[blob]
