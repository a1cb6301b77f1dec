"""Writes a body's tree as text for people, in which even hidden words show."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import assert_never

from editor.page.nodes import (
    PLAIN,
    Code,
    CodeSpan,
    Definition,
    End,
    Footnote,
    FootnoteMark,
    Heading,
    Html,
    ImageStart,
    Item,
    LineBreak,
    LinkStart,
    Maths,
    Node,
    Paragraph,
    Quote,
    Run,
    Runs,
    TableHeader,
    TableRow,
    Tag,
    Target,
    Text,
    ThematicBreak,
    opens_section,
)

_ALIGNMENTS = {"": "---", "left": ":--", "center": ":-:", "right": "--:"}
_BOXES = {None: "", False: "[ ] ", True: "[x] "}
_SHADOWED = " (unused: an earlier definition wins)"
# Plain text is escaped where it would look the same as markup, so that a diff tells them apart.
_LIKE_MARKUP = re.compile(
    r"[*`]|~(?=~)|(?<=~)~|\[(?=[\^!]|[ xX]\] )|\$(?=[^\s$][^$]*(?<=\S)\$(?!\d))"
)
_BARE_URL = re.compile(r"\[(https?://[^\s\[\]]+)\]\(\1\)")


def block_text(node: Node) -> str:
    """Write a block out in Markdown's notation. The text is for reading, not for parsing again."""
    match node:
        case Paragraph(runs):
            return inline_text(runs)
        case Heading(level, runs):
            return f"{'#' * level} {inline_text(runs)}"
        case Item(marker=marker, children=children):
            text = _BOXES[node.is_done] + _joined(children) + " (starts a new list)" * node.restarts
            return f"{marker} " + text.replace("\n", "\n" + " " * (len(marker) + 1))
        case Quote(children, alert):
            return "> " + (f"[!{alert}]\n" * bool(alert) + _joined(children)).replace("\n", "\n> ")
        case Code(info, text):
            return f"```{info}\n{text}```"
        case Html(html):
            return html
        case TableHeader(alignments, cells):
            rule = " | ".join(_ALIGNMENTS[alignment] for alignment in alignments)
            return f"{_row(cells)}\n| {rule} |"
        case TableRow(cells):
            return _row(cells)
        case Definition(label, url, title):
            return f"[{label}]: {_destination(url, title)}" + _SHADOWED * node.is_shadowed
        case Footnote(label, children):
            text = _joined(children).replace("\n", "\n    ")
            return f"[^{label}]: {text}" + _SHADOWED * node.is_shadowed
        case ThematicBreak():
            return "---"
    assert_never(node)


def inline_text(runs: Iterable[Run]) -> str:
    """Write runs out on one line, with their styles and the targets of their links."""
    parts: list[str] = []
    open_targets: list[Target] = []
    open_style = PLAIN
    for run in runs:
        style = run.style if isinstance(run, Text | CodeSpan | Maths | FootnoteMark) else PLAIN
        if style != open_style:
            parts.append(open_style.marks[::-1] + style.marks)
            open_style = style
        match run:
            case Text(text):
                parts.append(_LIKE_MARKUP.sub(r"\\\g<0>", text))
            case CodeSpan(code):
                parts.append(f"`{code}`")
            case Maths(tex, is_display):
                parts.append(f"$${tex}$$" if is_display else f"${tex}$")
            case FootnoteMark(label):
                parts.append(f"[^{label}]")
            case LineBreak():
                parts.append(" ↵ ")
            case Tag(html):
                parts.append(html)
            case LinkStart(target) | ImageStart(target):
                parts.append("![" if isinstance(run, ImageStart) else "[")
                open_targets.append(target)
            case End():
                parts.append("]" + _target(open_targets.pop()))
            case _:
                assert_never(run)
    return _BARE_URL.sub(r"<\1>", "".join(parts)) + open_style.marks[::-1]


def section_title(node: Node) -> str | None:
    """Return the title of a `##` heading, and None for any other block."""
    return _title(node.runs) if isinstance(node, Heading) and opens_section(node) else None


@lru_cache(maxsize=64)  # nearly every page has the same few
def _title(runs: Runs) -> str:
    return inline_text(runs)


def cell_text(cell: Runs) -> str:
    """Write a table's cell out, with its bars escaped so that none reads as the cell's end."""
    return inline_text(cell).replace("|", "\\|")


def _joined(children: Iterable[Node]) -> str:
    return "\n".join(map(block_text, children))


def _row(cells: Iterable[Runs]) -> str:
    return "| " + " | ".join(map(cell_text, cells)) + " |"


def _target(target: Target) -> str:
    return f"[{target.label}]" if target.label else f"({_destination(target.url, target.title)})"


def _destination(url: str, title: str) -> str:
    return f'{url} "{title}"' if title else url
