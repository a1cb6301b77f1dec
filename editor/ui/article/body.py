"""Renders a page's body section by section, with its changes in place."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from editor.page import nodes
from editor.page.changes.location import LinkDefinitions, Opening, Section
from editor.page.changes.words import word_changes
from editor.page.meaning import Meaning
from editor.page.nodes import Node, Runs
from editor.page.prose import block_text, inline_text, section_title
from editor.ui.article.changes import Pair, overlaid, paired
from editor.ui.article.inline import UNSEEN, Inline
from editor.ui.article.links import Options
from editor.ui.article.marks import Places
from editor.ui.article.tree import Element, Line, Span, Tag, tag, text_of
from editor.ui.changes import in_context

_TONES = {"TIP": "quiet", "WARNING": "caution", "CAUTION": "caution", "IMPORTANT": "caution"}
# What a block says besides its words. A change to any of it has no words to be marked on.
_FORM = ("level", "number", "is_done", "restarts", "alert", "info", "alignments", "is_shadowed")
_NO_HEADER = Pair(nodes.TableHeader((), ()), nodes.TableHeader((), ()))


class Heading(NamedTuple):
    """Holds an entry of a page's table of contents."""

    id: str
    title: str


class Body:
    """Lays out the body of `new`, over that of `old`."""

    def __init__(self, old: Meaning, new: Meaning, options: Options, places: Places) -> None:
        self._old, self._new, self._options, self._places = old, new, options, places
        self._was, self._now = (
            Inline(each, options.links, unseen=options.shows_unseen) for each in (old, new)
        )
        self._path = Opening.path
        self._header: Pair | None = None
        self._anchors: Counter[str] = Counter()
        self.contents: list[Heading] = []

    def sections(self) -> Iterator[Element]:
        """Yield the opening, each `##` section, and then the footnotes and link definitions."""
        parts: list[tuple[str, list[Pair]]] = [(Opening.path, [])]
        for pair in paired(self._old.body, self._new.body):
            if pair.new and (title := section_title(pair.new)) is not None:
                parts.append((Section(title).path, []))
            parts[-1][1].append(pair)
        for self._path, pairs in parts:
            blocks = self._kept(self._blocks(pairs), first=self._path != Opening.path)
            if blocks:
                yield Element(tag("section", data_path=self._path), *blocks)
        self._path = LinkDefinitions.path
        keyed = sorted(paired(self._old.definitions, self._new.definitions), key=self._note_number)
        if notes := self._kept(self._blocks(keyed)):
            yield Element(tag("section", "notes", data_path=self._path), *notes)

    def _note_number(self, pair: Pair) -> float:
        label = pair.node.label if isinstance(pair.node, nodes.Footnote) else ""
        return self._now.footnotes.get(label, float("inf"))

    def _kept(self, elements: Iterable[Element], *, first: bool = False) -> list[Element]:
        """Drop what did not change, if only changes are wanted. `first` is a heading to keep."""
        found = list(elements)
        if not self._options.only_changes:
            return found
        changed = [each for each in found if each.is_changed]
        return [found[0], *changed] if first and changed and changed[0] is not found[0] else changed

    def _blocks(self, pairs: Iterable[Pair]) -> Iterator[Element]:
        """Yield the blocks, with items gathered into lists and rows into tables."""
        groups: list[list[Pair]] = []
        for pair in pairs:
            if groups and _continues(groups[-1][-1].node, pair.node):
                groups[-1].append(pair)
            else:
                groups.append([pair])
        for group in groups:
            if isinstance(group[0].node, nodes.Item):
                yield self._list(group)
            elif nodes.is_table_part(group[0].node):
                yield from self._table(group)
            else:
                yield from self._block(group[0])
                yield from _change_of_form(group[0])

    def _block(self, pair: Pair) -> Iterator[Element]:
        change, unseen = pair.change, self._options.shows_unseen
        match node := pair.node:
            case nodes.Paragraph():
                line = self._line(*_both(pair, "runs"))
                yield Element(tag("p", dir="auto", data_change=change), line)
            case nodes.Heading():
                yield self._heading(pair, node)
            case nodes.Quote(alert=""):
                yield Element(tag("blockquote", data_change=change), *self._children(pair))
            case nodes.Quote(alert=alert):
                box = tag("div", f"notice {_TONES.get(alert, '')}", role="note", data_change=change)
                yield Element(box, Element(tag("strong"), alert.title()), *self._children(pair))
            case nodes.Code():
                line = overlaid(*([Span(text or "")] for text in _both(pair, "text")))
                code = Element(tag("code"), self._places.add(self._path, line))
                yield Element(tag("pre", data_change=change), code)
            case nodes.Html():
                line = overlaid(*(list(self._now.raw(html or "")) for html in _both(pair, "html")))
                if line.spans:
                    yield Element(tag("p", data_change=change), line)
            case nodes.ThematicBreak():
                yield Element(tag("hr", data_change=change))
            case nodes.Footnote(label) if label in self._now.footnotes and not node.is_shadowed:
                name = Element(tag("span"), f"[{label if unseen else self._now.footnotes[label]}]")
                note_id = self._now.footnote_id(label) if pair.new else ""
                text = Element(tag("div"), *self._children(pair))
                yield Element(tag("div", "footnote", id=note_id, data_change=change), name, text)
                if pair.old and pair.new and len(set(_both(pair, "label"))) > 1:
                    yield _as_written(pair)
            case _ if unseen:
                texts = (block_text(each) if each else "" for each in pair[:2])
                line = overlaid(*([Span(text, (UNSEEN,), is_aside=True)] for text in texts))
                yield Element(tag("p", data_change=change), line)

    def _children(self, pair: Pair) -> list[Element]:
        return list(self._blocks(paired(*_both(pair, "children"))))

    def _line(self, old: Runs, new: Runs) -> Line:
        return self._places.add(self._path, self._overlaid(old, new))

    def _overlaid(self, old: Runs, new: Runs) -> Line:
        if self._old is self._new:
            return Line(self._now.spans(new))
        changed = self._was.targets(old) ^ self._now.targets(new)
        line = overlaid(list(self._was.spans(old, changed)), list(self._now.spans(new, changed)))
        if old != new and not line.is_changed:  # as when a link takes another label
            line.spans += _written(inline_text(old), inline_text(new), UNSEEN)
        return line

    def _heading(self, pair: Pair, node: nodes.Heading) -> Element:
        line, anchor = self._line(*_both(pair, "runs")), ""
        if node.level == 1 or nodes.opens_section(node):
            self._places.titles.add(line)
        if pair.new:
            title = text_of(span for span in self._now.spans(node.runs) if not span.is_aside)
            anchor = self._options.links.anchor(title)
            self._anchors[anchor] += 1
            if (earlier := self._anchors[anchor] - 1) > 0:
                anchor += f"-{earlier}"
            if nodes.opens_section(node):
                self.contents.append(Heading(anchor, title))
                self._places.add_label(self._path, line)
        name = self._options.heading(node.level)
        return Element(tag(name, id=anchor, dir="auto", data_change=pair.change), line)

    def _list(self, pairs: Sequence[Pair]) -> Element:
        items, first, shown = [], getattr(pairs[0].node, "number", None), 0
        for pair in pairs:
            item = pair.node
            assert isinstance(item, nodes.Item)
            # Numbers that only count are all read as the list's first. Any other one is a fact.
            number = first + shown if first is not None and item.number == first else item.number
            shown += pair.new is not None
            children = self._children(pair)
            if item.is_done is not None:
                state = "Done" if item.is_done else "To do"
                box = tag("span", "box", role="img", aria_label=state)
                children.insert(0, Element(box, "☑" if item.is_done else "☐"))
            value = "" if number is None else str(number)
            li = tag(
                "li", "task" * (item.is_done is not None), value=value, data_change=pair.change
            )
            items.append(Element(li, *children, *_change_of_form(pair)))
        return Element(tag("ul" if first is None else "ol"), *items)

    def _table(self, pairs: Sequence[Pair]) -> Iterator[Element]:
        """Yield a table. Rows that a change has parted from their header get it again."""
        if isinstance(pairs[0].node, nodes.TableHeader):
            self._header, *pairs = pairs
        header = self._header or _NO_HEADER
        alignments = getattr(header.node, "alignments", ())
        columns = self._cells(header)
        self._places.titles.update(columns)
        head = _row(header, "th", columns, alignments)
        rows = []
        for pair in pairs:
            cells = self._cells(pair)
            cells += [Line([]) for _ in columns[len(cells) :]]
            shown = cells if self._options.shows_unseen else cells[: len(columns)]
            rows.append(_row(pair, "td", shown, alignments))
        parts = Element(tag("thead"), head), Element(tag("tbody"), *self._kept(rows))
        yield Element(tag("div", "scroll", tabindex="0"), Element(tag("table"), *parts))
        yield from _change_of_form(header)

    def _cells(self, pair: Pair) -> list[Line]:
        return [self._line(*both) for both in zip_longest(*_both(pair, "cells"), fillvalue=())]


def _row(pair: Pair, name: str, cells: Sequence[Line], alignments: Sequence[str]) -> Element:
    row = Element(tag("tr", data_change=pair.change))
    for index, cell in enumerate(cells):
        is_surplus = name == "td" and index >= len(alignments)
        inner = Element(UNSEEN, cell) if is_surplus else cell
        alignment = "".join(alignments[index : index + 1])
        row.children.append(Element(tag(name, dir="auto", data_align=alignment), inner))
    return row


def _both(pair: Pair, part: str) -> tuple[Any, Any]:
    """Return one part of the old and of the new block. A block that is not there has `()`."""
    return getattr(pair.old, part, ()), getattr(pair.new, part, ())


def _continues(before: Node, node: Node) -> bool:
    if isinstance(before, nodes.Item) and isinstance(node, nodes.Item):
        return (before.number is None) == (node.number is None) and not node.restarts
    return nodes.is_table_part(before) and isinstance(node, nodes.TableRow)


def _change_of_form(pair: Pair) -> Iterator[Element]:
    if pair.old and pair.new and any(len(set(_both(pair, part))) > 1 for part in _FORM):
        yield _as_written(pair)


def _as_written(pair: Pair) -> Element:
    assert pair.old
    line = Line(_written(block_text(pair.old), block_text(pair.node)))
    return Element(tag("p", "as-written", data_change="form"), "As written: ", line)


def _written(old: str, new: str, *tags: Tag) -> list[Span]:
    pieces = in_context(word_changes(old, new))
    return [Span(text, tags, is_aside=True, side=side) for side, text in pieces]
