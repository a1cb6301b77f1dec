"""Holds what a caller can choose about a rendered page, and where its links lead."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from editor.ui.article.tree import Tag, tag

_OUTSIDE = re.compile(r"(?:https?://|mailto:)\S+", re.IGNORECASE)
_PAGE = re.compile(r"(?:\./)?([a-z0-9_]+)\.md(?:#(.*))?")


class Links(NamedTuple):
    """Makes the tags of links. Any address of another kind gives no tag, and so stays text."""

    page_url: Callable[[str], str | None]
    prefix: str  # of the ids within a page

    def to_address(self, url: str) -> tuple[Tag, ...]:
        """Link to an http, https or mailto address."""
        return (tag("a", href=url, rel="noopener noreferrer"),) if is_outside(url) else ()

    def to_page(self, page_id: str, fragment: str = "") -> tuple[Tag, ...]:
        """Link to another page, if the caller has an address for it."""
        url = self.page_url(page_id)
        ending = f"#{self.anchor(fragment)}" if fragment else ""
        return () if url is None else (tag("a", href=url + ending),)

    def to_target(self, url: str) -> tuple[Tag, ...]:
        """Link to what Markdown names: an address, a page's file, or a heading of this page."""
        if url.startswith("#"):
            return (tag("a", href=f"#{self.anchor(unquote(url[1:]))}"),)
        if page := _PAGE.fullmatch(unquote(url)):
            return self.to_page(page[1], page[2] or "")
        return self.to_address(url)

    def anchor(self, title: str) -> str:
        """Return the id of a heading: the one that GitHub gives it, behind the prefix."""
        return self.prefix + re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


class Options(NamedTuple):
    """Holds the options of `render_article`, as its parts need them."""

    links: Links
    shows_unseen: bool
    only_changes: bool
    top_level: int

    def heading(self, level: int = 2) -> str:
        """Return the tag for a heading of this level in Markdown, where sections have level 2."""
        return f"h{min(self.top_level + max(level - 2, 0), 6)}"


def is_outside(url: str) -> bool:
    """Tell whether this is an http, https or mailto address, and so safe to link to."""
    return bool(_OUTSIDE.fullmatch(url))
