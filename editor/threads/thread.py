"""Puts a page's comments together as threads, and judges each against the page as it is now."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum, auto
from functools import cache, partial
from typing import Any, NamedTuple

from editor.page.changes.location import Opening, Section
from editor.page.field_text import find_field, value_of
from editor.page.quotes import Passage, Reading, without_markup
from editor.page.reader import Page
from editor.text import tidy
from editor.threads.comment import Comment, Words
from editor.threads.words import Text, find_again, find_unchanged, read_text


class ThreadState(StrEnum):
    """Says whether a thread still waits for an answer, and whether its words are still there."""

    OPEN = auto()
    RESOLVED = auto()
    OUTDATED = auto()


class Thread(NamedTuple):
    """A comment and the replies to it."""

    id: str
    state: ThreadState
    comments: tuple[Comment, ...]  # oldest first
    path: str | None = None  # a field or `body[Section]`; None for the page as a whole
    line: int | None = None  # in the page as it is now
    value: Any = None  # what its field holds now
    words: Words | None = None  # the latest record of where its quote stands
    passage: Passage | None = None  # where that is now, in the text of its field or of the body

    @property
    def first(self) -> Comment:
        return self.comments[0]

    @property
    def quote(self) -> str | None:
        return self.first.quote.text if self.first.quote else None

    @property
    def suggestion(self) -> str | None:
        """Give the latest suggestion. An empty one deletes."""
        made = (comment.suggestion for comment in reversed(self.comments))
        return next((each for each in made if each is not None), None)

    @property
    def version(self) -> str:
        """Name the thread as it stands now, so that a later reply gives it another name."""
        return f"{self.id}:{len(self.comments)}"

    @property
    def is_resolved(self) -> bool:
        return self.state is ThreadState.RESOLVED


def threads_of(comments: Mapping[str, Comment], page: Page | None) -> list[Thread]:
    """Group comments, given by id, into threads, oldest first.

    Without a page nothing can be outdated, so each thread is open or resolved.
    """
    grouped: dict[str, list[Comment]] = {}
    records: dict[str, Words] = {}
    for name in sorted(comments, key=lambda name: (comments[name].turn, comments[name].time, name)):
        comment = comments[name]
        grouped.setdefault(comment.reply_to or name, []).append(comment)
        records |= comment.moved
        if comment.quote:
            records[comment.reply_to or name] = comment.quote
    threads = [_as_said(name, said, records.get(name)) for name, said in grouped.items()]
    return place_threads(threads, page) if page else threads


def place_threads(threads: Iterable[Thread], page: Page) -> list[Thread]:
    """Find each thread's place in the page, and mark it as outdated if that is gone."""
    reading = cache(partial(read_text, page))
    return [_placed(thread, page, reading) for thread in threads]


def _as_said(name: str, said: list[Comment], words: Words | None) -> Thread:
    first, *replies = sorted(said, key=lambda comment: comment.reply_to is not None)
    actions = [comment.action for comment in said if comment.action]
    is_resolved = bool(actions) and actions[-1] in ("resolve", "apply")
    state = ThreadState.RESOLVED if is_resolved else ThreadState.OPEN
    path = first.field or (_path(first.quote.place.section) if first.quote else None)
    return Thread(name, state, (first, *replies), path, words=words)


def _placed(thread: Thread, page: Page, reading: Callable[[str | None, bool], Text]) -> Thread:
    first = thread.first
    holds = first.reply_to is None  # false if an approval on another branch cleared its start
    if holds and (words := thread.words):
        text = reading(first.field, words.as_written)
        # A remark may follow its words by a guess. A suggestion would overwrite a wrong guess.
        passage = (find_again if thread.suggestion is None else find_unchanged)(words, text)
        value = value_of(page, first.field) if first.field else None
        thread, holds = thread._replace(value=value, passage=None, line=None), False
        if passage and not _is_marked_up_already(thread, text, passage):
            path = first.field or _path(text.section(passage))
            return thread._replace(path=path, line=text.line(passage), passage=passage)
    elif first.field:
        found, value = find_field(page, first.field), value_of(page, first.field)
        thread = thread._replace(line=page.place_of(found[0]).line if found else None, value=value)
        # A remark is about the field whatever it holds. A suggestion replaces one certain value.
        suggested_for = [each.value for each in thread.comments if each.suggestion is not None]
        is_emptied = value is None and first.value is not None
        holds = bool(found) and (value == suggested_for[-1] if suggested_for else not is_emptied)
    return thread if holds or thread.is_resolved else thread._replace(state=ThreadState.OUTDATED)


def _is_marked_up_already(thread: Thread, text: Text, passage: Passage) -> bool:
    """Tell whether a suggestion of a link or an emphasis, which changes no word, has been made."""
    new = tidy(thread.suggestion or "")
    if not isinstance(text, Reading) or new in ("", thread.quote):
        return False
    if without_markup(text.page, new) != thread.quote:
        return False
    written, (start, end) = Reading(text.page, as_written=True), text.source(passage)
    return any(a <= start and end <= b for a, b in map(written.source, written.find(new)))


def _path(section: str) -> str:
    return Section(section).path if section else Opening.path
