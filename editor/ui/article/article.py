"""Renders a page, or a published record, as an HTML article."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from markupsafe import Markup

from editor.page.meaning import Meaning
from editor.ui.article.body import Body, Heading
from editor.ui.article.facts import Facts
from editor.ui.article.links import Links, Options
from editor.ui.article.marks import Mark, Places
from editor.ui.article.tree import Element, tag
from editor.ui.lines import visible


class Article(NamedTuple):
    """Holds a rendered page without its title, which the caller sets."""

    html: Markup
    contents: list[Heading]  # its `##` sections
    unplaced: list[Mark]  # marks whose words or field it does not show


def render_article(
    meaning: Meaning,
    *,
    old: Meaning | None = None,
    marks: Iterable[Mark] = (),
    page_url: Callable[[str], str | None] = lambda page_id: None,
    unseen: bool = False,
    only_changes: bool = False,
    prefix: str = "page-",
    top_level: int = 2,
) -> Article:
    """Render a page's meaning: its lead, its facts, its body and its sources.

    Args:
        meaning: That of a page, or of a record read with `Record.as_page`.
        old: An older revision, against which changes are marked in place. It implies `unseen`.
        marks: Words and fields to mark.
        page_url: Gives the address of another page by its id, or None to leave plain text.
        unseen: Also show what is published but does not render, such as comments.
        only_changes: Leave out the fields, blocks and table rows that are as in `old`.
        prefix: Starts every id that comes from the page's text.
        top_level: The level of the HTML headings that open sections.
    """
    options = Options(Links(page_url, prefix), unseen or old is not None, only_changes, top_level)
    places = Places()
    facts = Facts(old or meaning, meaning, options, places)
    body = Body(old or meaning, meaning, options, places)
    parts = [
        *facts.lead(),
        *_within("facts", facts.groups()),
        *_within("prose", body.sections()),
        *facts.sources(),
    ]
    unplaced = [mark for mark in marks if not places.put(mark)]
    article = Element(tag("div", "article"), Element(tag("div"), *parts))
    return Article(Markup(visible(places.with_ids(article.html()))), body.contents, unplaced)


def _within(classes: str, elements: Iterable[Element]) -> list[Element]:
    children = list(elements)
    return [Element(tag("div", classes), *children)] if children else []
