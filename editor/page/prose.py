"""The body's tree written out as text for people: every word shows, including hidden ones."""

import re
from collections.abc import Iterable, Iterator

from editor.page.markdown import Node

_ALIGNMENTS = {"": "---", "left": ":--", "center": ":-:", "right": "--:"}


def block_text(node: Node) -> str:
    match node:
        case ("paragraph", runs):
            return inline_text(runs)
        case ("heading", level, runs):
            return f"{'#' * level} {inline_text(runs)}"
        case ("item", marker, children):
            return f"{marker} " + _joined(children).replace("\n", "\n" + " " * (len(marker) + 1))
        case ("quote", children):
            return "> " + _joined(children).replace("\n", "\n> ")
        case ("code", info, code):
            return f"```{info}\n{code}```"
        case ("html", html):
            return str(html)
        case ("header", alignments, cells):
            rule = " | ".join(_ALIGNMENTS[alignment] for alignment in alignments)
            return f"{_row(cells)}\n| {rule} |"
        case ("row", cells):
            return _row(cells)
        case ("definition", label, url, title):
            return f"[{label}]: {_target(url, title)}"
    return "---"


def inline_text(runs: Iterable[Node]) -> str:
    parts: list[str] = []
    targets: list[str] = []
    open_style = ""
    for kind, *values in runs:
        style = values[1] if kind in ("text", "span") else ""
        if style != open_style:
            parts.append(open_style + style)
            open_style = style
        if kind == "text":
            parts.append(re.sub(r"[*`]", r"\\\g<0>", values[0]))
        elif kind == "span":
            parts.append(f"`{values[0]}`")
        elif kind == "tag":
            parts.append(values[0])
        elif kind == "end":
            parts.append("]" + targets.pop())
        else:
            parts.append("![" if kind == "image" else "[")
            targets.append(values[0] if values[0].startswith("[") else f"({_target(*values)})")
    return "".join(parts) + open_style


def section_title(node: Node) -> str | None:
    """The title, if the node is a `##` heading."""
    return inline_text(node[2]) if node[0] == "heading" and node[1] == 2 else None


def descendants(node: Node) -> Iterator[Node]:
    """The node, the blocks inside it, and all of their runs."""
    yield node
    match node:
        case ("paragraph", runs) | ("heading", _, runs):
            yield from runs
        case ("item", _, children) | ("quote", children):
            for child in children:
                yield from descendants(child)
        case ("header", _, cells) | ("row", cells):
            for cell in cells:
                yield from cell


def _joined(children: Iterable[Node]) -> str:
    return "\n".join(map(block_text, children))


def _row(cells: Iterable[Iterable[Node]]) -> str:
    return "| " + " | ".join(inline_text(cell).replace("|", "\\|") for cell in cells) + " |"


def _target(url: str, title: str) -> str:
    return f'{url} "{title}"' if title else url
