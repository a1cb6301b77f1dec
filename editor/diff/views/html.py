"""Formats the result of `diff` as one HTML page."""

from collections.abc import Callable

from editor.diff.jobs.comparison import PageDiff, PageStatus
from editor.diff.jobs.diff import Diff
from editor.diff.views import wording
from editor.text import counted
from editor.ui.article.article import render_article
from editor.ui.html import render_page


def diff_html(diff: Diff) -> str:
    """Return the page: an index, the changes that pages share, and each page's own in place."""
    condensed = wording.condense(diff.everything)
    anchors = {page.id: f"p-{page.id}" for page in diff.everything}
    links = {page_id: f"#{anchor}" for page_id, anchor in anchors.items()}
    shared_by: dict[str, list[int]] = {page_id: [] for page_id in anchors}
    for number, (ids, _) in enumerate(condensed.shared, 1):
        for page_id in ids:
            shared_by[page_id].append(number)
    return render_page(
        "diff/diff.html",
        diff=diff,
        condensed=condensed,
        wording=wording,
        counted=counted,
        anchors=anchors,
        shared_by=shared_by,
        articles={page.id: _in_place(page, links.get) for page in condensed.pages},
    )


def _in_place(page: PageDiff, page_url: Callable[[str], str | None]) -> str | None:
    """Render what changed in a page. Any other file, or a page with errors, gives None."""
    if page.meanings is None or page.status is PageStatus.DELETED:
        return None
    old, new = page.meanings
    is_new = page.status is PageStatus.ADDED
    return render_article(
        new,
        old=None if is_new else old,
        only_changes=not is_new,
        unseen=True,
        page_url=page_url,
        prefix=f"p-{page.id}-",
        top_level=3,
    ).html
