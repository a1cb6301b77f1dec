"""Defines the places where a change can lie. Each has a `path`, which people and JSON see."""

from dataclasses import dataclass
from typing import Self, TypeAlias

from editor.text import tidy


@dataclass(frozen=True)
class ListItem:
    """Picks one item of a list in a field path by its identity, such as a URL."""

    identity: str


Step: TypeAlias = str | ListItem


@dataclass(frozen=True)
class FieldPath:
    """Holds the steps to a field: `sources[URL].accessed` is a name, a list item and a name."""

    steps: tuple[Step, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a path as a person types it. It can name one list item at most."""
        before, _, rest = text.partition("[")
        identity, bracket, after = rest.rpartition("]")
        stray, *names = after.split(".")
        if stray or not bracket:
            return cls(tuple(text.split(".")))
        return cls((*before.split("."), ListItem(identity), *names))

    @property
    def path(self) -> str:
        """Return the steps as text, such as `sources[URL].accessed`."""
        first, *others = self.steps
        rest = (f".{step}" if isinstance(step, str) else f"[{step.identity}]" for step in others)
        return f"{first}{''.join(rest)}"

    def without_items(self) -> "FieldPath":
        """Return the path as the schema names it, such as `sources.accessed`."""
        return FieldPath(tuple(step for step in self.steps if isinstance(step, str)))

    def is_within(self, other: "FieldPath") -> bool:
        """Tell whether this path is the other one, or leads to something inside it."""
        return self.steps[: len(other.steps)] == other.steps


@dataclass(frozen=True)
class Section:
    """Names a `##` heading and the blocks below it."""

    title: str

    @property
    def path(self) -> str:
        """Return the section as text, such as `body[Lineage]`."""
        return f"body[{self.title}]"


@dataclass(frozen=True)
class Opening:
    """Names the part of the body above the first `##` heading."""

    title = ""
    path = "body"


@dataclass(frozen=True)
class LinkDefinitions:
    """Names the body's `[label]: URL` lines, wherever they stand."""

    title = "link definitions"
    path = "body[link definitions]"


@dataclass(frozen=True)
class SourceLine:
    """Names a line, counted from 1, of a revision that cannot be read as a page."""

    number: int

    @property
    def path(self) -> str:
        """Return the line as text, such as `line 8`."""
        return f"line {self.number}"


BodyPart: TypeAlias = Section | Opening | LinkDefinitions
Location: TypeAlias = FieldPath | BodyPart | SourceLine


def title_key(text: str) -> str:
    """Reduce the ways to name a section, such as `§ Lineage` or `body[lineage]`, to one."""
    title = tidy(text.removeprefix("§").lstrip("# ")).lower().replace("license", "licence")
    match FieldPath.parse(title).steps:
        case ("body", ListItem(inner)):
            return inner
    return title
