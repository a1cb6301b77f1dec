"""Defines a comment and its file. docs/reference/threads.md describes the format."""

import hashlib
import json
import re
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError

from editor.errors import Unreadable, in_file
from editor.findings import Finding, Place
from editor.rules.signoffs.stamps import SentBack
from editor.text import decode, size_limit

_ID_LENGTH = 8
_RESTORE = "Restore the file from Git's history, or delete it."


class _Stored(BaseModel):
    # Unknown keys are passed over, so that a later version may add some.
    model_config = ConfigDict(frozen=True, strict=True, defer_build=True)


class Surroundings(_Stored):
    """Says where some words stood: in which section, and between which others."""

    section: str = ""
    before: str = ""
    after: str = ""


class Words(_Stored):
    """The words that a thread holds to, and what tells them from the same words elsewhere."""

    text: str = Field(min_length=1)
    place: Surroundings
    twins: tuple[Surroundings, ...] = ()
    rank: int = Field(default=0, ge=0)  # how many earlier twins have the very same surroundings
    as_written: bool = False  # they are Markdown that a reader does not see, such as a URL


class ObjectedTo(_Stored):
    """Says what a request for changes objects to. `rules/objections.py` judges by this."""

    page: str = ""
    words: str = ""
    signoff: str = ""
    spares: tuple[str, ...] = ()
    text: str = ""


class Comment(_Stored):
    """What one person said. The first comment of a thread also says what it holds to."""

    by: str = Field(min_length=1)
    time: str = Field(pattern=r"^(\d{4}-\d\d-\d\d(T.+)?)?$")
    turn: int = 0  # one more than any that its writer could see, since clocks disagree
    text: str
    reply_to: str | None = Field(default=None, pattern=r"^\w+$")
    action: Literal["request-changes", "resolve", "reopen", "apply"] | None = None
    statement: str | None = None  # the id of the one that it objects to
    field: str | None = None
    value: JsonValue = None  # what the field held at the time
    quote: Words | None = None
    suggestion: str | None = None
    moved: dict[str, Words] = {}  # by thread: where its words stand after this `apply`
    objection: ObjectedTo | None = None

    @classmethod
    def from_note(cls, note: SentBack) -> Self:
        """Return the note of `--request-changes` as a comment, the same in every clone."""
        by = note.by or "a reviewer"
        return cls(by=by, time=note.date, text=note.note, action="request-changes")

    @property
    def date(self) -> str:
        return self.time[:10]

    @property
    def content(self) -> bytes:
        """Give the bytes of the comment's file."""
        data = self.model_dump(mode="json", exclude_defaults=True)
        return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode()

    def new_id(self, page_id: str) -> str:
        """Return a name for its file that no other comment gets, on any branch."""
        # A note stays in its page through a rename, and its replies have to find it there.
        salt = b"" if self.action == "request-changes" else page_id.encode(errors="replace")
        said = self.model_copy(update={"objection": None})
        return hashlib.sha256(salt + said.content).hexdigest()[:_ID_LENGTH]


def read_comment(data: bytes, path: str) -> Comment:
    """Read a comment's file, or raise `Unreadable` at its first fault."""
    with in_file(path, rule="thread"):
        text = decode(data, path, limit=size_limit(path))
    try:
        return Comment.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
    if fault["loc"]:
        key = re.search(f'"{fault["loc"][-1]}"\\s*:', text)
        place = Place.at(text, key.start()) if key else Place()
        message = f"the comment's {'.'.join(map(str, fault['loc']))} is wrong: {fault['msg']}"
    else:
        at = re.search(r" at line (\d+) column (\d+)", fault["msg"])
        place = Place(int(at[1]), max(int(at[2]), 1)) if at else Place()
        message = f"this is not a comment: {fault['msg'][: at.start() if at else None]}"
    raise Unreadable(Finding.error(path, place, "thread", message, _RESTORE))
