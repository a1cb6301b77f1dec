"""Reads the lines of a PDF's text layer, with the place of each word."""

import re
import unicodedata
from contextlib import closing
from statistics import median_low
from typing import Any, NamedTuple

import pypdfium2  # type: ignore[import-untyped]

from editor.sources.document import UnreadableSource
from editor.sources.readers.outline import clean

MAX_PAGES = 300
MAX_LETTERS = 1_000_000
BREAK = "\x02"  # how PDFium marks a hyphen at the end of a line

_WORD = re.compile(r"([^\s\x02]+)(\x02?)")
_DIGIT = re.compile(r"\d")
_MARK_AFTER_MARK = re.compile(r"(\^\d)\^")
_LEADING_MARK = re.compile(r"^\^\d+(?=[A-Z])")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


class Word(NamedTuple):
    """Holds some text and its place, in points from the lower left corner."""

    text: str
    left: float
    right: float
    middle: float
    height: float


class Line(NamedTuple):
    """Holds words that stand side by side."""

    words: list[Word]
    text: str
    middle: float
    height: float


def pages_of(data: bytes) -> tuple[list[list[Line]], bool]:
    """Return the lines of each page, and whether pages were left out."""
    pages: list[list[Line]] = []
    room = MAX_LETTERS
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            while len(pages) < min(len(pdf), MAX_PAGES) and room > 0:
                with closing(pdf[len(pages)]) as page, closing(page.get_textpage()) as layer:
                    pages.append(_lines(layer, min(layer.count_chars(), room)))
                    room -= layer.count_chars()
            return pages, room < 0 or len(pages) < len(pdf)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
        raise UnreadableSource(
            "it is an encrypted PDF" if is_locked else "it is a broken PDF"
        ) from None


def _lines(layer: Any, count: int) -> list[Line]:
    # Letter by letter, because the offsets of the text as a whole are not those of the boxes.
    letter_at, handle = pypdfium2.raw.FPDFText_GetUnicode, layer.raw
    text = "".join([chr(min(letter_at(handle, index), 0x10FFFF)) for index in range(count)])
    lines: list[list[Word]] = []
    end = 0
    for match in _WORD.finditer(text):
        word = _word(layer, match)
        gap, end = text[end : match.start()], match.end()
        # PDFium puts only a space between rows that start with a short cell, such as a rank.
        is_parted = gap != " " or (lines and word.right < lines[-1][-1].left - word.height)
        if not lines or (is_parted and not _is_beside(lines[-1][-1], word)):
            lines.append([word])
        else:
            lines[-1].append(word)
    return [line_of(words) for words in lines]


def _is_beside(last: Word, word: Word) -> bool:
    height = max(last.height, word.height)
    return abs(word.middle - last.middle) < 0.6 * height and word.left > last.right - height


def line_of(words: list[Word]) -> Line:
    """Return the line that these words make."""
    middle = median_low(word.middle for word in words)
    usual = Word("", 0, 0, middle, median_low(word.height for word in words))
    words = [word._replace(text=_marked(word, usual)) for word in words]
    return Line(words, " ".join(word.text for word in words), middle, usual.height)


def _word(layer: Any, match: re.Match[str]) -> Word:
    start, end = match.span(1)
    if _DIGIT.search(match[1]):
        letters = [_letter(layer, at, letter) for at, letter in enumerate(match[1], start)]
        first, last = max(letters, key=lambda letter: letter.height), letters[-1]
        text = _MARK_AFTER_MARK.sub(r"\1", "".join(_marked(letter, first) for letter in letters))
        text, first = _LEADING_MARK.sub(r"\g<0> ", text), first._replace(left=letters[0].left)
    else:
        text, first, last = match[1], _letter(layer, start, ""), _letter(layer, end - 1, "")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_LIGATURES)
    return Word(clean(text) + match[2], first.left, last.right, first.middle, first.height)


def _letter(layer: Any, index: int, text: str) -> Word:
    left, bottom, right, top = layer.get_charbox(index, loose=True)
    return Word(text, left, right, (bottom + top) / 2, top - bottom)


def _marked(word: Word, usual: Word) -> str:
    """Put `^` before a footnote's number or an exponent, lest it pass for a figure."""
    is_raised = word.height < 0.85 * usual.height and word.middle > usual.middle + usual.height / 8
    return f"^{word.text}" if is_raised and word.text[:1].isdigit() else word.text
