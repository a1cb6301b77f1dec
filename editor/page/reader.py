"""Reads a file's bytes into a page, for checking, signing, diffing and publishing alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from editor.errors import Refused, Unreadable, in_file
from editor.findings import Finding, Place
from editor.page.document import Document, split
from editor.page.limits import OverLimit
from editor.page.markdown import Block, blocks_of
from editor.page.meaning import Meaning, meaning_of
from editor.page.prose import section_title
from editor.page.schema.schema import STANDARD, Schema
from editor.page.schema.standard import Fields
from editor.page.schema.validation import Positions, as_written, type_fields
from editor.page.syntax import Syntax
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.splice import Splicer
from editor.page.yamltext.tree import Mapping, Path, Scalar
from editor.text import decode

_MARKER = re.compile(r"[\r\n](?P<signs><+|=+|>+)(?: (?P<label>[^\r\n]*))?(?![^\r\n])")
_USUAL_MARKERS = ("<" * 7, ">" * 7)
_GIT_LABELS = ("HEAD", "ours", "Updated upstream")


@dataclass(frozen=True, eq=False)
class FrontMatter:
    """Holds a page that is read no further than its fields, for work that needs no meaning."""

    path: str
    schema: Schema
    document: Document
    tree: Mapping
    fields: Fields
    extras: dict[tuple[str, ...], Any]
    flaws: tuple[Finding, ...]  # the values that they name are absent from `fields`
    positions: Positions = field(default_factory=dict, kw_only=True)

    @cached_property
    def data(self) -> dict[str, Any]:
        """Return every field, the wiki's own included, as plain data."""
        data = self.fields.model_dump(mode="json")
        for path in self.schema.extra_paths:  # it may have the name of an optional field
            (data if len(path) == 1 else data[path[0]]).pop(path[-1], None)
        for path, value in self.extras.items():
            (data if len(path) == 1 else data[path[0]])[path[-1]] = value
        return data

    def as_written(self, path: Path) -> Path:
        """Turn a path into `data` into one into `tree`, whose lists keep empty items."""
        return as_written(path, self.positions)

    def place_of(self, path: Path) -> Place:
        """Return where a field is written, or else the key that would hold it."""
        return self.document.place_in_front(yamltree.offset_of(self.tree, self.as_written(path)))

    def splicer(self) -> Splicer:
        """Return an editor of this front matter, which leaves all other bytes as they are."""
        document = self.document
        tree = self.tree if self.tree.entries else None  # an empty one may only stand in for null
        return Splicer(document.front, document.newline, self.schema.members_at, tree)

    def is_written(self, path: Path) -> bool:
        """Tell whether the page has this key, even with an empty value."""
        return yamltree.find(self.tree, path) is not None


@dataclass(frozen=True, eq=False)
class Page(FrontMatter):
    """Holds a page that is read whole: its fields, and its body as blocks."""

    blocks: tuple[Block, ...]
    syntax: Syntax

    @cached_property
    def meaning(self) -> Meaning:
        return meaning_of(self.data, self.blocks, self.schema)

    @cached_property
    def sections(self) -> list[tuple[str, list[Block]]]:
        """Return each `##` title with its blocks, the heading first."""
        sections: list[tuple[str, list[Block]]] = []
        for block in self.blocks:
            if (title := section_title(block.node)) is not None:
                sections.append((title, []))
            if sections:
                sections[-1][1].append(block)
        return sections


def read_page(data: bytes, path: str, schema: Schema = STANDARD) -> Page:
    """Read a page, with any lesser faults as its `flaws`. Raise `Unreadable` if there is none."""
    front = read_front_matter(data, path, schema)
    document = front.document
    try:
        syntax, blocks = _read_body(document.clean_body)
    except OverLimit as error:
        place = document.place_in_body(error.line_index)
        raise Unreadable(Finding.error(path, place, "limit", str(error), error.fix)) from None
    return Page(**vars(front), blocks=blocks, syntax=syntax)


@lru_cache(maxsize=1)  # two revisions that are read in turn often differ only in a field
def _read_body(text: str) -> tuple[Syntax, tuple[Block, ...]]:
    syntax = Syntax(text)
    return syntax, blocks_of(syntax)


def read_sound_page(data: bytes, path: str, schema: Schema = STANDARD) -> Page:
    """Read a page, and refuse one with flaws: its meaning would not cover the whole file."""
    page = read_page(data, path, schema)
    if page.flaws:
        raise Refused(f"{path} has errors", findings=page.flaws)
    return page


def read_front_matter(data: bytes, path: str, schema: Schema = STANDARD) -> FrontMatter:
    """Read a page as `read_page` does, but leave its body unparsed."""
    text = decode(data, path, "utf-8")  # a BOM stays, so that a splice can put it back
    _refuse_conflict_markers(text, path)
    document = split(text, path)
    tree = parse_front(document, path)
    fields, extras, flaws, positions = type_fields(tree, schema)
    findings = tuple(flaw.placed(path, document.place_in_front(offset)) for offset, flaw in flaws)
    return FrontMatter(path, schema, document, tree, fields, extras, findings, positions=positions)


def parse_front(document: Document, path: str) -> Mapping:
    """Parse a document's front matter, which has to be keys and values."""
    with in_file(path, lines_above=document.lines_above_front):
        if document.front.startswith("\ufeff"):
            # libyaml skips it without counting it, which would shift every position by one.
            message = "this line starts with an invisible byte-order mark"
            raise yamlparser.error_at(document.front, 0, message, "Delete it.")
        tree = yamlparser.parse(document.front)
        if isinstance(tree, Scalar) and tree.is_null:
            return Mapping(0, 0, flow=False)
        if isinstance(tree, Mapping):
            return tree
        fix = "Write each field as `key: value`, with a space after the colon."
        raise yamlparser.error_at(
            document.front, tree.start, "the front matter is not keys and values", fix
        )


def _refuse_conflict_markers(text: str, path: str) -> None:
    if "<" not in text and _USUAL_MARKERS[1] not in text:
        return
    in_code, scanned = False, 0
    lines = "\n" + text  # so that the first line starts as the others do
    for marker in sorted(_conflict_markers(lines), key=re.Match.start):
        # Pages about code-editing benchmarks quote look-alikes, such as `<<<<<<< SEARCH`.
        fences = len(re.findall(r"\n(?:```|~~~)", lines[scanned : marker.start()]))
        in_code, scanned = in_code != bool(fences % 2), marker.start()
        if not in_code or (marker["label"] or "").strip() in _GIT_LABELS:
            place = Place.at(text, marker.start())
            fix = "Keep the right side, and delete the other side and the three marker lines."
            message = "a merge conflict is not resolved"
            raise Unreadable(Finding.error(path, place, "conflict-marker", message, fix))


def _conflict_markers(lines: str) -> Iterator[re.Match[str]]:
    """Yield each marker of the usual size, and the first of a whole set of any other size.

    On its own, a line such as `>>> x` is a quote.
    """
    opened: dict[int, re.Match[str]] = {}
    divided: dict[int, re.Match[str]] = {}
    for marker in _MARKER.finditer(lines):
        signs = marker["signs"]
        size = len(signs)
        if signs in _USUAL_MARKERS:
            yield marker
        elif signs[0] == "<":
            opened[size] = marker
        elif signs[0] == "=" and size in opened:
            divided[size] = opened.pop(size)
        elif signs[0] == ">" and size in divided:
            yield divided.pop(size)
