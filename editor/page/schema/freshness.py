"""Defines the fields that hold a page's sign-offs. They lie outside its meaning.

Each part of a sign-off is declared once, in `Stamp`. The page's keys, their schema, their reading
and writing, and the digest that covers them all follow from that line.
"""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import create_model

from editor.page.schema.kinds import Day, Group, Many, Text, Texts, Word
from editor.page.schema.traits import Trait, about
from editor.text import canonical_json, tidy

# What the keys of each kind of stamp start with. An amendment's own have no prefix.
RESEARCHED, REVIEWED, AMENDED = "researched", "reviewed", ""
_ACTS = {RESEARCHED: "research", REVIEWED: "review", AMENDED: "amendment"}
_SIGNERS = (RESEARCHED, AMENDED)
Names = tuple[str, ...]


class Part(NamedTuple):
    """Describes one part of a stamp: its key after the prefix, its type and its documentation."""

    suffix: str
    kind: Any
    about: str
    prefixes: tuple[str, ...] = tuple(_ACTS)  # of the stamps that have it
    is_typed: bool = False  # it is published, and people type it by hand


class Stamp(NamedTuple):
    """One sign-off as a page carries it. Absent parts are empty."""

    date: Annotated[str, Part("", Day, "The day of the {act}, in UTC.", is_typed=True)] = ""
    name: Annotated[str, Part("_by", Text, "Who signed the {act}.", is_typed=True)] = ""
    digest: Annotated[str, Part("_digest", Word, "Binds the {act} to the words.")] = ""
    signature: Annotated[str, Part("_signature", Word, "The SSH signature of that digest.")] = ""
    writers: Annotated[
        Names, Part("_writers", Texts, "Whose words it covers, if not only its signer's.", _SIGNERS)
    ] = ()
    objections: Annotated[
        Names,
        Part("_objections", Texts, "The requests for changes that its signer had before them."),
    ] = ()
    retractions: Annotated[
        Names, Part("_retractions", Texts, "The retractions that it comes after.", (RESEARCHED,))
    ] = ()
    follows: Annotated[
        str, Part("_follows", Word, "A digest of the approvals before it.", (RESEARCHED, REVIEWED))
    ] = ""
    jointly: Annotated[
        str,
        Part("_jointly", Word, "The digest of its other half, in `joint_reviews`.", (REVIEWED,)),
    ] = ""
    statements: Annotated[
        Names,
        Part("_statements", Texts, "The statements that the amendments brought.", (REVIEWED,)),
    ] = ()

    @classmethod
    def of(cls, group: Group, prefix: str) -> Self:
        """Read the stamp whose keys have this prefix."""
        return cls(**{part: _tidied(getattr(group, key)) for part, key in keys_of(prefix).items()})

    @classmethod
    def from_json(cls, row: Iterable[Any]) -> Self:
        """Rebuild a stamp from the list that `json` makes of one."""
        return cls._make(tuple(each) if isinstance(each, list) else each for each in row)

    def as_written(self, prefix: str) -> dict[str, Any]:
        """Return the keys and values that a page holds, without the empty ones."""
        values = ((key, getattr(self, part)) for part, key in keys_of(prefix).items())
        return {key: list(v) if isinstance(v, tuple) else v for key, v in values if v}

    @property
    def is_present(self) -> bool:
        """Tell whether any part of it is written."""
        return any(self)

    @property
    def typed(self) -> tuple[str, str]:
        """Return the date and the name."""
        return self.date, self.name

    @property
    def covered(self) -> tuple[str, ...]:
        """Return what its digest covers of it. A part that is empty changes no digest."""
        if not any(self[_FIRST_TERM:]):
            return self.typed
        terms = zip(self._fields[_FIRST_TERM:], self[_FIRST_TERM:], strict=True)
        return *self.typed, canonical_json({part: value for part, value in terms if value})

    @property
    def authors(self) -> list[str]:
        """List the people who wrote the words that it signs."""
        return list(self.writers or [self.name])


_FIRST_TERM = Stamp._fields.index("signature") + 1
PARTS: dict[str, Part] = {
    name: hint.__metadata__[0] for name, hint in Stamp.__annotations__.items()
}


@cache
def keys_of(prefix: str) -> dict[str, str]:
    """Map each part of a stamp with this prefix to its key in the page."""
    parts = ((name, part) for name, part in PARTS.items() if prefix in part.prefixes)
    return {name: (prefix + part.suffix).lstrip("_") or name for name, part in parts}


def _tidied(value: str | list[str]) -> Any:
    return tidy(value) if isinstance(value, str) else tuple(filter(None, map(tidy, value)))


def _with_stamps(*prefixes: str) -> Any:
    """Make a group that has the keys of these stamps."""
    fields: dict[str, Any] = {}
    for prefix in prefixes:
        for name, key in keys_of(prefix).items():
            part = PARTS[name]
            kind = part.kind if part.is_typed else Annotated[part.kind, Trait.PRIVATE]
            empty = list if Stamp._field_defaults[name] == () else ""
            fields[key] = kind, about(part.about.format(act=_ACTS[prefix]), empty)
    return create_model("Stamps", __base__=Group, **fields)


class ChangeRequest(Group):
    identified_by: ClassVar[str] = "note"

    by: Word = about("The reviewer who sent the page back.")
    date: Day = about("The day it was sent back.")
    note: Text = about("What has to change.")


class AmendmentEntry(_with_stamps(AMENDED, REVIEWED)):  # type: ignore[misc]
    identified_by: ClassVar[str] = "reason"

    reason: Text = about("Why it was amended.")
    before: Word = about("In the first entry, the digest of the words that were researched.")
    before_v1: Word = about("The same in v1.")
    after: Word = about("The digest of the words as amended.")


class JointReview(_with_stamps(REVIEWED)):  # type: ignore[misc]
    identified_by: ClassVar[str] = "reviewed_digest"


class Freshness(_with_stamps(RESEARCHED, REVIEWED)):  # type: ignore[misc]
    amendments: Annotated[list[AmendmentEntry], Many(), Trait.PRIVATE] = about(
        "Written by `amend`, oldest first. A record lists them at its top level.", list
    )
    joint_reviews: Annotated[list[JointReview], Many(), Trait.PRIVATE] = about(
        "The first half of each approval with `--jointly`.", list
    )
    changes_requested: Annotated[ChangeRequest, Trait.PRIVATE] = about(
        "A request for changes, as earlier versions wrote it. Signing moves it to a thread.",
        ChangeRequest,
    )
