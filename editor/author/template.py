"""A page template: a page with blanks, in sandboxed Jinja. Answers reach its YAML as values."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page.document import Document, split
from editor.page.reader import parse_front
from editor.page.schema.answers import FieldPath
from editor.page.schema.schema import Schema
from editor.page.schema.spec import FieldSpec
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.splice import Splicer
from editor.page.yamltext.tree import Scalar
from editor.text import MAX_BYTES, decode, tidy

_PLACEHOLDER = re.compile(r"benchwikivalue(\d+)x")


class Template:
    """Turns answers into the text of a new page."""

    def __init__(self, data: bytes, path: str, schema: Schema) -> None:
        self.path, self._schema = path, schema
        self._document = split(decode(data, path).replace("\r\n", "\n"), path)

    def fill(self, answers: Mapping[FieldPath, Any], today: str, body: str | None = None) -> str:
        """Return the page's text. The template's own values stand wherever there is no answer."""
        context: dict[str, Any] = _blank(self._schema.fields) | {"today": today}
        for path, value in answers.items():
            (context if len(path) == 1 else context[path[0]])[path[-1]] = value
        splicer = self._front(context)
        for path, value in answers.items():
            splicer.set(path, value)
        if body is None:
            first_line = self._document.place_in_body(0).line
            body = self._render(self._document.body, first_line, context, _as_words)
        return Document("---\n", splicer.text, "---\n", body).text

    def _front(self, context: dict[str, Any]) -> Splicer:
        held: list[Any] = []

        def hold(value: Any) -> str:
            _as_words(value)  # an undefined name fails here
            held.append(value)
            return f"benchwikivalue{len(held) - 1}x"

        def in_words(text: str) -> str:
            return _PLACEHOLDER.sub(lambda found: tidy(_as_words(held[int(found[1])])), text)

        front = self._render(
            self._document.front, self._document.place_in_front(0).line, context, hold
        )
        front = front.rstrip("\n") + "\n" if front.strip() else 'id: ""\n'
        tree = parse_front(self._document._replace(front=front), self.path)
        splicer = Splicer(front, "\n", self._schema.members_at)
        values = [
            (path, node.text) for path, node in yamltree.walk(tree) if isinstance(node, Scalar)
        ]
        marked = [(path, text) for path, text in values if _PLACEHOLDER.search(text)]
        for path, _ in marked:
            splicer.set(path, "")
        splicer = Splicer(
            in_words(splicer.text), "\n", self._schema.members_at
        )  # what is left stands in comments
        for path, text in marked:
            whole = _PLACEHOLDER.fullmatch(text)
            value = held[int(whole[1])] if whole else None
            splicer.set(path, value if whole and _is_data(value) else in_words(text))
        return splicer

    def _render(
        self, source: str, first_line: int, context: dict[str, Any], finalize: Callable[[Any], str]
    ) -> str:
        from jinja2 import StrictUndefined, pass_context
        from jinja2.sandbox import ImmutableSandboxedEnvironment

        environment = ImmutableSandboxedEnvironment(
            undefined=StrictUndefined,
            keep_trailing_newline=True,
            trim_blocks=True,
            lstrip_blocks=True,
            finalize=pass_context(lambda _, value: finalize(value)),
        )
        try:
            return environment.from_string(source).render(context)[: MAX_BYTES + 1]
        except Exception as error:  # a template can raise anything that an expression can
            place = Place(first_line + _line_of(error) - 1, 1)
            message = (
                f"the template cannot be filled in: {getattr(error, 'message', None) or error}"
            )
            fix = "Use the page's fields, such as {{ name }} or {{ dataset.size }}, or {{ today }}."
            raise Unreadable(Finding.error(self.path, place, "template", message, fix)) from None


def _blank(specs: dict[str, FieldSpec]) -> dict[str, Any]:
    return {name: _blank(s.members) if s.is_group else s.default for name, s in specs.items()}


def _is_data(value: Any) -> bool:
    if isinstance(value, dict | list):
        return all(map(_is_data, value.values() if isinstance(value, dict) else value))
    return value is None or type(value) in (str, int, float, bool)


def _as_words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_as_words, value))
    return "" if value is None else str(value)


def _line_of(error: Exception) -> int:
    line, trace = getattr(error, "lineno", None) or 1, error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == "<template>":
            line = trace.tb_lineno
        trace = trace.tb_next
    return int(line)
