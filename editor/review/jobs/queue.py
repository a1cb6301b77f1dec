"""Lists the queue for a reviewer, and briefs them on each page that they could sign."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.review.jobs.briefing import Briefing, BriefingBuilder
from editor.review.jobs.waiting import waiting_for_review
from editor.rules import permission
from editor.rules.state import Assessment, assess
from editor.team.jobs.elsewhere import Elsewhere, elsewhere
from editor.watch.jobs.last_watch import moved_at_last_watch
from editor.wiki.arguments import job
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.signing import Signer, signer_name
from editor.wiki.wiki import Wiki, today


class Queue(NamedTuple):
    """The pages that wait for one person's review."""

    name: str
    pages: list[Assessment]
    extent: Extent | None = None
    elsewhere: Sequence[Elsewhere] = ()  # those that wait on other branches


class ReviewQueue:
    """Briefs one reviewer on any number of pages."""

    def __init__(self, wiki: Wiki, name: str | None, jointly: bool = False) -> None:
        self.view, self._jointly = wiki.working(), jointly
        self.signer = Signer(self.view, signer_name(wiki, name), today())
        self._context = self.view.context(self.signer.day)
        self._builder = BriefingBuilder(wiki, self.view, self.signer)

    def pages(self) -> list[Assessment]:
        """List the pages that this person may review: moved sources first, then the oldest."""
        summaries = self.view.summaries.values()
        self.view.policy.check_signatures_ahead(summaries)
        pages = (assess(page, self._context, warnings=False) for page in summaries)
        return waiting_for_review(pages, moved_at_last_watch(self.view), self.signer, self._jointly)

    def brief(self, page_id: str) -> Briefing:
        """Gather what is shown of one page, or raise `Refused` if this person could not sign it."""
        read = self.view.page(page_id)
        assessment = assess(self.view.summary_of(read), self._context)
        jointly = self._jointly or permission.can_complete(assessment, self.signer)
        permission.require_reviewable(assessment, self.signer, jointly=jointly)
        return self._builder.briefing(read, assessment)


@job
def review_queue(wiki: Wiki, name: str | None = None) -> list[Assessment]:
    """List the pages that wait for this person's review: moved sources first, then the oldest."""
    return ReviewQueue(wiki, name).pages()


@job
def list_queue(
    wiki: Wiki, name: str | None = None, *, jointly: bool = False, window: Window = WHOLE
) -> Queue:
    """List a part of this person's `review_queue`, with their name and the extent of the part."""
    queue = ReviewQueue(wiki, name, jointly)
    theirs = (each for each in elsewhere(wiki, name) if each.is_for_reviewer)
    away, _ = Window(shard=window.shard).cut(theirs, lambda page: page.id)
    return Queue(queue.signer.name, *window.cut(queue.pages(), lambda page: page.id), away)


@job
def brief(wiki: Wiki, page: str, name: str | None = None, *, jointly: bool = False) -> Briefing:
    """Gather what a reviewer is shown of one page.

    Raises `Refused` if this person could not sign the page, so that nobody reads in vain.
    """
    queue = ReviewQueue(wiki, name, jointly)
    (page_id,) = queue.view.resolve([page])
    return queue.brief(page_id)
