"""Fills the site's templates, and knows where each page lies."""

import re
from typing import Any

from markupsafe import Markup

from editor.page.record import record_path
from editor.site.jobs import Site
from editor.text import counted
from editor.ui.article.facts import code_spans
from editor.ui.article.links import is_outside
from editor.ui.article.tree import Line, text_of
from editor.ui.html import render_page

_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def folder_of(page_id: str) -> str:
    """Give each page a folder, so that no id, not even `index` or `404`, is special to a host."""
    return f"benchmarks/{page_id}/"


def path_of(page_id: str) -> str:
    """Return the file of a page."""
    return f"{folder_of(page_id)}index.html"


def figure(score: float) -> str:
    """Write a score with all its digits, and without a needless `.0`."""
    return repr(score).removesuffix(".0")


def with_code(text: str) -> Markup:
    """Write a field's text as HTML, with the words between backticks as code."""
    return Markup(Line(code_spans(text)).html())


def plain(text: str) -> str:
    """Return a field's text without the backticks around its code."""
    return text_of(code_spans(text))


def fill(template: str, site: Site, root: str = "", **values: Any) -> bytes:
    """Fill one of the site's templates. `root` leads from its file to the top of the site."""
    helpers = path_of, folder_of, record_path, is_outside, counted, figure, with_code, plain
    text = render_page(
        f"site/{template}",
        site=site,
        build=site.release.build,
        root=root,
        **{each.__name__: each for each in helpers},
        **values,
    )
    return _NOT_IN_XML.sub("\ufffd", text).encode()
