"""Reads and edits JSON files that people write, such as evidence, with located errors."""

import json
import re
from contextlib import suppress
from functools import cached_property
from typing import Any

from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.parser import MAX_DEPTH
from editor.page.yamltext.tree import Node, Path
from editor.text import MAX_BYTES, decode, quoted

_BETWEEN_TOKENS = re.compile(r"[\s,:]*")


class JsonFile:
    """Holds a JSON file's data, and makes findings at its places under the name `rule`."""

    def __init__(self, data: bytes, path: str, rule: str, limit: int = MAX_BYTES) -> None:
        self.path, self.rule, self.content = path, rule, data
        self._text = decode(data, path, limit=limit)
        try:
            self.data: Any = json.loads(self._text, object_pairs_hook=self._unique)
            self._check(self.data, ())
        except json.JSONDecodeError as error:
            fix = "JSON needs straight double quotes, and allows no comments or trailing commas."
            place = Place(error.lineno, error.colno)
            raise self._unreadable(place, f"this is not valid JSON: {error.msg}", fix) from None
        except RecursionError:
            raise self._too_deep() from None
        except Unreadable:
            raise
        except ValueError:
            raise self._unreadable(Place(), "a number is too long", "Correct it.") from None

    def finding(self, at: Path, message: str, fix: str) -> Finding:
        """Return an error at the place of the value that `at` leads to."""
        place = Place.at(self._text, yamltree.offset_of(self._tree, at)) if self._tree else Place()
        return Finding.error(self.path, place, self.rule, message, fix, yamltree.dotted(at))

    def with_member(self, key: str, value: object) -> bytes:
        """Return the file with one top-level key set, and every other byte as it was."""
        text, spans = self._text, self._member_spans()
        gap = text[text.index("{") + 1 :]
        gap = gap[: len(gap) - len(gap.lstrip())]  # what stands before each key
        indent = gap.rpartition("\n")[2] if "\n" in gap else None
        written = json.dumps(value, indent=indent, ensure_ascii=False).replace("\n", gap)
        if key in spans:
            start, end = spans[key]
        else:
            start = end = max(end for _, end in spans.values())
            written = f",{gap or ' '}{json.dumps(key)}: {written}"
        mark = self.content.removesuffix(text.encode())  # of byte order, if there is one
        return mark + (text[:start] + written + text[end:]).encode()

    def _member_spans(self) -> dict[str, tuple[int, int]]:
        """Find where the value of each top-level key starts and ends."""
        text, decoder, spans = self._text, json.JSONDecoder(), {}

        def next_token(offset: int) -> int:
            gap = _BETWEEN_TOKENS.match(text, offset)
            return gap.end() if gap else offset

        offset = next_token(text.index("{") + 1)
        while text[offset] != "}":
            key, offset = decoder.raw_decode(text, offset)
            start = next_token(offset)
            spans[key] = start, decoder.raw_decode(text, start)[1]
            offset = next_token(spans[key][1])
        return spans

    @cached_property
    def _tree(self) -> Node | None:
        # JSON is nearly all YAML, whose parser knows where each value stands.
        with suppress(Unreadable):
            return yamlparser.parse(self._text.replace("\t", " "))
        return None

    def _unique(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                nodes = yamltree.walk(self._tree) if self._tree else ()
                repeats = [k.start for _, node in nodes for k, _ in getattr(node, "repeated", ())]
                place = Place.at(self._text, repeats[0]) if repeats else Place()
                raise self._unreadable(place, f"{quoted(key)} is written twice", "Keep one.")
            found[key] = value
        return found

    def _check(self, value: Any, at: Path) -> None:
        if len(at) > MAX_DEPTH:
            raise self._too_deep()
        if isinstance(value, dict):
            for key, item in value.items():
                self._check(key, at)
                self._check(item, (*at, key))
        elif isinstance(value, list):
            for index, item in enumerate(value):
                self._check(item, (*at, index))
        elif isinstance(value, str) and value.encode(errors="replace").decode() != value:
            message = f"{yamltree.dotted(at)} holds half of a surrogate pair"
            raise Unreadable(self.finding(at, message, "Mend or delete that \\u escape."))

    def _too_deep(self) -> Unreadable:
        message = f"the JSON is over the nesting limit of {MAX_DEPTH} levels"
        return Unreadable(Finding.error(self.path, Place(), "limit", message, "Flatten it."))

    def _unreadable(self, place: Place, message: str, fix: str) -> Unreadable:
        return Unreadable(Finding.error(self.path, place, self.rule, message, fix))
