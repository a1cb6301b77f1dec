"""Finds a quote in the copy of a source, so that only a real passage can back a statement."""

import difflib
import html
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum, auto
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import quote as percent_encoded

from editor.claims.batch import Quote
from editor.claims.ranking import Index, tokens
from editor.page.quotes import as_typed, places_of
from editor.sources.document import Cell, Document, Passage
from editor.sources.readers.outline import clean

LONGEST_QUOTE = 1000  # characters: most sources may be quoted, but not passed on
_NEAREST = 3
_AROUND = 2  # passages on either side of a quote
_WORDS_IN_A_LINK = 5  # at either end of a long quote

# Not NFKC, which would make 102 of 10². `casefold` takes ligatures apart.
_VARIANTS = str.maketrans(
    dict.fromkeys("\u2012\u2015\u2212", "-")
    | dict.fromkeys("\u201e\u00ab\u00bb", '"')
    | {"\u02bc": "'", "\u2026": "...", "|": " "}
)
_MARKUP = re.compile(r"""(?<!\d)[*`"]+|[*`"]+(?![\d*`"])|''|\b_+|_+\b""")
_ESCAPE = re.compile(r"\\(?=[_*%&#$\[\]])")
_SPARE_SPACE = re.compile(r" (?=[,.;:%)](?!\d))|(?<=\() ")
_DASH = re.compile(r" ?-+ | -+(?!\d)|--+")  # but for a minus sign
_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
_BLOCK_MARKER = re.compile(
    r"^.*\n(?=.*\|)[-|: ]+\r?$"  # a table's header, with the rule below it
    r"|^[ \t]*(?:(?:[-+*>]|#+|\d{1,2}[.)])[ \t]+)+",
    re.MULTILINE,
)
_LINK_OR_TAG = re.compile(r"!?\[([^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\])|</?[a-z]+(?: [^<>]*)?/?>")
_LINE_NUMBER = re.compile(r"(?<![^\s-])\^?\d{1,4} ")
_AFTER_A_SIGN = re.compile(r"(?<=[ (=][-.\u2212])\d|(?<=^[-.\u2212])\d")


class QuoteStanding(StrEnum):
    """Says what the reader's own copy of its source says of a quote."""

    CONFIRMED = auto()
    UNCONFIRMED = auto()  # the reader has no copy, one that was cut, or one with it elsewhere
    NOT_IN_COPY = "not-in-copy"


class QuoteContext(NamedTuple):
    """The passages on either side of a quote in the reader's copy, in reading order."""

    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    under: tuple[str, ...] = ()  # the headings above it


class SourceText:
    """The copy of one source as one text, in which words may run over several passages."""

    def __init__(self, url: str, document: Document, by_hand: bool = False) -> None:
        self.url, self.document, self.by_hand = url, document, by_hand

    def quote(self, words: str, about: str = "") -> Quote | None:
        """Return the whole sentences or row in which these words stand, or None if they do not.

        Of several places, it takes one that the words fill, and then the one most like `about`.
        """
        if not (places := self._whole(words) or self._places(words)):
            return None
        found = list(map(self._joined, places))
        best = Index(" ".join([*each.above, each.text]) for each in found).best(about, 1)
        passage = found[best[0] if best else 0]
        return Quote.of(self.url, _narrowed(passage, words, about), self.by_hand)

    def standing(self, quote: Quote) -> QuoteStanding:
        """Tell whether this copy has a quote, at the place that the quote names."""
        if any(_is_at(quote, each) for each in self._starts(quote)):
            return QuoteStanding.CONFIRMED
        is_open = self.document.truncated or self.has(quote)
        return QuoteStanding.UNCONFIRMED if is_open else QuoteStanding.NOT_IN_COPY

    def has(self, quote: Quote) -> bool:
        """Tell whether this copy has a quote's words anywhere, other than below another lead-in."""
        own = _loose(quote.as_passage().lead_in)
        return any(not own or _loose(each.lead_in) in ("", own) for each in self._starts(quote))

    def with_lead_in(self, quote: Quote) -> str:
        """Return a quote's words as this copy leads up to them, or nothing if it lacks them."""
        return next((f"{each.lead_in} {quote.passage}" for each in self._starts(quote)), "")

    @cached_property
    def as_written(self) -> "SourceText | None":
        """Return the literal reading, if it differs. A stored quote may have been taken from it."""
        return SourceText(self.url, self.document.as_written()) if self.document.literal else None

    def context(self, quote: Quote) -> QuoteContext:
        """Return what stands around a quote in its section, or nothing if this copy lacks it."""
        if not (places := self._places_of(quote)):
            return QuoteContext()
        place = max(places, key=lambda each: _is_at(quote, self._passages[each.start]))
        under = self._passages[place.start].headings
        before = self._passages[max(place.start - _AROUND, 0) : place.start]
        after = self._passages[place.stop : place.stop + _AROUND]
        sides = (
            tuple(p.text for p in side if p.headings == under and p.kind not in ("heading", "link"))
            for side in (before, after)
        )
        return QuoteContext(next(sides), next(sides), self._passages[place.start].above)

    def nearest(self, words: str) -> list[Quote]:
        """List the passages that are most like these words."""
        texts = [passage.text for passage in self._passages]
        best = self._index.best(words, _NEAREST)
        best = best or list(map(texts.index, difflib.get_close_matches(words[:200], texts)))
        return [Quote.of(self.url, self._passages[at], self.by_hand) for at in best]

    def _starts(self, quote: Quote) -> Iterator[Passage]:
        """Yield the first passage of each place that has a quote's words, in either reading."""
        yield from (self._passages[each.start] for each in self._places_of(quote))
        yield from self.as_written._starts(quote) if self.as_written else ()

    def _places_of(self, quote: Quote) -> list[range]:
        """List where a quote's words stand as whole sentences, or as cells of one row."""
        cells = tuple(map(Cell._make, quote.row))
        if cells and _loose(_row_text(cells)) != _loose(quote.passage):
            return []
        places = self._whole(quote.passage) or self._whole_but_for_line_numbers(quote.passage)
        if cells and not places:
            rows = (at for at, each in enumerate(self._passages) if _is_part(cells, each.cells))
            places = [range(at, at + 1) for at in rows]
        return places

    def _whole_but_for_line_numbers(self, words: str) -> list[range]:
        """List what these words fill without the numbers that a PDF's margin put among them."""
        numbers = self.document.line_numbers
        kept = _LINE_NUMBER.sub(
            lambda n: "" if words.startswith(numbers, n.start()) else n[0], words
        )
        return self._whole(kept) if kept != words else []

    def _whole(self, words: str) -> list[range]:
        """List the runs of passages that these words fill."""
        if exact := self._by_text.get(words):
            return exact
        wanted = _loose(words)
        return [each for each in self._places(words) if _loose(self._joined(each).text) == wanted]

    def _places(self, words: str) -> list[range]:
        """List the runs of passages that hold these words, by the strictest reading that does."""
        words = re.sub(r"\xad\s*", "", words)
        rendered = html.unescape(_LINK_OR_TAG.sub(r"\1", _BLOCK_MARKER.sub("", words)))
        for text in self._readings():
            if found := text.places(words) or text.places(rendered):
                return found
        return []

    def _readings(self) -> Iterator["_FoldedText"]:
        yield self._verbatim
        yield self._without_markup
        yield self._unhyphenated
        yield self._without_columns

    def _joined(self, place: range) -> Passage:
        first, *rest = self._passages[place.start : place.stop]
        if not rest:
            return first
        text = " ".join(each.text for each in (first, *rest))
        return Passage(text, first.headings, page=first.page, lead_in=first.lead_in)

    @cached_property
    def _passages(self) -> list[Passage]:
        """Return the passages with the links last, since those stand between a text's sentences."""
        return sorted(self.document.passages, key=lambda passage: passage.kind == "link")

    @cached_property
    def _by_text(self) -> dict[str, list[range]]:
        places: dict[str, list[range]] = {}
        for at, passage in enumerate(self._passages):
            places.setdefault(passage.text, []).append(range(at, at + 1))
        return places

    @cached_property
    def _index(self) -> Index:
        return Index(passage.text for passage in self._passages)

    @cached_property
    def _verbatim(self) -> "_FoldedText":
        return _FoldedText([as_typed(each.text) for each in self._passages], as_typed)

    @cached_property
    def _without_markup(self) -> "_FoldedText":
        return _FoldedText([_plain(each.text) for each in self._passages], _plain)

    @cached_property
    def _unhyphenated(self) -> "_FoldedText":
        return _FoldedText([_HYPHEN.sub("", each) for each in self._without_markup.texts], _loose)

    @cached_property
    def _without_columns(self) -> "_FoldedText":
        """Read rows as they are copied from a table, without the columns' headings."""
        texts = [
            _loose(" ".join(cell.text for cell in passage.cells)) if passage.cells else text
            for passage, text in zip(self._passages, self._unhyphenated.texts, strict=True)
        ]
        return _FoldedText(texts, _loose)


class _FoldedText:
    """A copy's passages in one normal form, and the function that gives other words that form."""

    def __init__(self, texts: Sequence[str], fold: Callable[[str], str]) -> None:
        self.texts, self._fold = texts, fold
        pieces, last = [], ""
        for text in texts:
            # The fold may take out the space between two passages, as it does before a bracket.
            is_plain = last.isalnum() and text[:1].isalnum()
            is_spaced = is_plain or (text and " " in fold(f"a{last} {text[:2]}")[:3])
            pieces.append(f" {text}" if is_spaced else text)
            last = text[-1:] or last
        self._text, self._starts = "".join(pieces), list(accumulate(map(len, pieces), initial=0))

    def places(self, words: str) -> list[range]:
        wanted = self._fold(words).strip().removeprefix("...").rstrip(" .,;:")
        found = (
            range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1))
            for start, end in places_of(wanted, self._text)
            if not (self._text.startswith("'t", end) or _AFTER_A_SIGN.match(self._text, start))
        )
        return list(dict.fromkeys(found)) if any(map(str.isalnum, wanted)) else []


def short_ones(quotes: Iterable[Quote], about: str) -> Iterator[Quote]:
    """Yield the quotes that are short enough to store, with long rows cut to what is meant."""
    cut = (
        Quote.of(each.source, _narrowed(each.as_passage(), each.passage, about), each.by_hand)
        if len(each.passage) > LONGEST_QUOTE
        else each
        for each in quotes
    )
    return (each for each in cut if len(each.passage) <= LONGEST_QUOTE)


def link_to(quote: Quote) -> str:
    """Return the address that opens a quote's source at it, by a PDF's page or a text fragment."""
    if quote.page:
        return f"{quote.source}#page={quote.page}"
    # A browser finds only what it shows in one piece: a cell without its column, a key's own name.
    cells = [text for _, text in quote.row if any(map(str.isalpha, text))]
    words = next(iter([*cells, *quote.key[-1:]]), quote.passage).split()
    is_long = len(words) > 2 * _WORDS_IN_A_LINK
    ends = [words[:_WORDS_IN_A_LINK], words[-_WORDS_IN_A_LINK:]] if is_long else [words]
    encoded = (percent_encoded(" ".join(end), safe="", errors="replace") for end in ends)
    return f"{quote.source}#:~:text={','.join(encoded).replace('-', '%2D')}"


def _is_at(quote: Quote, passage: Passage) -> bool:
    """Tell whether all that a quote says of its place is true of a passage. It may say less."""
    above = iter(passage.above)  # so that they are found in their order
    is_under = all(
        any(it == each or (each.endswith("…") and it.startswith(each[:-1])) for it in above)
        for each in quote.under
    )
    return is_under and quote.page in (0, passage.page) and quote.key in ((), passage.key)


def _plain(text: str) -> str:
    """Return text without the differences that copying makes. Two numbers never become one."""
    text = _MARKUP.sub("", _ESCAPE.sub("", as_typed(clean(text)).casefold().translate(_VARIANTS)))
    return _DASH.sub("-", _SPARE_SPACE.sub("", " ".join(text.split())))


def _loose(text: str) -> str:
    return _HYPHEN.sub("", _plain(text))


def _narrowed(passage: Passage, words: str, about: str) -> Passage:
    """Cut a long row down to the cells that name it and those that are meant."""
    if len(passage.text) <= LONGEST_QUOTE or not passage.cells:
        return passage
    meant = set(tokens(about if _loose(words) == _loose(passage.text) else words))
    name = _name_of(passage.cells)
    rest = [each for each in passage.cells[len(name) :] if each.text]
    shared = [len(meant.intersection(tokens(f"{each.column} {each.text}"))) for each in rest]
    stating = [set(tokens(each.text)) <= meant for each in rest]
    most = max(shared, default=0)
    kept = [c for c, n, s in zip(rest, shared, stating, strict=True) if n and (n == most or s)]
    cells = (*name, *kept)
    return passage._replace(text=_row_text(cells), cells=cells) if kept else passage


def _name_of(row: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Return a row's cells up to the first with a letter, since a rank may come before its name."""
    lettered = (at for at, cell in enumerate(row) if any(map(str.isalpha, cell.text)))
    return row[: next(lettered, 0) + 1]


def _is_part(cells: tuple[Cell, ...], row: tuple[Cell, ...]) -> bool:
    return bool(row) and cells[0] == row[0] and set(_name_of(row)) <= set(cells) <= set(row)


def _row_text(cells: Sequence[Cell]) -> str:
    return " | ".join(f"{column}: {text}" if column else text for column, text in cells if text)
