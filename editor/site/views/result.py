"""Formats the result of `site`, for a terminal and as JSON."""

import os
from collections.abc import Iterator
from typing import Any

from editor.site.jobs import BuiltSite
from editor.text import counted
from editor.ui.json import json_form
from editor.ui.lines import Line, Span


def site_text(result: BuiltSite) -> Iterator[Line]:
    """Yield what was built, and how to open it."""
    pages, folder = counted(len(result.pages), "page"), os.path.relpath(result.out)
    yield Span(f"Built a site of {pages} in {folder}/", "bold")
    yield f"Open {(result.out / 'index.html').as_uri()}"
    yield from result.hints


@json_form.register
def site_json(result: BuiltSite) -> dict[str, Any]:
    """Return where the site is, what it holds, and what it could still have."""
    return {
        "build": result.build.as_published(),
        "out": str(result.out),
        "pages": result.pages,
        "redirects": result.redirects,
        "search": result.has_search,
        "hints": result.hints,
    }
