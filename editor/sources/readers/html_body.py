"""Turns the headings, paragraphs, lists and tables of HTML into passages."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from editor.sources.document import Passage
from editor.sources.readers.outline import Outline, clean, label
from editor.sources.readers.tables import Box, add_table

JUMBLED = "data-jumbled"  # an attribute by which a renderer marks a table that it could not parse
_UNSHOWN = {
    *("script", "style", "noscript", "template", "svg", "iframe", "title", "-comment"),
    *("s", "del", "strike"),  # what is struck out is no longer said
}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div"),
    *("dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li"),
    *("main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
# Tables that are made of other elements: by arXiv's classes, or by ARIA's roles.
_PARTS = {
    **dict.fromkeys(("ltx_tabular", "table", "grid"), "table"),
    **dict.fromkeys(("ltx_tr", "row"), "tr"),
    **dict.fromkeys(("ltx_td", "cell", "gridcell"), "td"),
    **dict.fromkeys(("ltx_th", "columnheader", "rowheader"), "th"),
    "ltx_thead": "thead",
}
_OTHER_TABLES = ".ltx_tabular, [role=table], [role=grid]"
_MAX_DEPTH = 120
_BADGE = re.compile(r"https?://img\.shields\.io/badge/([^?#]{1,200})")
_TEX_SIGNS = {r"\%": "%", "{,}": ",", r"\pm": "±", r"\sim": "~", r"\approx": "≈", r"\,": ""}
_TEX_FONT = re.compile(r"\\(?:math|text)(?:bf|rm|it|tt)?\{([^{}]*)\}")


class Body:
    """Reads elements in order, gathering inline text until a block ends it."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._words: list[str] = []
        self._links: list[tuple[str, str]] = []
        self._term = ""

    def read(self, body: LexborNode | None) -> None:
        """Add all that an element holds."""
        if body is not None:
            self._children(body, 0)
            self._end_paragraph()

    def _children(self, node: LexborNode, depth: int) -> None:
        for child in node.iter(include_text=True):
            self._visit(child, depth + 1)

    def _visit(self, node: LexborNode, depth: int) -> None:
        tag = self._part(node)
        if tag in _BLOCKS or tag in _HEADINGS:
            self._end_paragraph()
            self._outline.depth += tag == "li"
            self._block(node, depth)
            self._end_paragraph()
            self._outline.depth -= tag == "li"
        elif (
            tag != "-text"
            and tag not in _UNSHOWN
            and depth < _MAX_DEPTH
            and self._holds_blocks(node)
        ):
            self._children(node, depth)
        else:
            self._words.append(self._inline(node, depth))

    def _part(self, node: LexborNode) -> str:
        """Return an element's tag, or that of the part of a table which it stands for."""
        tag = node.tag or ""
        if tag not in ("span", "div") or self._outline.is_literal:
            return tag
        attributes = node.attributes
        classes = [c for c in (attributes.get("class") or "").split() if c.startswith("ltx_")]
        names = (attributes.get("role") or "", *sorted(classes, reverse=True))
        part = next((_PARTS[name] for name in names if name in _PARTS), tag)
        self._outline.is_interpreted |= part != tag
        return part

    def _holds_blocks(self, node: LexborNode) -> bool:
        others = "" if self._outline.is_literal else f", {_OTHER_TABLES}"
        return node.css_first(f"p, div, table, li, pre, h1, h2, h3{others}") is not None

    def _block(self, node: LexborNode, depth: int) -> None:
        tag = self._part(node)
        if tag in _HEADINGS:
            self._outline.heading(_HEADINGS[tag], self._inline(node, depth))
        elif tag == "pre":
            self._outline.code(node.text().splitlines())
        elif tag == "p" and JUMBLED in node.attributes:
            self._outline.paragraph(node.text(), is_jumbled=True)
        elif tag == "table" and not _is_layout(node) and any(self._rows(node, depth)):
            self._table(node, depth)
        elif tag == "dt":
            self._term = label(self._inline(node, depth)).rstrip(":")
        elif tag == "dd" and self._term:
            self._words.append(f"{self._term}: {self._inline(node, depth)}")
        elif depth < _MAX_DEPTH:
            self._children(node, depth)
        else:
            self._words.append(self._inline(node, depth))

    def _end_paragraph(self) -> None:
        if (text := "".join(self._words)).strip():
            self._outline.paragraph(text)
        for words, target in dict.fromkeys(self._links):
            self._outline.add(Passage(f"{words} ({target})".lstrip(), value=target, kind="link"))
        self._words, self._links = [], []

    def _inline(self, node: LexborNode, depth: int) -> str:
        tag = node.tag
        if tag == "-text":
            return node.text_content or ""
        if tag in _UNSHOWN:
            return ""
        if tag == "img":
            return f" {_picture(node)} "
        if tag == "math" and (tex := node.attributes.get("alttext")):
            return _maths(tex)
        if depth >= _MAX_DEPTH:
            return node.text(separator=" ")
        text = "".join([self._inline(child, depth + 1) for child in node.iter(include_text=True)])
        if tag == "a":
            target = clean(node.attributes.get("href") or "")
            if target.startswith(("http://", "https://")) and target != text:
                self._links.append((label(text), target))
        if tag == "sup" and text[:1].isdigit():
            return f"^{text}"  # or 84.2 with footnote 1 would read as 84.21
        return f" {text} " if tag == "br" or self._part(node) in _BLOCKS else text

    def _table(self, table: LexborNode, depth: int) -> None:
        own = table.css_first("caption")
        caption = self._inline(own, depth) if own else ""
        self._outline.paragraph(caption)
        rows = (list(self._boxes(row, depth)) for row in self._rows(table, depth))
        add_table(self._outline, rows, caption or _figure_caption(table))

    def _rows(self, node: LexborNode, depth: int) -> Iterator[LexborNode]:
        """Yield a table's own rows, and not those of a table in one of its cells."""
        for child in node.iter():
            if self._part(child) == "tr":
                yield child
            elif depth < _MAX_DEPTH + 2 and child.tag != "caption":
                yield from self._rows(child, depth + 1)

    def _boxes(self, row: LexborNode, depth: int) -> Iterator[Box]:
        is_head = row.parent is not None and self._part(row.parent) == "thead"
        for cell in row.iter():
            if (part := self._part(cell)) in ("td", "th"):
                text = clean(self._inline(cell, depth))
                yield Box(text, is_head or part == "th", _span(cell, "col"), _span(cell, "row"))


def _is_layout(table: LexborNode) -> bool:
    return table.css_first("h1, h2, pre, table table th, [role=presentation] > tbody") is not None


def _figure_caption(table: LexborNode) -> str:
    """Return the caption of the figure around a table, which may lie in a few wrappers."""
    node = table
    for _ in range(4 if table.tag == "table" else 8):
        if (parent := node.parent) is None:
            break
        if parent.tag == "figure":
            return next((child.text() for child in parent.iter() if child.tag == "figcaption"), "")
        node = parent
    return ""


def _span(cell: LexborNode, way: str) -> int:
    attributes = cell.attributes
    by_class = re.search(rf"ltx_{way}span_(\d+)", attributes.get("class") or "")
    written = attributes.get(f"{way}span") or attributes.get(f"aria-{way}span")
    written = (written or (by_class[1] if by_class else "")).strip()
    return max(1, int(written[:6])) if written.isdecimal() else 1


def _picture(image: LexborNode) -> str:
    """Return what a static badge says, or else a picture's alternative text."""
    attributes = image.attributes
    if badge := _BADGE.match(attributes.get("data-canonical-src") or attributes.get("src") or ""):
        *parts, _colour = re.split(r"(?<!-)-(?!-)", badge[1])
        return unquote(": ".join(parts).replace("--", "-").replace("_", " "))
    return attributes.get("alt") or ""


def _maths(tex: str) -> str:
    for command, sign in _TEX_SIGNS.items():
        tex = tex.replace(command, sign)
    return _TEX_FONT.sub(r"\1", tex)
