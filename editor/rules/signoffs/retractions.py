"""The retractions file. It lies outside the pages, so that no revert of a page undoes an entry."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from editor.errors import Unreadable, in_file
from editor.findings import Place
from editor.page.schema import values
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.emit import inline_yaml
from editor.page.yamltext.tree import Node, Scalar, Sequence
from editor.rules.signoffs.digest import Digests, Version
from editor.rules.signoffs.people import People, folded
from editor.rules.signoffs.stamps import Signoffs
from editor.text import decode, did_you_mean, quoted

_HEADER = "# Written by `benchwiki retract`. Deleting an entry publishes what it barred.\n"
_DOCUMENT_END = re.compile(r"^\.\.\.(?!\S)", re.MULTILINE)
_CONFLICT = re.compile(r"^(?:<+|\|+|=+|>+)(?: .*)?\r?$", re.MULTILINE)
_SHAPE = "Write a list of entries, each with page, date, name, reason and digests."
_READERS: dict[str, Callable[[object], Any]] = {
    "page": values.page_id,
    "date": lambda value: values.day(values.required_text(value)),
    "name": values.word,
    "reason": values.word,
    "digests": lambda value: tuple(map(values.word, values.as_list(value))),
}


class Retraction(NamedTuple):
    """Records who pulled a page, when and why, and the sign-offs that are barred."""

    page: str
    date: str
    name: str
    reason: str
    digests: tuple[str, ...]

    def bars(self, signoffs: Signoffs) -> bool:
        """Tell whether any of these sign-offs is listed, or is dated before the retraction."""
        # By date too: a branch that was not merged yet may hold sign-offs that nobody listed.
        return any(
            stamp.digest in self.digests or "" < stamp.date < self.date
            for stamp in signoffs.stamps()
        )


class Retractions:
    """Holds a wiki's retractions, by page."""

    def __init__(self, entries: Iterable[Retraction] = ()) -> None:
        self.entries = tuple(entries)
        self._by_page: dict[str, list[Retraction]] = {}
        for entry in self.entries:
            self._by_page.setdefault(entry.page, []).append(entry)

    def latest(self, page_id: str) -> Retraction | None:
        """Return the page's last retraction, whether or not it still bars anything."""
        return self._by_page[page_id][-1] if page_id in self._by_page else None

    def barring(
        self, page_id: str, signoffs: Signoffs, digests: Digests | None, people: People
    ) -> Retraction | None:
        """Return the last retraction that bars these sign-offs of the page.

        Given the page's digests, it bars them in any digest version, and under any name that
        `people` takes for the researcher's.
        """
        entries = self._by_page.get(page_id, [])
        forms, respelt = [signoffs], set[str]()
        if entries and digests and (researched := researched_meaning(signoffs, digests)):
            forms += signoffs.unamended.bindings(researched)
            day, name = signoffs.research.typed
            respelt = {research_digest(researched, day, each) for each in people.spellings(name)}
        for entry in reversed(entries):
            if any(map(entry.bars, forms)) or respelt.intersection(entry.digests):
                return entry
        return None


def researched_meaning(signoffs: Signoffs, digests: Digests) -> Digests | None:
    """Return the digests of the words that were researched, if the sign-offs fit the page."""
    if not signoffs.research.digest or signoffs.mismatched(digests):
        return None
    return signoffs.amendments[0].before if signoffs.amendments else digests


def research_digest(researched: Digests, day: str, name: str) -> str:
    """Compute the digest by which a retraction knows research, with its name folded."""
    return Version.V2.of_parts("retracted-research", researched.v2, day, folded(name))


def read_retractions(data: bytes, path: str) -> list[Retraction]:
    """Read the retractions file, or raise `Unreadable` at its first fault."""
    text = decode(data, path)
    with in_file(path, rule="retractions"):
        if marker := _CONFLICT.search(text):
            fix = "Keep the entries of both sides, and delete only the marker lines."
            raise yamlparser.error_at(text, marker.start(), "a merge conflict is not resolved", fix)
        root = yamlparser.parse(text)
        if isinstance(root, Scalar) and root.is_null:
            return []
        if not isinstance(root, Sequence):
            raise yamlparser.error_at(text, root.start, "this is not a list", _SHAPE)
        return [_entry(item, text) for item in root.items]


def _entry(node: Node, text: str) -> Retraction:
    data = yamltree.as_data(node)
    if not isinstance(data, dict) or not data.get("page"):
        raise yamlparser.error_at(text, node.start, "this entry names no page", _SHAPE)
    if repeated := getattr(node, "repeated", None):
        twice, _ = repeated[0]
        message = f"{twice.text} is written twice"
        raise yamlparser.error_at(text, twice.start, message, "Start each entry with `- page:`.")
    for key in data.keys() - Retraction._fields:
        fix = did_you_mean(key, Retraction._fields, _SHAPE)
        offset = yamltree.offset_of(node, (key,), key=True)
        raise yamlparser.error_at(text, offset, f"an entry has no key {quoted(key)}", fix)
    typed = {}
    for key, read in _READERS.items():
        try:
            typed[key] = read(data.get(key))
        except Unreadable as error:
            offset = yamltree.offset_of(node, (key,))
            raise yamlparser.error_at(text, offset, f"{key} {error.message}", error.fix) from None
    return Retraction(**typed)


def with_entry(data: bytes | None, entry: Retraction) -> bytes:
    """Return the file with one more entry, in its own style. What it held stays as it was."""
    text = data.decode() if data else _HEADER
    newline = "\r\n" if "\r\n" in text else "\n"
    fields = entry._asdict() | {"digests": list(entry.digests)}
    bom = "\ufeff" if text.startswith("\ufeff") else ""
    text = text.removeprefix(bom)
    root = yamlparser.parse(text)
    if isinstance(root, Sequence) and root.flow and root.items:
        end = root.items[-1].end
        return f"{bom}{text[:end]}, {inline_yaml(fields)}{text[end:]}".encode()
    indent = ""
    if isinstance(root, Sequence) and not root.flow:
        indent = " " * (Place.at(text, root.start).column - 1)
    else:
        text = text[: root.start] + text[root.end :]
    # On one line, so that Git's line merge can never part an entry or mix two.
    line = f"{indent}- {inline_yaml(fields)}{newline}"
    end = marker.start() if (marker := _DOCUMENT_END.search(text)) else len(text)
    return (bom + text[:end].rstrip("\r\n") + newline + line + text[end:]).encode()
