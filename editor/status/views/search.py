"""Formats the result of `search`, for a terminal and as JSON."""

from collections.abc import Iterator
from typing import Any

from editor.status.jobs.search import Found
from editor.text import quoted
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, wrap
from editor.ui.paging import extent_json


def found_text(found: Found, width: int) -> Iterator[Line]:
    """Yield each page's id, name and state, and its snippet unless that only repeats them."""
    if not found.hits:
        yield f"No page has {quoted(found.words)}. Try fewer or shorter words."
    for hit in found.hits:
        yield [Span(hit.id, "bold"), f"  {hit.name}  ", Span(f"({hit.state})", "dim")]
        if hit.where not in ("id", "name"):
            yield from wrap(hit.snippet, width, Span(f"  {hit.where}: ", "cyan"))


@json_form.register
def found_json(found: Found) -> dict[str, Any]:
    """Return each page that was found, with its snippet."""
    pages = [hit._asdict() for hit in found.hits]
    return {"words": found.words, "pages": pages} | extent_json(found.extent)
