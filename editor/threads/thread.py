"""Puts a page's comments together as threads, and judges each against the page as it is now."""

from collections.abc import Callable, Mapping
from enum import StrEnum, auto
from functools import cache
from typing import Any, NamedTuple

from editor.page.changes.location import Opening, Section
from editor.page.quotes import Reading
from editor.page.reader import Page
from editor.threads.comment import Comment
from editor.threads.fields import find_field, value_of
from editor.threads.words import find_again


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

    @cache
    def reading(as_written: bool) -> Reading:
        assert page
        return Reading(page, as_written=as_written)

    grouped: dict[str, list[Comment]] = {}
    for name in sorted(comments, key=lambda name: (comments[name].turn, comments[name].time, name)):
        grouped.setdefault(comments[name].reply_to or name, []).append(comments[name])
    threads = [_as_said(name, said) for name, said in grouped.items()]
    return [_placed(thread, page, reading) for thread in threads] if page else threads


def _as_said(name: str, said: list[Comment]) -> Thread:
    first, *replies = sorted(said, key=lambda comment: comment.reply_to is not None)
    actions = [comment.action for comment in said if comment.action]
    is_resolved = bool(actions) and actions[-1] in ("resolve", "apply")
    state = ThreadState.RESOLVED if is_resolved else ThreadState.OPEN
    path = _path(first.quote.place.section) if first.quote else first.field
    return Thread(name, state, (first, *replies), path)


def _placed(thread: Thread, page: Page, reading: Callable[[bool], Reading]) -> Thread:
    first = thread.first
    holds = first.reply_to is None  # false if an approval on another branch cleared its start
    if first.quote:
        text = reading(first.quote.as_written)
        if passage := find_again(first.quote, text):
            return thread._replace(path=_path(text.section(passage)), line=text.line(passage))
        holds = False
    elif first.field:
        found, value = find_field(page, first.field), value_of(page, first.field)
        thread = thread._replace(line=page.place_of(found[0]).line if found else None, value=value)
        # A remark is about the field whatever it holds. A suggestion replaces one certain value.
        suggested_for = [each.value for each in thread.comments if each.suggestion is not None]
        is_emptied = value is None and first.value is not None
        holds = bool(found) and (value == suggested_for[-1] if suggested_for else not is_emptied)
    return thread if holds or thread.is_resolved else thread._replace(state=ThreadState.OUTDATED)


def _path(section: str) -> str:
    return Section(section).path if section else Opening.path
