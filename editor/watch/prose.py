"""Finds a recorded sentence again by the words around its value."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from editor.claims.values import Value, values_in
from editor.sources.document import Passage
from editor.watch.citation import Citation
from editor.watch.clauses import Clause
from editor.watch.standing import Anchor
from editor.watch.words import (
    could_replace,
    heading_likeness,
    is_claimed,
    likeness,
    stated_values,
    stem,
    tokens,
    words,
)

_REACH = 10  # words on each side of a value
_NEAR = 4
_SAME_SECTION = 0.6
# How alike the words around a value must be: for it to stand where it was, to stand elsewhere,
# and for another value to be in its place.
_REWORDED, _RELOCATED, _REPLACED = 0.25, 0.5, 0.7
_TELLING = 6  # words, which are enough to know a sentence by without its heading


class _Surroundings(NamedTuple):
    """The words on each side of a value, nearest first. Other figures may change along with it."""

    before: Sequence[str]
    after: Sequence[str]
    figures: frozenset[str]

    @classmethod
    @lru_cache(maxsize=1 << 13)
    def of(cls, text: str, value: Value) -> "_Surroundings":
        before = [each for each in reversed(tokens(text)) if each.end <= value.start][:_REACH]
        after = [each for each in tokens(text) if each.start >= value.end][:_REACH]
        left, right = ([(t.is_figure and "#") or stem(t.word) for t in s] for s in (before, after))
        return cls(left, right, frozenset(t.word for t in before + after if t.is_figure))

    @property
    def words(self) -> set[str]:
        return {*self.before, *self.after}

    def nearness(self, new: "_Surroundings") -> float:
        """Return how much of what stood beside the value still does. Nearer words weigh more."""
        kept = total = 0.0
        sides = ((self.before, new.before, new.after), (self.after, new.after, new.before))
        for old, same_side, other_side in sides:
            for at, word in enumerate(old[:_NEAR]):
                total += 1 / (1 + at)
                kept += max(_weight(word, same_side, at), _weight(word, other_side, at) / 2)
        return kept / total if total else float(not new.words)

    def likeness(self, new: "_Surroundings") -> float:
        same_figures = likeness(self.figures, new.figures)  # settles a tie between like lines
        return 0.5 * self.nearness(new) + 0.45 * likeness(self.words, new.words) + same_figures / 20


def _weight(word: str, side: Sequence[str], at: int) -> float:
    return 1 / (1 + max(at, side.index(word))) if word in side else 0.0


class _Place(NamedTuple):
    likeness: float
    section: float
    whole: float  # the likeness of the whole passage, which tells twin lines apart
    is_replacement: bool
    anchor: Anchor

    @property
    def rank(self) -> tuple[float, bool]:
        return self.likeness + self.section / 10 + self.whole / 2, self.anchor.agrees


def _value_in_prose(citation: Citation, old: Value, passages: Sequence[Passage]) -> Anchor | None:
    """Find the place of one recorded value, in its own section if possible."""
    around = _Surroundings.of(citation.passage.text, old)
    places = sorted(_places(citation, old, around, passages), key=lambda p: p.rank, reverse=True)
    here = [place for place in places if place.section >= _SAME_SECTION]
    is_telling = len(around.words) >= _TELLING
    for among, least, may_move in ((here, _REWORDED, True), (places, _RELOCATED, is_telling)):
        rivals = (p for p in among if p.anchor.agrees or (may_move and p.is_replacement))
        if (best := next(rivals, None)) and best.likeness >= least:
            return best.anchor
    return None


def _places(
    citation: Citation, old: Value, around: _Surroundings, passages: Sequence[Passage]
) -> Iterator[_Place]:
    text = citation.passage.text
    clause = Clause.of(text, old)
    # The passage's other values, each with the words that said what it is a value of.
    others = {each.written: Clause.of(text, each).tail for each in values_in(text)}
    others = {value: tail for value, tail in others.items() if tail and tail != clause.tail}
    for passage in (each for each in passages if values_in(each.text)):
        section = heading_likeness(citation.passage, passage)
        overlap = _overlap(citation, passage)
        whole = likeness(words(citation.passage.text), words(passage.text))
        for value in values_in(passage.text):
            agrees = is_claimed(citation, value)
            if not (agrees or could_replace(old, value)):
                continue
            now = Clause.of(passage.text, value)
            is_reordered = not agrees and others.get(value.written) == now.tail
            if is_reordered or (agrees and now.takes_back(clause)):
                continue
            new = _Surroundings.of(passage.text, value)
            alike = around.likeness(new)
            is_same = min(alike, overlap) >= _REPLACED and not _is_about_another(around, new)
            if value.written in others and now.tail and now.tail == clause.tail:  # they traded
                is_same = overlap >= _REPLACED
            yield _Place(alike, section, whole, is_same, Anchor(passage, value.written, agrees))


def _is_about_another(old: _Surroundings, new: _Surroundings) -> bool:
    """Tell whether the words beside a value gave way to others, as "test" does to "train"."""
    if old.before[:1] != new.before[:1] and old.after[:1] != new.after[:1]:
        return True
    lost, gained = old.words - new.words, new.words - old.words
    pairs = (zip(old.before, new.before[:3]), zip(old.after, new.after[:3]))  # noqa: B905
    return any(one in lost and other in gained for side in pairs for one, other in side)


def _name_in_prose(citation: Citation, passages: Sequence[Passage]) -> Anchor | None:
    """Find the place of a name, such as an author's, whose words may be in any order."""
    old, name = citation.passage, words(citation.stated or citation.value)
    ranked = sorted(
        ((_overlap(citation, each), heading_likeness(old, each), each) for each in passages),
        reverse=True,
    )
    for alike, section, passage in ranked:
        is_here = section >= _SAME_SECTION
        if alike >= (_REWORDED if is_here else _RELOCATED) and name <= words(passage.text):
            return Anchor(passage, citation.stated, True)
        if is_here and alike >= _REPLACED and (other := _in_place_of(name, old.text, passage.text)):
            return Anchor(passage, other, False)
    return None


def _overlap(citation: Citation, new: Passage) -> float:
    """Return the share of the recorded words, other than figures, that a passage has."""
    recorded = {word for word in words(citation.passage.text) if not word[0].isdigit()}
    return len(recorded & words(new.text)) / len(recorded) if recorded else 1.0


def _in_place_of(name: frozenset[str], old: str, new: str) -> str:
    """Return the words that stand where a name stood, between the same neighbours."""
    ours, theirs = ([stem(token.word) for token in tokens(text)] for text in (old, new))
    for edit, start, end, first, last in SequenceMatcher(None, ours, theirs, False).get_opcodes():
        if edit == "replace" and set(ours[start:end]) <= name and last - first <= len(name) + 1:
            while start and first and ours[start - 1] in name:
                start, first = start - 1, first - 1
            while end < len(ours) and last < len(theirs) and ours[end] in name:
                end, last = end + 1, last + 1
            return new[tokens(new)[first].start : tokens(new)[last - 1].end]
    return ""


def in_prose(citation: Citation, passages: Sequence[Passage]) -> Anchor | None:
    """Find a recorded value or name among these passages."""
    if not (stated := stated_values(citation, citation.passage.text)):
        return _name_in_prose(citation, passages)
    # Of a value that its passage has twice, the record does not say which one was meant.
    found = [anchor for old in stated if (anchor := _value_in_prose(citation, old, passages))]
    if found:
        return min(found, key=lambda anchor: anchor.agrees)
    # What took its place may not read as a value at all, as a mistyped date does not.
    shape = _with_zeros(citation.passage.text)
    retyped = [each for each in passages if shape in _with_zeros(each.text)]
    other = _name_in_prose(citation, passages) if retyped else None
    return other if other and not other.agrees and other.passage in retyped else None


@lru_cache(maxsize=1 << 13)
def _with_zeros(text: str) -> str:
    """Put 0 for each digit, so that texts which differ only in their digits become the same."""
    return re.sub(r"\d", "0", text)
