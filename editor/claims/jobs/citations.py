"""Reads and edits each page's citations, which are the file `CITATIONS/PAGE.yaml`."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress

from editor.claims.citations import RULE, Citations, parse_citations
from editor.errors import Unreadable
from editor.findings import Finding, Place, Severity
from editor.store.many_files import read_changed
from editor.text import quoted
from editor.wiki.transaction import Edit
from editor.wiki.view import View

_SUFFIX = ".yaml"


def citations_path(view: View, page_id: str) -> str:
    """Return the path that a page's citations have or would have."""
    return posixpath.normpath(f"{view.settings.citations}/{page_id}{_SUFFIX}")


def read_citations(view: View, page_id: str) -> Citations:
    """Return a page's citations, which may be none. A damaged file raises `Unreadable`."""
    path = citations_path(view, page_id)
    return parse_citations(view.snapshot.read(path) or b"", path)


def saving_edit(view: View, page_id: str, citations: Citations) -> Edit:
    """Return the edit that gives a page these citations. With none, it has no file."""
    path = citations_path(view, page_id)
    return replacing_edit(path, view.snapshot.read(path), citations)


def replacing_edit(path: str, old: bytes | None, citations: Citations) -> Edit:
    """Return the edit that puts these citations in a file, unless only its layout would change."""
    new = citations.content if any(citations) else None
    is_reformatted = old is not None and new is not None and says_the_same(path, old, new)
    return Edit(path, old, old if is_reformatted else new)


def says_the_same(path: str, data: bytes, written: bytes) -> bool:
    """Tell whether a file is what benchwiki wrote, but for its layout."""
    with suppress(Unreadable):
        return data == written or (
            parse_citations(data, path).content == parse_citations(written, path).content
        )
    return False


def pages_with_citations(view: View) -> list[str]:
    """List the ids that have a file of citations."""
    paths = view.snapshot.files(view.settings.citations, _SUFFIX)
    return sorted(posixpath.basename(path).removesuffix(_SUFFIX) for path in paths)


def moving_edits(view: View, old_id: str, new_id: str) -> list[Edit]:
    """Return the edits that move a page's citations to a new id. A page with its own keeps them."""
    path, target = citations_path(view, old_id), citations_path(view, new_id)
    if (data := view.snapshot.read(path)) is None:
        return []
    arrival = [Edit(target, None, data)] if view.snapshot.read(target) is None else []
    return [Edit(path, data, None, is_moved=bool(arrival)), *arrival]


def citation_findings(view: View) -> Iterator[Finding]:
    """Yield an error for each damaged file, and a warning for each whose page is missing."""
    try:
        ids = pages_with_citations(view)
    except Unreadable as error:
        yield error.finding._replace(rule=RULE)
        return
    paths, shown = [citations_path(view, each) for each in ids], view.shown_as("Reading citations")
    read = read_changed(view.snapshot, paths, _is_sound, shown, view.cache("citations"), bool)
    for page_id, (path, outcome) in zip(ids, read.items(), strict=True):
        if isinstance(outcome, Finding):
            yield outcome._replace(rule=RULE)
        if page_id not in view.paths:
            message = f"these are the citations of {quoted(page_id)}, and there is no such page"
            fix = f"Name the file after {view.page_for(page_id) or 'its page'}, or delete it."
            yield Finding(path, *Place(), Severity.WARNING, RULE, "", message, fix)


def _is_sound(data: bytes, path: str) -> bool:
    parse_citations(data, path)
    return True
