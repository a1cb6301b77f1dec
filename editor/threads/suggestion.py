"""Writes a thread's suggestion into its page, and leaves every other word as it was."""

import re
from collections.abc import Iterator
from datetime import date

from editor.errors import Code, Refused, Unreadable, UsageError
from editor.page.quotes import Letter, Passage, Reading, as_typed, without_markup
from editor.page.reader import Page, read_page
from editor.page.schema.answers import Answers, read_answer
from editor.text import quoted, tidy
from editor.threads.comment import Comment
from editor.threads.fields import find_field
from editor.threads.words import common_start, find_again

_BY_HAND = "Quote a stretch that takes in the whole link or emphasis, or edit the page by hand."
_OPENING_MARKS = re.compile(r"(?:[*_~`<$]|!?\[)+\Z")
_CLOSING_MARKS = re.compile(r"(?:[*_~`>$]|\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?)+")
_CONTINUATION = re.compile(r" +(?![-+*] |\d+[.)] )\S")
_ONLY_A_MARKER = re.compile(r"[\s>]*(?:[-+*]|\d+[.)]|#+)?\s*")


def with_suggestion(page: Page, first: Comment, suggestion: str, today: date) -> Page:
    """Return the page with the field or the words that `first` holds to replaced."""
    if first.field:
        return _with_value(page, first.field, suggestion, today)
    reading = Reading(page, as_written=bool(first.quote and first.quote.as_written))
    if not (first.quote and (passage := find_again(first.quote, reading))):
        raise Refused("the thread holds to no field and no words", "Start a new thread.")
    for part, words in _narrowest_first(reading, passage, tidy(suggestion)):
        for body in _splices(reading, part, words):
            new = _reread(page, page.document._replace(body=body).text)
            if new.meaning != page.meaning and _is_exact(reading, part, words, new):
                return new
    if tidy(suggestion) == reading.words(passage):
        raise Refused("the page says that already", "Suggest other words.")
    raise Refused(f"{quoted(suggestion)} would change more than the quoted words", _BY_HAND)


def _with_value(page: Page, field: str, typed: str, today: date) -> Page:
    path, _ = find_field(page, field) or ((field,), None)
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
