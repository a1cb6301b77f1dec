"""Writes a thread's suggestion into its page, and leaves every other word as it was."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple, cast

from editor.errors import Code, Refused, Unreadable, UsageError
from editor.page.changes.change import Change
from editor.page.changes.location import FieldPath, Opening, Section
from editor.page.field_text import FieldReading, find_field, value_of
from editor.page.quotes import Letter, Passage, Reading, as_typed, without_markup
from editor.page.reader import Page, read_page
from editor.page.schema.answers import Answers, read_answer
from editor.page.yamltext.tree import Path
from editor.text import quoted, tidy
from editor.threads.comment import Words
from editor.threads.thread import Thread, ThreadState
from editor.threads.words import anchor_passage, common_start, read_text

_BY_HAND = "Quote a stretch that takes in the whole link or emphasis, or edit the page by hand."
_OPENING_MARKS = re.compile(r"(?:[*_~`<$]|!?\[)+\Z")
_CLOSING_MARKS = re.compile(r"(?:[*_~`>$]|\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?)+")
_CONTINUATION = re.compile(r" +(?![-+*] |\d+[.)] )\S")
_ONLY_A_MARKER = re.compile(r"[\s>]*(?:[-+*]|\d+[.)]|#+)?\s*")


class Suggested(NamedTuple):
    """Holds a page with a suggestion in it, and what that changed, in its context."""

    page: Page
    change: Change


def with_suggestion(page: Page, thread: Thread, suggestion: str, today: date) -> Suggested:
    """Replace the field or the words that a thread holds to. It must be placed in this page."""
    field = thread.first.field
    if thread.words and thread.passage:
        text = read_text(page, field, thread.words.as_written)
        if isinstance(text, FieldReading):
            return _with_field_words(text, thread.passage, tidy(suggestion), today)
        new = _with_body_words(text, thread.passage, suggestion)
        return Suggested(new, _body_change(page, new, text.section(thread.passage)))
    if thread.words:
        raise Refused(f"the words of thread {thread.id} have changed", "Start a new thread.")
    if not field:
        raise Refused("the thread holds to no field and no words", "Start a new thread.")
    path, _ = find_field(page, field) or ((field,), None)
    new = _with_value(page, field, path, suggestion, today)
    value = _value_at(new, path) if suggestion.strip() else None
    return Suggested(new, Change.between(FieldPath.parse(field), value_of(page, field), value))


def moved_words(
    applied: Thread, others: Iterable[Thread], old: Page, new: Page
) -> dict[str, Words]:
    """Record anew, by thread, the words of other suggestions whose surroundings one has changed."""
    if not (applied.words and (edited := applied.passage)):
        return {}
    kind, moved = (applied.first.field, applied.words.as_written), {}
    before, after = read_text(old, *kind), read_text(new, *kind)
    for other in others:
        words, passage = other.words, other.passage
        is_waiting = other.state is ThreadState.OPEN and other.suggestion is not None
        if not (is_waiting and words and passage and (other.first.field, words.as_written) == kind):
            continue
        if passage.start >= edited.end:
            passage = Passage(*(at + len(after.text) - len(before.text) for at in passage))
        elif passage.end > edited.start:
            continue
        if passage in after.find(words.text) and (now := anchor_passage(after, passage)) != words:
            moved[other.id] = now
    return moved


def _with_field_words(text: FieldReading, passage: Passage, words: str, today: date) -> Suggested:
    value, start, end = text.source(passage)
    before, after = value.text[:start], value.text[end:]
    typed = (before + words + after if words else _closed_up(before, after)).strip()
    is_in_list = any(isinstance(step, int) for step in value.path)
    name = text.field if is_in_list else ".".join(map(str, value.path))
    new = _with_value(text.page, name, value.path, typed, today)
    old, now = _value_at(text.page, value.path), _value_at(new, value.path) if typed else None
    return Suggested(new, Change.between(FieldPath.parse(name), old, now))


def _value_at(page: Page, path: Path) -> Any:
    """Return the value at the path. A suggestion such as `[]` leaves none there."""
    try:
        return reduce(getitem, path, cast(Any, page.data))
    except LookupError:
        return None


def _body_change(old: Page, new: Page, title: str) -> Change:
    """Return the change as Markdown, with the rest of the blocks that it touches."""
    was, now = ([*map(tidy, re.split(r"\n\s*\n", each.document.body))] for each in (old, new))
    head = len(common_start(was, now))
    tail = len(common_start(was[head:][::-1], now[head:][::-1]))
    sides = (" ".join(blocks[head : len(blocks) - tail]) or None for blocks in (was, now))
    return Change.between(Section(title) if title else Opening(), *sides)


def _with_body_words(reading: Reading, passage: Passage, suggestion: str) -> Page:
    page = reading.page
    for part, words in _narrowest_first(reading, passage, tidy(suggestion)):
        for body in _splices(reading, part, words):
            new = _reread(page, page.document._replace(body=body).text)
            if new.meaning != page.meaning and _is_exact(reading, part, words, new):
                return new
    if tidy(suggestion) == reading.words(passage):
        raise Refused("the page says that already", "Suggest other words.")
    raise Refused(f"{quoted(suggestion)} would change more than the quoted words", _BY_HAND)


def _with_value(page: Page, field: str, path: Path, typed: str, today: date) -> Page:
    spec, splicer = page.schema.spec_at(path), page.splicer()
    is_in_list = any(isinstance(step, int) for step in path)
    if path[0] in ("freshness", "id"):
        fix = "Sign-offs come from `research` and `review`, and a new id from `rename`."
        raise Refused(f"{field} cannot be changed by a suggestion", fix)
    if not typed.strip():
        splicer.remove(page.as_written(path))
    elif spec and spec.members and (is_in_list or spec.is_group):
        example = f"{field}.{next(iter(spec.members))}"
        raise Refused(f"{field} is a group of fields", f"Suggest one, such as {example}.")
    elif spec and is_in_list:
        try:
            value = read_answer(spec, [typed] if spec.is_list else typed)
        except Unreadable as error:
            message = f"{field} {error.message}"
            raise UsageError(message, error.fix, code=Code.INVALID_ARGUMENT) from None
        splicer.set(page.as_written(path), value[0] if spec.is_list else value)
    elif is_in_list:
        splicer.set(page.as_written(path), typed)
    else:
        answers = Answers(today, page.schema)
        answers.add(field, typed)
        answers.require_whole_items()
        splicer.set(path, answers.get(field))
    new = _reread(page, page.document._replace(front=splicer.text).text)
    if (new.meaning, len(new.flaws)) == (page.meaning, len(page.flaws)):
        raise Refused(f"{field} says that already", "Suggest another value.")
    return new


def _reread(page: Page, text: str) -> Page:
    """Read the changed page, and refuse it if it has a flaw that it did not have before."""
    known = {(flaw.rule, flaw.field) for flaw in page.flaws}
    try:
        new = read_page(text.encode(), page.path, page.schema)
        flaws = [flaw for flaw in new.flaws if (flaw.rule, flaw.field) not in known]
    except Unreadable as error:
        flaws = [error.finding]
    if flaws:
        message = f"{page.path} would not be sound with this suggestion"
        raise Refused(message, "Nothing was changed.", flaws)
    return new


def _narrowest_first(reading: Reading, whole: Passage, new: str) -> Iterator[tuple[Passage, str]]:
    """Yield what to replace by what: first only the words that differ, and then the whole passage.

    The narrow replacement is tried first, since the rest then keeps its links and line breaks.
    """
    old, words = as_typed(reading.words(whole)).split(" "), new.split()
    typed = as_typed(new).split()
    head = len(common_start(old[:-1], typed))
    tail = len(common_start(old[head + 1 :][::-1], typed[head:][::-1]))
    start = whole.start + sum(len(word) + 1 for word in old[:head])
    end = whole.end - sum(len(word) + 1 for word in old[len(old) - tail :])
    yield Passage(start, end), " ".join(words[head : len(words) - tail])
    yield whole, new


def _splices(reading: Reading, passage: Passage, words: str) -> Iterator[str]:
    """Yield the body with the passage replaced: alone, and with the marks that touch it."""
    body, (start, end) = reading.page.document.body, reading.source(passage)
    opening = _OPENING_MARKS.search(body, max(start - 8, 0), start)
    closing = _CLOSING_MARKS.match(body, end)
    starts = dict.fromkeys([start, opening.start() if opening else start])
    ends = dict.fromkeys([end, closing.end() if closing else end])
    # Deleted words take their marks along, or an empty link would be left.
    for left in starts if words else reversed(starts):
        for right in ends if words else reversed(ends):
            before, after = body[:left], body[right:]
            yield before + words + after if words else _closed_up(before, after)


def _closed_up(before: str, after: str) -> str:
    """Join what stood around deleted words, without a double space or an empty line for them."""
    above, _, left = before.rpartition("\n")
    right, _, below = after.partition("\n")
    if _ONLY_A_MARKER.fullmatch(left) and not right.strip():
        if left.strip(" >") and _CONTINUATION.match(below):
            return before + below.lstrip()
        is_own_block = not above.rpartition("\n")[2].strip()
        return before.removesuffix(left) + (below.lstrip("\r\n") if is_own_block else below)
    if re.match(r"[.,;:!?)](?!\w)", right):
        return before.rstrip() + after
    if not right.strip():
        return before.rstrip(" ") + after
    return before + (after.lstrip(" ") if not left or left[-1] in " (" else after)


def _is_exact(old: Reading, passage: Passage, words: str, page: Page) -> bool:
    """Tell whether the new page shows the words in the passage's place, and all else as before."""

    def look(letters: list[Letter]) -> list[object]:
        return [(each.char, each.style, each.link) for each in letters if not each.char.isspace()]

    new = [each for each in Reading(page, as_written=old.as_written).letters if each.char.strip()]
    before, after = look(old.letters[: passage.start]), look(old.letters[passage.end :])
    start, end = len(before), len(new) - len(after)
    put_in = "".join(each.char for each in new[start:end])
    forms = ("".join(form.split()) for form in (words, without_markup(page, words)))
    is_rest_alike = start <= end and look(new[:start]) == before and look(new[end:]) == after
    return is_rest_alike and put_in in forms
