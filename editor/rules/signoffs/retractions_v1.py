"""Reads and merges `retractions.yaml`, which earlier versions wrote, and bars what it barred."""

import re
from collections.abc import Callable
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
    """Records who pulled a page, when and why, and what is barred."""

    page: str
    date: str
    name: str
    reason: str
    digests: tuple[str, ...]  # of its words; without an id, of its sign-offs
    id: str = ""  # an entry of the older file has none


def bars(entry: Retraction, signoffs: Signoffs, digests: Digests | None, people: People) -> bool:
    """Tell whether one of these sign-offs is listed in the entry, or is dated before it.

    Given the page's digests, it bars them in any digest version, and under any name that
    `people` takes for the researcher's.
    """
    forms = [signoffs]
    if digests and (researched := _researched_meaning(signoffs, digests)):
        forms += signoffs.unamended.bindings(researched)
        day, name = signoffs.research.typed
        if any(
            _research_digest(researched, day, each) in entry.digests
            for each in people.spellings(name)
        ):
            return True
    stamps = (stamp for form in forms for stamp in form.stamps())
    return any(stamp.digest in entry.digests or "" < stamp.date < entry.date for stamp in stamps)


def _researched_meaning(signoffs: Signoffs, digests: Digests) -> Digests | None:
    """Return the digests of the words that were researched, if the sign-offs fit the page."""
    if not signoffs.research.digest or signoffs.mismatched(digests):
        return None
    return signoffs.amendments[0].before if signoffs.amendments else digests


def _research_digest(researched: Digests, day: str, name: str) -> str:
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
    for key in data.keys() - _READERS.keys():
        fix = did_you_mean(key, _READERS.keys(), _SHAPE)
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
    fields = {key: getattr(entry, key) for key in _READERS} | {"digests": list(entry.digests)}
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
