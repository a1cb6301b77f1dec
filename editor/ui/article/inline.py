"""Turns the text of a revision's paragraphs and cells into styled spans."""

import re
from collections.abc import Collection, Iterator

from editor.page import nodes
from editor.page.meaning import Meaning
from editor.page.nodes import Runs, Style, Target
from editor.ui.article.links import Links
from editor.ui.article.tree import Span, Tag, tag

UNSEEN = tag("span", "unseen", title="Published, but not shown to a reader")
_COMMENT = re.compile(r"(<!--.*?(?:-->|\Z))", re.DOTALL)
_STYLES = tag("em"), tag("strong"), tag("s")


class Inline:
    """Makes the spans of one revision, whose link definitions and footnotes it resolves."""

    def __init__(self, meaning: Meaning, links: Links, *, unseen: bool) -> None:
        self._links, self._unseen = links, unseen
        self._defined = {
            node.label: Target(node.url, node.title)
            for node in meaning.definitions
            if isinstance(node, nodes.Definition) and not node.is_shadowed
        }
        parts = [part for n in meaning.body + meaning.definitions for part in nodes.descendants(n)]
        for part in parts:
            if isinstance(part, nodes.Definition):
                self._defined.setdefault(part.label, Target(part.url, part.title))
        labels = dict.fromkeys(p.label for p in parts if isinstance(p, nodes.FootnoteMark))
        self.footnotes = {label: number for number, label in enumerate(labels, 1)}

    def targets(self, runs: Runs) -> set[Target]:
        """Return where the links and images among the runs point."""
        starts = (run for run in runs if isinstance(run, nodes.LinkStart | nodes.ImageStart))
        return {self._resolved(run.target) for run in starts}

    def spans(self, runs: Runs, spelled_out: Collection[Target] = ()) -> Iterator[Span]:
        """Yield the spans of the runs. A target in `spelled_out` is written behind its link."""
        opened: list[tuple[Target, tuple[Tag, ...], int]] = []
        for index, run in enumerate(runs):
            link = opened[0][1] if opened else ()  # links do not nest, so the outermost counts
            match run:
                case nodes.Text(text, style):
                    yield Span(text, (*link, *_styled(style)))
                case nodes.CodeSpan(code, style):
                    yield Span(code, (*link, *_styled(style), tag("code")))
                case nodes.Maths(tex, is_display, style):
                    maths = tag("code", "maths display" if is_display else "maths")
                    yield Span(tex, (*link, *_styled(style), maths))
                case nodes.FootnoteMark(label):
                    note = link or (tag("a", href=f"#{self.footnote_id(label)}"),)
                    name = label if self._unseen else self.footnotes[label]
                    yield Span(f"[{name}]", (tag("sup"), *note), is_aside=True)
                case nodes.LineBreak():
                    yield Span("\n", (tag("span", "break"),))
                case nodes.Tag(html):
                    yield from self.raw(html)
                case nodes.LinkStart() | nodes.ImageStart():
                    target = self._resolved(run.target)
                    opened.append((target, self._links.to_target(target.url), index))
                    if isinstance(run, nodes.ImageStart):
                        yield Span("Image: ", opened[0][1], is_aside=True)
                case nodes.End():
                    target, own, start = opened.pop()
                    is_bare = runs[start + 1 : index] == (nodes.Text(target.url),)
                    is_hidden = not own or bool(opened) or index == start + 1 or bool(target.title)
                    if self._unseen and (is_hidden or (target in spelled_out and not is_bare)):
                        title = f' "{target.title}"' if target.title else ""
                        yield Span(f" → {target.url}{title}", (UNSEEN,), is_aside=True)

    def raw(self, html: str) -> Iterator[Span]:
        """Yield raw HTML as text. Its comments are left out, unless `unseen` was asked for."""
        for index, part in enumerate(_COMMENT.split(html)):
            if part and index % 2 == 0:
                yield Span(part, (tag("code", "raw"),), is_aside=True)
            elif part and self._unseen:
                yield Span(part, (UNSEEN,), is_aside=True)

    def footnote_id(self, label: str) -> str:
        """Return the id of a footnote's text."""
        return f"{self._links.prefix}note:{label}"

    def _resolved(self, target: Target) -> Target:
        return self._defined.get(target.label, target)


def _styled(style: Style) -> Iterator[Tag]:
    return (each for each, is_on in zip(_STYLES, style, strict=True) if is_on)
