"""Reads a PDF as headings, paragraphs and tables, each with its page number."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low

from editor.page.sentences import sentences
from editor.sources.document import Passage, UnreadableSource
from editor.sources.readers.outline import Outline
from editor.sources.readers.pdf_cells import CAPTION, is_mostly_figures
from editor.sources.readers.pdf_layout import in_reading_order, line_numbers
from editor.sources.readers.pdf_tables import find_tables
from editor.sources.readers.pdf_text import BREAK, Line, Word, pages_of
from editor.sources.readers.tables import Box, add_table

_HEADING = re.compile(
    r"(?:(?:\d{1,2}|[A-H])((?:\.\d{1,2})*)\.? [A-Z][^.,=]{2,70}"
    r"|(?i:abstract|references|appendix|acknowledge?ments))"
)
_ITEM = re.compile(r"[•◦▪] ?|\[\d{1,3}\] [A-Z]")
_OPEN_HYPHEN = re.compile(r"(?<=\w)-\n")
_BROKEN_WORD = re.compile(rf"(\b\w{{1,40}}|){BREAK} ?(\w*)")
_REACH = 25  # how many blocks may part the halves of a sentence, as the labels of a chart do
_LETTERS_ON_A_PAGE = 10  # fewer are a stamp or a number on a scan


@dataclass
class _Block:
    """Holds a paragraph, or a table, which has rows if they could be told apart."""

    page: int
    lines: list[Line]
    rows: list[list[Box]] = field(default_factory=list)
    is_table: bool = False

    @property
    def text(self) -> str:
        return _OPEN_HYPHEN.sub("-", "\n".join(line.text for line in self.lines)).replace("\n", " ")


def read_pdf(outline: Outline, data: bytes) -> None:
    """Read a PDF that has a text layer."""
    pages, outline.truncated = pages_of(data)
    for at, lines in enumerate(pages):
        numbers = line_numbers(lines)
        outline.line_numbers += _in_context(numbers, lines)
        pages[at] = in_reading_order(lines, numbers)
    whole = " ".join(line.text for lines in pages for line in lines)
    letters = sum(map(str.isalpha, whole))
    if letters < _LETTERS_ON_A_PAGE * len(pages):
        raise UnreadableSource("it is a scanned PDF, with no text")
    if letters * 5 < len(whole) and not any(map(str.isdigit, whole)):
        raise UnreadableSource("it is a PDF whose fonts do not map to text")
    known = set(re.findall(r"\w+(?:-\w+)?", _BROKEN_WORD.sub(" ", whole).lower()))
    blocks = _rejoined([block for at, lines in enumerate(pages, 1) for block in _blocks(at, lines)])
    title = max(blocks[:3], key=lambda block: block.lines[0].height, default=None)
    for at, block in enumerate(blocks):
        outline.page = block.page
        text = _dehyphenated(block.text, known)
        if block.rows:
            add_table(outline, block.rows, _dehyphenated(_caption(blocks, at), known))
        elif block.is_table or is_mostly_figures(block.lines):
            parts = [line.text for line in block.lines] if block.is_table else [text]
            _add_jumbled(outline, [part.replace(BREAK, "-") for part in parts])
        elif block is title and len(block.lines) < 4 and not text.endswith("."):
            outline.heading(0, text)
        elif heading := _HEADING.fullmatch(text):
            outline.heading(1 + (heading[1] or "").count("."), text)
        else:
            outline.paragraph(text)


def _in_context(numbers: set[Word], lines: list[Line]) -> list[str]:
    """List the line numbers that stand amid the text, each with the word that follows it."""
    pairs = pairwise(word for line in lines for word in line.words) if numbers else ()
    return [f"{a.text} {b.text}".rstrip(BREAK) for a, b in pairs if numbers & {a, b} == {a}]


def _add_jumbled(outline: Outline, parts: list[str]) -> None:
    outline.new_block()
    for part in parts:
        for sentence in sentences(part):
            outline.add(Passage(sentence, is_jumbled=True))


def _blocks(page: int, lines: list[Line]) -> list[_Block]:
    if lines and lines[-1].text.isdigit() and len(lines[-1].text) < 4:
        lines = lines[:-1]  # the page's number
    steps = [above.middle - line.middle for above, line in pairwise(lines)]
    pitch = median_low([step for step in steps if step > 0] or [0])
    tables = {span.start: (span, rows) for span, rows in find_tables(lines)}
    blocks: list[_Block] = []
    end = 0
    for at, line in enumerate(lines):
        if at in tables:
            span, rows = tables[at]
            blocks.append(_Block(page, lines[at : (end := span.stop)], rows, is_table=True))
        elif at == end or (at > end and _opens_paragraph(lines[at - 1], line, pitch)):
            blocks.append(_Block(page, [line]))
        elif at > end:
            blocks[-1].lines.append(line)
    return blocks


def _opens_paragraph(above: Line, line: Line, pitch: float) -> bool:
    step = above.middle - line.middle
    is_apart = step < -line.height or step > max(1.25 * pitch, 1.4 * line.height)
    return is_apart or not _is_same_size(above, line) or bool(_ITEM.match(line.text))


def _is_same_size(one: Line, other: Line) -> bool:
    return abs(one.height - other.height) <= 0.08 * one.height


def _rejoined(blocks: list[_Block]) -> list[_Block]:
    """Join the halves of a sentence that a new column or page, a footnote or a table parted."""
    kept: list[_Block] = []
    for block in blocks:
        is_rest = not block.is_table and block.lines[0].text[:1].islower()
        halves = (earlier for earlier in kept[:-_REACH:-1] if is_rest and _runs_on(earlier, block))
        if first := next(halves, None):
            first.lines += block.lines
        else:
            kept.append(block)
    return kept


def _runs_on(earlier: _Block, block: _Block) -> bool:
    last = earlier.lines[-1]
    is_open = len(last.words) > 4 and not last.text.endswith((".", ":", "?", "!"))
    return is_open and not earlier.is_table and _is_same_size(last, block.lines[0])


def _caption(blocks: list[_Block], at: int) -> str:
    """Return the caption just above or below a table, whichever is closer."""
    table = blocks[at]
    nearby = [
        (abs(block.lines[-side].middle - table.lines[side - 1].middle), block.text)
        for side, beside in enumerate((blocks[at + 1 : at + 2], blocks[max(at - 1, 0) : at]))
        for block in beside
        if block.page == table.page and block.text.startswith("T") and CAPTION.match(block.text)
    ]
    return min(nearby, default=(0, ""))[1]


def _dehyphenated(text: str, known: set[str]) -> str:
    """Join words that a line's end broke. The rest of the document tells which keep a hyphen."""

    def joined(match: re.Match[str]) -> str:
        head, tail = match.groups()
        is_compound = f"{head}-{tail}".lower() in known or {head.lower(), tail} <= known
        is_name = not (head.isalpha() and tail.isalpha() and tail.islower())
        is_one_word = (head + tail).lower() in known and not tail[:1].isdigit()
        return f"{head}-{tail}" if (is_compound or is_name) and not is_one_word else head + tail

    return _BROKEN_WORD.sub(joined, text) if BREAK in text else text
