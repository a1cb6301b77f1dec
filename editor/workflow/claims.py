"""Sets each checkable fact of some pages beside its passage in the clone's copies."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.claims.report import PageClaims
from editor.errors import BenchwikiError, Refused
from editor.wiki.arguments import job
from editor.wiki.claims import Examiner
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.wiki import Wiki


class Claims(NamedTuple):
    """The claims of each page that could be read, and why the others could not."""

    pages: list[PageClaims]
    refused: dict[str, BenchwikiError]
    extent: Extent | None = None


@job
def claims(wiki: Wiki, pages: Sequence[str] = (), *, window: Window = WHOLE) -> Claims:
    """Hold these pages, or else all, against the copies of their sources. No network is used."""
    view = wiki.working()
    ids, extent = window.cut(view.resolve(pages) or view.paths)
    examiner, result = Examiner(wiki), Claims([], {}, extent)
    for page_id in wiki.progress(ids, len(ids), "Checking claims"):
        try:
            result.pages.append(examiner.claims(page_id, view.page(page_id)))
        except Refused as error:
            result.refused[page_id] = error
    return result
