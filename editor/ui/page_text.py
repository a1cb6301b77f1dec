"""Writes a page's meaning as text, so that even what a browser would hide shows."""

import json
from collections.abc import Iterator
from typing import Any

from editor.page.nodes import (
    Code,
    Definition,
    Heading,
    Html,
    Item,
    Node,
    TableHeader,
    TableRow,
    same_kind,
)
from editor.page.prose import block_text, inline_text
from editor.page.reader import Page
from editor.page.record import in_schema_order
from editor.page.yamltext.scalars import is_empty
from editor.rules.signoffs.stamps import Signoffs
from editor.text import tidy
from editor.ui.changes import value_text
from editor.ui.lines import Line, Span, render, table, wrap

_LABEL_WIDTH = 25


def semantic_form(page: Page) -> str:
    """Write a page with one line for each value and block, for `git diff`."""
    values = [*_flat(in_schema_order(page.meaning.fields)), *_signoff_values(page)]
    lines = [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in values]
    for node in (*page.meaning.body, *page.meaning.definitions):
        lines += ["", *block_text(node).split("\n")]
    return render(lines, colour=False)


def field_lines(page: Page, width: int) -> Iterator[Line]:
    """Yield a line for each field that states something.

    Default values are included, because a record states them too.
    """
    fields = {k: v for k, v in page.data.items() if k not in ("sources", "freshness")}
    for name, value in _flat(fields, split_lists=False):
        if not is_empty(value) and value != "unknown":
            label = Span(f"  {name} ".ljust(_LABEL_WIDTH + 2), "cyan")
            yield from wrap(tidy(value_text(value)), width, label)


def source_lines(page: Page, width: int) -> Iterator[Line]:
    """Yield the page's sources, each with its URL and the day it was accessed."""
    yield from ("", Span("Sources", "bold"))
    for source in page.fields.sources:
        accessed = Span(f" (accessed {source.accessed or 'on an unknown day'})", "dim")
        yield from wrap([tidy(source.title) or "Untitled source", accessed], width, "  ")
        yield Span(f"    {source.url}", "cyan")


def page_text(page: Page, width: int) -> Iterator[Line]:
    """Yield a page's fields, and then its body."""
    yield from field_lines(page, width)
    yield from _body([block.node for block in page.blocks], width)


def _flat(fields: dict[str, Any], *, split_lists: bool = True) -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, dict):
            inner = _flat(value, split_lists=split_lists)
            yield from ((f"{name}.{key}", item) for key, item in inner)
        elif isinstance(value, list) and (split_lists or any(isinstance(i, dict) for i in value)):
            yield from ((f"{name}[]", item) for item in value)
        else:
            yield name, value


def _signoff_values(page: Page) -> Iterator[tuple[str, Any]]:
    signoffs = Signoffs.of(page.fields.freshness)
    for role, stamp in signoffs.present():
        yield from ((f"freshness.{k}", v) for k, v in stamp.as_written(role.prefix).items())
    if signoffs.is_sent_back:
        yield "freshness.changes_requested", signoffs.sent_back._asdict()


def _body(nodes: list[Node], width: int) -> Iterator[Line]:
    for index, node in enumerate(nodes):
        if isinstance(node, TableRow):
            continue  # drawn with its header
        is_tight = (
            isinstance(node, Item | Definition) and index and same_kind(nodes[index - 1], node)
        )
        if not is_tight:
            yield ""
        if isinstance(node, TableHeader):
            yield from _table(node, (nodes[below] for below in range(index + 1, len(nodes))))
        else:
            yield from _block(node, width)


def _table(header: TableHeader, below: Iterator[Node]) -> Iterator[Line]:
    rows: list[list[str | Span]] = [[Span(inline_text(cell), "bold") for cell in header.cells]]
    for node in below:
        if not isinstance(node, TableRow):
            break
        rows.append([Span(inline_text(cell), "") for cell in node.cells])
    columns = max(map(len, rows))
    yield from table([row + [""] * (columns - len(row)) for row in rows], "  ")


def _block(node: Node, width: int) -> Iterator[Line]:
    text = block_text(node)
    match node:
        case Heading():
            yield Span(text, "bold")
        case Html() | Definition():
            yield from wrap(Span(text, "yellow"), width, "  ")
        case Code():
            yield from (Span(f"  {line}", "cyan") for line in text.split("\n"))
        case _:
            yield from wrap(text, width, "  ", "    " if isinstance(node, Item) else "  ")
