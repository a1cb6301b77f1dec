"""A merged body as text, each block as its author wrote it; and conflict markers."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from editor.merge.body import Chosen
from editor.page.align import common, gaps
from editor.page.reader import Page

_BULLETS = ("- ", "* ", "+ ")


def body_pieces(blocks: Sequence[Chosen], ours: Page) -> list[str]:
    """The texts of the blocks, with the blank lines around them."""
    lines_of = cache(lambda page: page.document.clean_body.split("\n")[:-1])

    def extent(block: Chosen) -> tuple[int, int]:
        _, start, end = block.page.blocks[block.position]
        lines = lines_of(block.page)
        end = min(end, len(lines))
        while end > start + 1 and not lines[end - 1].strip(" \t"):
            end -= 1
        return start, end

    def text(page: Page, start: int, end: int | None) -> str:
        return "".join(line + "\n" for line in lines_of(page)[start:end])

    def between(above: Chosen, below: Chosen) -> str:
        if above.page is below.page and above.position + 1 == below.position:
            return text(above.page, extent(above)[1], extent(below)[0])
        return "" if _sit_tight(above, below) else "\n"

    pieces = [text(ours, 0, ours.blocks[0].start) if ours.blocks else "\n"]
    texts = _with_our_bullets(blocks, [text(block.page, *extent(block)) for block in blocks], ours)
    separators = [between(above, below) for above, below in pairwise(blocks)]
    for block_text, separator in zip(texts, [*separators, ""], strict=False):
        pieces += [block_text, separator]
    return [piece for piece in pieces if piece]


def _sit_tight(above: Chosen, below: Chosen) -> bool:
    if below.node[0] == "row":
        return above.node[0] in ("header", "row")
    return below.node[0] in ("item", "definition") and above.node[0] == below.node[0]


def _with_our_bullets(blocks: Sequence[Chosen], texts: list[str], ours: Page) -> Iterator[str]:
    """Another bullet would start another list."""
    own = (text for block, text in zip(blocks, texts, strict=True) if block.page is ours)
    bullet = next((text[:2] for text in own if text.startswith(_BULLETS)), None)
    for block, text in zip(blocks, texts, strict=True):
        if block.node[0] == "item" and text.startswith(_BULLETS):
            bullet = text[:2] if block.page is ours or not bullet else bullet
            text = bullet + text[2:]
        yield text


def with_markers(ours: Sequence[str], theirs: Sequence[str]) -> str:
    """Two versions of a text, in pieces of whole lines, as one with markers where they differ."""
    merged, done = [], 0
    for left, right in gaps(common(ours, theirs), len(ours), len(theirs)):
        merged += [*ours[done : left.start], "<<<<<<< ours\n", *ours[left.start : left.stop]]
        merged += ["=======\n", *theirs[right.start : right.stop], ">>>>>>> theirs\n"]
        done = left.stop
    return "".join([*merged, *ours[done:]])
