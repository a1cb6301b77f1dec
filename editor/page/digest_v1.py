"""Builds the bytes that digest v1 hashes. Older sign-offs rest on them, so change nothing.

It reads CommonMark with tables straight into JSON, and shares no node with the present meaning.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from editor.page.reader import Page
from editor.page.sections import clean_title
from editor.page.syntax import Syntax
from editor.text import canonical_json, tidy

if TYPE_CHECKING:
    from markdown_it.token import Token

_Json = list[Any]


def canonical_v1(page: Page) -> str:
    """Return the JSON text that a v1 digest hashes."""
    blocks = list(_blocks(iter(page.syntax.tokens), page.syntax))
    body = [block for block in blocks if block[0] != "definition"]
    definitions = sorted((b for b in blocks if b[0] == "definition"), key=lambda block: block[1])
    fields = page.meaning.fields
    for path in page.schema.extra_paths:
        fields = _with_own_field(fields, path)
    return canonical_json({"fields": fields, "body": body, "definitions": definitions})


def _with_own_field(group: dict[str, Any], path: tuple[str, ...]) -> dict[str, Any]:
    name = path[0]
    if name not in group:
        return group
    value = _with_own_field(group[name], path[1:]) if path[1:] else _as_sets(group[name])
    return {
        k: v for k, v in (group | {name: value}).items() if k != name or (v is not None and v != {})
    }


def _as_sets(value: Any) -> Any:
    """Drop the order, the repeats and the empty items of every list. What is empty is None."""
    if isinstance(value, dict):
        return {name: _as_sets(item) for name, item in value.items()}
    if isinstance(value, list):
        by_json = {canonical_json(item): item for item in map(_as_sets, value) if item is not None}
        return [by_json[key] for key in sorted(by_json)] or None
    return value


def _blocks(tokens: Iterator["Token"], syntax: Syntax) -> Iterator[_Json]:
    for token in tokens:
        if token.nesting < 0:
            return
        match token.type:
            case "paragraph_open" | "heading_open":
                runs = _runs(next(tokens).content, syntax)
                next(tokens)
                if token.tag == "h2" and len(runs) == 1 and runs[0][0] == "text":
                    runs[0][1] = clean_title(runs[0][1])
                yield (
                    ["paragraph", runs]
                    if token.tag == "p"
                    else ["heading", int(token.tag[1]), runs]
                )
            case "bullet_list_open" | "ordered_list_open":
                yield from _items(tokens, syntax)
            case "blockquote_open":
                yield ["quote", list(_blocks(tokens, syntax))]
            case "table_open":
                yield from _rows(tokens, syntax)
            case "fence" | "code_block":
                yield ["code", tidy(token.info), token.content]
            case "html_block":
                is_code = re.search(r"<pre\b", token.content, re.IGNORECASE)
                yield ["html", token.content.strip() if is_code else tidy(token.content)]
            case "definition":
                meta = token.meta
                yield ["definition", meta["id"].casefold(), meta["url"], tidy(meta["title"])]
            case _:
                yield ["rule"]


def _items(tokens: Iterator["Token"], syntax: Syntax) -> Iterator[_Json]:
    items = []
    for token in tokens:
        if token.nesting < 0:
            break
        items.append((token.info, list(_blocks(tokens, syntax))))
    for index, (written, children) in enumerate(items):
        match children:
            case [["paragraph", [["text", text, ""] as run, *_]], *_] if text.startswith("[X] "):
                run[1] = text.replace("X", "x", 1)
        marker = "-"
        if written:
            first, number = int(items[0][0]), int(written)
            marker = f"{first if number == first + index or number <= len(items) + 1 else number}."
        yield ["item", marker, children]


def _rows(tokens: Iterator["Token"], syntax: Syntax) -> Iterator[_Json]:
    alignments: list[str] = []
    cells: list[_Json] = []
    for token in tokens:
        if token.type == "table_close":
            return
        if token.type == "th_open":
            alignments.append(str(token.attrs.get("style", "")).removeprefix("text-align:"))
        elif token.type == "inline":
            cells.append(_runs(token.content, syntax))
        elif token.type == "tr_close":
            while not alignments and cells and not cells[-1]:
                cells.pop()
            yield ["header", alignments, cells] if alignments else ["row", cells]
            alignments, cells = [], []


def _runs(text: str, syntax: Syntax) -> list[_Json]:
    tokens = syntax.inline(text)
    pieces = [["text", text, ""]] if tokens is None else _pieces(tokens)
    runs: list[_Json] = []
    for piece in pieces:
        if piece[0] == "text" and runs and runs[-1][0] == "text" and runs[-1][2] == piece[2]:
            runs[-1][1] += piece[1]
        elif piece[0] != "text" or piece[1]:
            runs.append(piece)
    for run in runs:
        if run[0] == "text":
            # The dots keep one space at either end, where it parts this run from its neighbours.
            run[1] = tidy(f".{run[1]}.")[1:-1]
    return runs


def _pieces(tokens: list["Token"], em: int = 0, strong: int = 0) -> Iterator[_Json]:
    for token in tokens:
        style = "*" * (em > 0) + "**" * (strong > 0)
        match token.type:
            case "softbreak" | "hardbreak":
                yield ["text", " ", style]
            case "em_open" | "em_close":
                em += token.nesting
            case "strong_open" | "strong_close":
                strong += token.nesting
            case "code_inline":
                yield ["span", tidy(token.content), style]
            case "html_inline":
                yield ["tag", tidy(token.content)]
            case "link_open":
                yield ["link", *_target(token, "href")]
            case "link_close":
                yield ["end"]
            case "image":
                yield ["image", *_target(token, "src")]
                yield from _pieces(token.children or [], em, strong)
                yield ["end"]
            case _:
                yield ["text", token.content, style]


def _target(token: "Token", attribute: str) -> tuple[str, str]:
    if label := token.meta.get("label"):
        return f"[{label.casefold()}]", ""
    return str(token.attrs[attribute]), tidy(str(token.attrs.get("title", "")))
