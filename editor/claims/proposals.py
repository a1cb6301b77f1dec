"""Proposes, for each statement, the passages of a page's sources that a reader should see."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from editor.claims.batch import Quote
from editor.claims.labels import Label, merged, overlap
from editor.claims.query import FIELDS
from editor.claims.quoting import SourceText, short_ones
from editor.claims.ranking import WeightedIndex, tokens, weights_of
from editor.claims.statement import Statement
from editor.page.licences import licence_spans
from editor.sources.document import Passage

PROPOSED = 3

_LOOKED_AT = 30  # passages
_WIDENED = 8  # of those, for each proposal
_LONGEST = 500  # characters of a passage with its neighbours
_REACH = 5  # passages on each side
_COST_OF_NEIGHBOUR = 0.03  # as a share of the score
_OPENS = ("@", "def ", "class ")  # a BibTeX entry or a definition, which is about something new
_ALREADY_SHOWN = 0.5  # what is left of a word's weight once a proposal has it
# The weights in a query, where a word of the statement has 1.
_FIELD_WORD = 0.6
_NOTE_WORD = 0.25
_NEAR_MISS = 0.6
_SLOT = 0.55
_LICENCE = "#licence"  # the slot of any licence's name
_CODE_NAME = re.compile(r"\b[a-z]\w*_\w+")
_YEAR = re.compile(r"(?:19|20)\d\d")
_ARXIV = re.compile(r"\d{4}\.\d{3,5}")


class _Span(NamedTuple):
    """A run of passages, with the weight that it gives to each word of a query."""

    first: int
    last: int
    words: Label


def propose(statements: Sequence[Statement], sources: Sequence[SourceText]) -> list[list[Quote]]:
    """Return the best passages for each statement, in order."""
    passages = _Passages(sources)
    notes = {each.path: each.text for each in reversed(statements)}
    best = ((passages.best(_query(each, notes)), each.text) for each in statements)
    return [list(islice(short_ones(quotes, text), PROPOSED)) for quotes, text in best]


def _query(statement: Statement, notes: dict[str, str]) -> Label:
    """Weigh a statement's own words, and those that say what it is about."""
    own = tokens(" ".join([*statement.columns, statement.text]))
    parts = [dict.fromkeys(own, 1.0), dict.fromkeys(_slots(own), _SLOT)]
    parts += [dict.fromkeys(_near_misses(word), _NEAR_MISS) for word in own]
    parts.append(dict.fromkeys(_CODE_NAME.findall(statement.text), 1.0))
    if any(licence_spans(statement.text)):
        parts.append(dict.fromkeys([*tokens("licence"), _LICENCE], 1.0))
    if not statement.is_in_body:
        words, note = FIELDS.get(statement.path, (statement.path.rpartition(".")[2], ""))
        parts.append(dict.fromkeys(tokens(words), _FIELD_WORD))
        parts.append(dict.fromkeys(tokens(notes.get(note, "")), _NOTE_WORD))
        parts.append({f"={statement.path}": 1.0})
    return merged(parts)


def _slots(words: Sequence[str]) -> Iterator[str]:
    """Yield what each number is, whatever its digits. A wrong one so leads to the right one."""
    for at, word in enumerate(words):
        if _YEAR.fullmatch(word):
            yield "#year"
        elif _ARXIV.fullmatch(word):
            yield "#arxiv"
        elif word[0].isdigit():
            yield from (f"#{near}" for near in words[max(at - 1, 0) : at + 3] if near.isalpha())


def _code_names(passages: Sequence[Passage]) -> Iterator[list[str]]:
    """Yield each passage's names in `snake_case`, with that of the definition that it lies in."""
    inside: list[str] = []
    for passage in passages:
        names = _CODE_NAME.findall(passage.text)
        if passage.text.startswith(_OPENS) or passage.kind == "heading":
            inside = names[:1]
        yield names + inside


def _near_misses(word: str) -> Iterator[str]:
    """Yield the numbers that one slip of the pen makes of a long one. A source may have those."""
    if not (word[0].isdigit() and 3 <= len(word) <= 12):
        return
    for at in range(len(word)):
        yield from (f"{word[:at]}{digit}{word[at + 1 :]}" for digit in range(10))
        yield word[:at] + word[at : at + 2][::-1] + word[at + 2 :]


class _Passages:
    """The passages of all of a page's sources, in one index."""

    def __init__(self, sources: Sequence[SourceText]) -> None:
        self._all = [(source, each) for source in sources for each in source.document.passages]
        weights = weights_of(passage.text for _, passage in self._all)
        code_names = (names for each in sources for names in _code_names(each.document.passages))
        self._index = WeightedIndex(
            dict.fromkeys(_slots(tokens(passage.text)), _SLOT)
            | dict.fromkeys(names, _SLOT)
            | ({_LICENCE: 1.0} if any(licence_spans(passage.text)) else {})
            | own
            | ({f"={passage.field}": 1.0} if passage.field else {})
            for (_, passage), own, names in zip(self._all, weights, code_names, strict=True)
        )

    def best(self, words: Label) -> Iterator[Quote]:
        """Yield the best passages. Each later one is chosen for what the earlier ones lack."""
        index = self._index
        query = {word: words[word] * index.rarity(word) for word in words if word in index.holders}
        seeds, shown = index.matches(query, _LOOKED_AT), set[int]()
        while seeds:
            seeds.sort(key=lambda at: -overlap(index.items[at], query))
            spans = [self._widened(at, query, shown) for at in seeds[:_WIDENED]]
            best = max(spans, key=lambda span: _score(span, query))
            source, passage = self._all[best.first]
            text = self._text(best.first, best.last)
            if best.last > best.first:
                passage = Passage(
                    text, passage.headings, page=passage.page, lead_in=passage.lead_in
                )
            yield Quote.of(source.url, passage, source.by_hand)
            # A slot keeps its weight: the number that was shown in it may be the wrong one.
            query |= {it: query[it] * _ALREADY_SHOWN for it in best.words if it[0] != "#"}
            shown.update(range(best.first, best.last + 1))
            seeds = [at for at in seeds if at not in shown and self._text(at, at) not in text]

    def _widened(self, at: int, query: Label, shown: set[int]) -> _Span:
        """Add the neighbours of a passage, as far as they have more of the query."""
        best = _Span(at, at, self._shared(at, query))
        for step in (1, -1):
            span = best
            for new in range(at + step, at + step * (_REACH + 1), step):
                first, last = min(span.first, new), max(span.last, new)
                if new in shown or not self._runs_on(min(new, new - step)):
                    break
                if len(self._text(first, last)) > _LONGEST:
                    break
                span = _Span(first, last, merged((span.words, self._shared(new, query))))
                best = max(best, span, key=lambda each: _score(each, query))
        return best

    def _shared(self, at: int, query: Label) -> Label:
        return {word: weight for word, weight in self._index.items[at].items() if word in query}

    def _runs_on(self, at: int) -> bool:
        """Tell whether a passage and the next one can be quoted as one."""
        if not 0 <= at < len(self._all) - 1:
            return False
        (source, one), (other_source, other) = self._all[at : at + 2]
        return (
            source is other_source
            and not other.text.startswith(_OPENS)
            and _is_text(other)
            and (_is_text(one) or one.kind == "heading")
        )

    def _text(self, first: int, last: int) -> str:
        return " ".join(passage.text for _, passage in self._all[first : last + 1])


def _is_text(passage: Passage) -> bool:
    return passage.kind in ("sentence", "code")


def _score(span: _Span, query: Label) -> float:
    return overlap(span.words, query) / (1 + _COST_OF_NEIGHBOUR * (span.last - span.first))
