"""Finds a recorded value again in running text, by the words on either side of it."""

import re
from collections.abc import Iterator, Sequence

from editor.claims.values import values_in
from editor.sources.document import Passage
from editor.tokens import WORD, tokenize
from editor.watch.citation import Anchor, Citation
from editor.watch.words import (
    could_replace,
    heading_likeness,
    is_claimed,
    likeness,
    stated_values,
    words,
)

_REACH = 3  # words on each side of a value
_SAME_SECTION = 0.6
_TELLING = 6  # words, which are enough to know a sentence by without its heading
# The share of its words that a passage keeps if it is reworded, or only has another value.
_REWORDED, _REPLACED = 0.5, 0.7
_TAKING_BACK = frozenset(tokenize("no not never without was were had used previously formerly"))


def in_prose(citation: Citation, passages: Sequence[Passage]) -> Anchor | None:
    """Find a recorded value or name in the most similar passage that has it, or another for it."""
    old = citation.passage

    def rank(new: Passage) -> float:
        whole = likeness(words(old.text), words(new.text))
        return _kept(old, new) + heading_likeness(old, new) / 2 + whole / 2

    for new in sorted(passages, key=rank, reverse=True):
        if old.text in new.text:
            return Anchor(new, citation.stated, True)
        if _kept(old, new) < _REWORDED or _TAKING_BACK & (_all_words(new) - _all_words(old)):
            continue
        is_here = heading_likeness(old, new) >= _SAME_SECTION or len(words(old.text)) > _TELLING
        in_place = _in_its_place(citation, new) if is_here and _kept(old, new) >= _REPLACED else ()
        # Of a value that its passage has twice, the record does not say which one was meant.
        found = min(in_place, key=lambda anchor: anchor.agrees, default=None)
        if found := found or _reworded(citation, new):
            return found
    return None


def _in_its_place(citation: Citation, new: Passage) -> Iterator[Anchor]:
    """Yield what a passage has between the words that stood around the recorded value."""
    text, stated = citation.passage.text, stated_values(citation, citation.passage.text)
    spans = [(each.start, each.end) for each in stated]
    spans = spans or [each.span() for each in re.finditer(re.escape(citation.stated), text)]
    for start, end in spans:
        before, after = tokenize(text[:start])[-_REACH:], tokenize(text[end:])[:_REACH]
        gap = rf"(?P<gap>[^\s(\[{{\"'`].{{0,{end - start + 20}}}?)"
        left, right = [*map(_pattern, before)] or ["^"], [*map(_pattern, after)] or ["$"]
        if not (found := re.search(r"[\W_]*?".join([*left, gap, *right]), new.text)):
            continue
        low, high = found.span("gap")
        there = (each for each in values_in(new.text) if each.start < high and each.end > low)
        if value := next((v for v in there if stated and could_replace(stated[0], v)), None):
            yield Anchor(new, value.written, is_claimed(citation, value))
        elif not stated or re.fullmatch(_pattern(text[start:end]), found["gap"]):
            yield Anchor(new, found["gap"], words(citation.stated) <= words(found["gap"]))


def _reworded(citation: Citation, new: Passage) -> Anchor | None:
    """Find the same value among other words. Of several, the next word tells which is which."""
    text = citation.passage.text
    if not (stated := stated_values(citation, text)):
        has_name = words(citation.stated or citation.value) <= words(new.text)
        return Anchor(new, citation.stated, True) if has_name else None
    following = [_next_word(text, each.end) for each in stated]
    for value in (each for each in values_in(new.text) if is_claimed(citation, each)):
        if len(values_in(text)) == len(stated) or _next_word(new.text, value.end) in following:
            return Anchor(new, value.written, True)
    return None


def _kept(old: Passage, new: Passage) -> float:
    """Return the share of the recorded words, other than figures, that a passage has."""
    recorded = {word for word in words(old.text) if not word[0].isdigit()}
    return len(recorded & words(new.text)) / len(recorded) if recorded else 1.0


def _all_words(passage: Passage) -> set[str]:
    return set(tokenize(passage.text.casefold()))


def _next_word(text: str, start: int) -> str:
    return found[0] if (found := WORD.search(text, start)) else ""


def _pattern(word: str) -> str:
    """Return a pattern for a word with any digits in place of its own, as those may change too."""
    return re.sub(r"\d+", r"\\d+", re.escape(word))
