"""Lays out one page: its words with their changes and marks, and what stands beside them."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from starlette.responses import Response

from editor.diff.jobs.comparison import PageDiff, PageFile, compare_files
from editor.diff.views import wording
from editor.errors import BenchwikiError
from editor.page.changes.change import Change
from editor.page.reader import Page
from editor.review.jobs.groups import Group
from editor.review.jobs.show import Shown, show
from editor.review.screens.cards import Cards, place_of
from editor.review.screens.meanwhile import ShownFiles, present_key, revision, text_key
from editor.review.views import wording as group_wording
from editor.rules.state import State
from editor.text import counted
from editor.threads.screens import new_comments, preview, thread_marks
from editor.threads.thread import Thread, ThreadState
from editor.ui.article.article import Article, render_article
from editor.ui.desk import DeskRequest, status_of
from editor.watch.jobs.last_watch import moved_at_last_watch


class Baseline(NamedTuple):
    """An earlier revision that changes can be marked against."""

    key: str
    label: str
    page: Page | None = None
    diff: PageDiff | None = None


def address(request: DeskRequest, page_id: str, since: str | None = None, seen: str = "") -> str:
    """Return where a page is shown, with its changes since a baseline and since it was `seen`."""
    return request.page_url(page_id) + _query(since=since, seen=seen)


def _query(**values: str | None) -> str:
    query = urlencode({name: value for name, value in values.items() if value})
    return f"?{query}" if query else ""


class Screen:
    """What the templates show of a page."""

    def __init__(self, request: DeskRequest) -> None:
        wiki, files = request.wiki, request.desk.kept(ShownFiles)
        self._request = request
        self._view, self._since = wiki.working(), request.query.get("since")
        (page_id,) = self._view.resolve([request.path["id"]])
        # Taken first, so that a save during the reading is noticed at the next look.
        self.revision = revision(wiki, page_id)
        self.shown: Shown = show(wiki, page_id, request.name, quick=True)
        self.url, self.query = request.page_url(page_id), _query(since=self._since)
        seen = request.field("seen") or request.query.get("seen", "")
        now, self.meanwhile = text_key(self.shown.text), None
        file = PageFile(page_id, self.shown.assessment.summary.path, self.shown.text.encode())
        files.keep(now, file)
        if seen != now and (old := files.get(seen)):
            self.meanwhile = compare_files(
                file._replace(data=old.data), file, self._view.schema, None
            )
        is_only_layout = self.meanwhile is not None and self.meanwhile.is_empty
        self.seen = seen if seen and not is_only_layout else now
        self.has_changed = self.seen != now  # even if the desk has forgotten how
        self.unresolved = [thread for thread in self.shown.threads if not thread.is_resolved]
        self.resolved = [thread for thread in self.shown.threads if thread.is_resolved]
        self.new_comments = new_comments(self.shown.threads, request.name)
        self.moved = moved_at_last_watch(self._view).get(page_id, [])
        self.field_names = [n for n in self._view.schema.names if not n.startswith("freshness")]

    @cached_property
    def baselines(self) -> list[Baseline]:
        """List what the page can be compared with. The first is shown unless another is chosen."""
        shown, found = self.shown, []
        if shown.since_approval and not shown.since_approval.is_empty:
            label = "Since its approval"
            found.append(Baseline("approval", label, shown.approved, shown.since_approval))
        if last := shown.last_round:
            found.insert(0, Baseline("sent-back", "Since it was sent back", last.page, last.since))
        return [*found, Baseline("none", "Without changes")]

    @property
    def baseline(self) -> Baseline:
        return next((each for each in self.baselines if each.key == self._since), self.baselines[0])

    @cached_property
    def cards(self) -> Cards | None:
        """Lay out the statements, unless the file cannot be read as a page."""
        page = self.shown.page
        return Cards(self._request.wiki, self.shown, page) if page else None

    @cached_property
    def article(self) -> Article | None:
        """Render the page, unless its file cannot be read as one."""
        if not (page := self.shown.page):
            return None
        old, cards = self.baseline.page, self.cards.all if self.cards else {}
        # An objection shows in its statement's own mark.
        marked = [thread for thread in self.unresolved if thread.first.statement not in cards]
        return render_article(
            page.meaning,
            old=old.meaning if old and not page.flaws else None,
            marks=[
                *thread_marks(page, marked),
                *thread_marks(page, [t for t in self.shown.threads if t not in marked], "faint"),
                *(self.cards.marks() if self.cards else ()),
            ],
            page_url=lambda each: (
                self._request.page_url(each) if each in self._view.paths else None
            ),
            unseen=True,
        )

    @property
    def may_decide(self) -> bool:
        may_review = self.shown.may_review or bool(self.shown.partners)
        return may_review and self.shown.assessment.state is not State.APPROVED

    @property
    def criteria(self) -> Sequence[str]:
        briefing = self.shown.briefing
        return group_wording.checklist(Group([briefing])) if briefing else ()

    def preview(self, thread: Thread) -> Change | str | None:
        """Return the change that an open suggestion would make, or why it cannot be applied."""
        is_waiting = thread.state is ThreadState.OPEN and thread.suggestion is not None
        page = self.shown.page
        return preview(page, thread) if is_waiting and page and self.shown.digest else None


def show_page(request: DeskRequest) -> Response:
    """Show a page at an address that names its text, so that a reload tells what was read."""
    if request.query.get("seen"):
        return draw(request)
    (page_id,) = request.wiki.working().resolve([request.path["id"]])
    seen = present_key(request.wiki, page_id)
    return request.redirect(address(request, page_id, request.query.get("since"), seen))


def draw(request: DeskRequest, error: BenchwikiError | None = None) -> Response:
    """Answer with the page screen. After a refusal it has the reason, and the typed text."""
    screen = Screen(request)
    return request.render(
        "review/page.html",
        status_of(error) if error else 200,
        screen=screen,
        page=screen.shown,
        error=error,
        typed={name: request.field(name) for name in ("form", "thread", *request.form)},
        wording=wording,
        words=group_wording,
        counted=counted,
        place_of=place_of,
    )
