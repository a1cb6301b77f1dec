"""Anchors a thread to words in the body or a field, and finds them again after an edit."""

import difflib
import re
from itertools import takewhile
from typing import NamedTuple

from editor.errors import Code, UsageError
from editor.page.field_text import FieldReading
from editor.page.quotes import Passage, Reading, as_typed, find_words
from editor.page.reader import Page
from editor.text import counted, quoted, shorten, tidy
from editor.threads.comment import Surroundings, Words
from editor.tokens import tokenize

Text = Reading | FieldReading

_REACH = 60  # characters that are remembered on each side
_TELLING_LENGTH = 5  # so many words are not written a second time by chance
_MOST_SHOWN = 10


class _Fit(NamedTuple):
    """Says how alike two surroundings are. The greater tuple is the better fit."""

    in_block: int  # neighbouring words that agree, within the paragraph, item or row
    same_section: bool
    beyond: int


def read_text(page: Page, field: str | None, as_written: bool = False) -> Text:
    """Return the text in which a thread's words stand: that of its field, or else the body."""
    return FieldReading(page, field) if field else Reading(page, as_written=as_written)


def anchor_quote(
    page: Page, typed: str, match: int | None = None, field: str | None = None
) -> Words:
    """Return a hold on the one place where the words stand, or on the `match`th of several."""
    reading, found = _find(page, typed, field)
    if not found:
        raise _not_found(reading, typed)
    if not 1 <= (int(len(found) == 1) if match is None else match) <= len(found):
        message = f"{quoted(typed)} stands in {counted(len(found), 'place')} in {page.path}"
        shown = enumerate(found[:_MOST_SHOWN], 1)
        fix = ["Pick one with --match NUMBER, or quote more words:"]
        fix += [f"  {number}. {_described(reading, each, _REACH)}" for number, each in shown]
        if len(found) > _MOST_SHOWN:
            fix.append(f"  and {len(found) - _MOST_SHOWN:,} more")
        raise _error(message, fix)
    return anchor_passage(reading, found[int(match or 1) - 1])


def anchor_passage(reading: Text, chosen: Passage) -> Words:
    """Record a passage with its surroundings, and those of the same words elsewhere."""
    text = reading.words(chosen)
    others = {other: _around(reading, other) for other in reading.find(text) if other != chosen}
    place, twins = _around(reading, chosen), tuple(others.values())
    rank = sum(other < chosen and around == place for other, around in others.items())
    return Words(text=text, place=place, twins=twins, rank=rank, as_written=reading.as_written)


def describe_places(page: Page, typed: str, reach: int, field: str | None = None) -> list[str]:
    """Describe each place where the words stand, with up to `reach` characters on each side."""
    reading, found = _find(page, typed, field)
    return [_described(reading, each, reach) for each in found]


def find_again(words: Words, reading: Text) -> Passage | None:
    """Return where the very words stand now. None means that they are gone, or may be."""
    places = {passage: _around(reading, passage) for passage in reading.find(words.text)}
    has_lost_one = len(places) <= len(words.twins)
    untouched = [passage for passage, place in places.items() if place == words.place]
    if not has_lost_one and words.rank < len(untouched) == words.twins.count(words.place) + 1:
        return untouched[words.rank]
    # With one of two like paragraphs deleted, their neighbours no longer tell which it was.
    depth = 2 if has_lost_one else 3
    fits = {
        passage: fit
        for passage, place in places.items()
        if _is_recognized(words, place, fit := _fit(words.place, place), reading)
        and all(_fit(twin, place)[:depth] < fit[:depth] for twin in words.twins)
    }
    best = max(fits.values(), default=None)
    found = [passage for passage, fit in fits.items() if fit == best]
    return found[0] if len(found) == 1 else None


def find_unchanged(words: Words, reading: Text) -> Passage | None:
    """Return where the words stand, if that is still as recorded. Only there may they be replaced.

    Their section and their neighbours in the block must be the same. On one side, so must what
    lies beyond the block, as a list's item or a short paragraph has few neighbours of its own.
    """
    if (passage := find_again(words, reading)) is None:
        return None
    old, new = words.place, _around(reading, passage)
    is_same = old.section == new.section and _sides(old) == _sides(new)
    return passage if is_same and (old.before == new.before or old.after == new.after) else None


def _find(page: Page, typed: str, field: str | None) -> tuple[Text, list[Passage]]:
    if not field:
        return find_words(page, typed)
    reading = FieldReading(page, field)
    return reading, reading.find(typed)


def _sides(place: Surroundings) -> tuple[str, str]:
    """Return what stands before and after the words in their own block."""
    return place.before.split("\n")[-1], place.after.split("\n")[0]


def common_start(one: list[str], other: list[str]) -> list[str]:
    """Return the words with which both lists begin."""
    pairs = zip(one, other, strict=False)
    return [word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]


def _is_recognized(words: Words, place: Surroundings, fit: _Fit, reading: Text) -> bool:
    """Tell whether something besides their spelling shows these to be the same words."""
    old, new = (_neighbours(each) for each in (words.place, place))
    is_telling = len(words.text.split()) >= _TELLING_LENGTH and not words.twins
    if old == new and (old or fit.same_section or not words.twins):
        return True
    if _has_been_replaced(words, place, reading):
        return False
    if is_telling:
        return True
    is_reworded = not words.twins and 3 * len(set(old) & set(new)) >= len(set(old))
    return fit.in_block >= 3 or (fit.same_section and (fit.in_block >= 2 or is_reworded))


def _has_been_replaced(words: Words, place: Surroundings, reading: Text) -> bool:
    """Tell whether their old neighbours still stand together, around something else."""
    before, after = _sides(words.place)
    if place.before.endswith(before) and place.after.startswith(after):
        return False
    left, right = re.escape(before.rstrip()) or "^", re.escape(after.lstrip()) or "$"
    gaps = re.findall(f"(?m){left}(.{{0,{len(words.text) + _REACH}}}?){right}", reading.text)
    return bool(gaps) and not any(words.text in each for each in gaps)


def _around(reading: Text, passage: Passage, reach: int = _REACH) -> Surroundings:
    before = reading.text[max(passage.start - reach, 0) : passage.start]
    after = reading.text[passage.end : passage.end + reach]
    return Surroundings(section=reading.section(passage), before=before, after=after)


def _outwards(place: Surroundings) -> tuple[list[str], list[str]]:
    return tokenize(place.before.casefold(), "\n")[::-1], tokenize(place.after.casefold(), "\n")


def _in_block(words: list[str]) -> list[str]:
    return list(takewhile(lambda word: word != "\n", words))


def _neighbours(place: Surroundings) -> list[str]:
    return [word for side in _outwards(place) for word in _in_block(side)]


def _fit(old: Surroundings, new: Surroundings) -> _Fit:
    agreeing = list(map(common_start, _outwards(old), _outwards(new)))
    in_block = sum(len(_in_block(side)) for side in agreeing)
    return _Fit(in_block, old.section == new.section, sum(map(len, agreeing)))


def _described(reading: Text, passage: Passage, reach: int) -> str:
    place = _around(reading, passage, reach)
    before, after = _sides(place)
    before = "…" + before.partition(" ")[2] if len(before) == reach else before
    after = after.rpartition(" ")[0] + "…" if len(after) == reach else after
    where = ", ".join(filter(None, [f"line {reading.line(passage)}", place.section]))
    return f"{where}: {before}[{shorten(reading.words(passage))}]{after}"


def _not_found(reading: Text, typed: str) -> UsageError:
    page, wanted = reading.page, as_typed(tidy(typed))
    if isinstance(reading, FieldReading):
        message = f"{quoted(typed)} is not in any one value of {reading.field} in {page.path}"
    else:
        message = f"{quoted(typed)} is not in the text of {page.path}"
        if names := [name for name in page.schema.names if FieldReading(page, name).find(typed)]:
            name = max(names, key=lambda each: each.count("."))
            return _error(message, [f"It is in a field. Add: --on {name}"])
    words, size = reading.text.split(), len(wanted.split())
    stretches = {" ".join(words[start : start + size]) for start in range(len(words))}
    near = difflib.get_close_matches(wanted[:200], stretches, n=3)
    shown = [f"  line {reading.line(p)}: {each}" for each in near for p in reading.find(each)[:1]]
    fix = "Copy whole words from the page, in their letter case."
    return _error(message, [fix + " These are nearest:" * bool(shown), *shown])


def _error(message: str, fix: list[str]) -> UsageError:
    return UsageError(message, "\n".join(fix), code=Code.INVALID_ARGUMENT)
