"""Writes values as YAML, for new pages and splices. A user's own text is never dumped."""

import io
import re
from typing import Any

from editor.errors import Unreadable
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext.scalars import typed_as_json

_WIDTH = 96
_UNWRAPPED = 1 << 30
_PLAIN = re.compile(r"[A-Za-z]([\w./+-]| (?=\w))*", re.ASCII)
_MISREAD_UNQUOTED = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})


def block_yaml(data: Any) -> str:
    """Write data in block style, with long text folded unless that would alter white space."""
    folded = _dump(_styled(data, flow=False, fold=True), _WIDTH)
    try:
        if typed_as_json(yamlparser.parse(folded)) == data and "\n..." not in folded:
            return folded
    except Unreadable:
        pass
    return _dump(_styled(data, flow=False, fold=False), _UNWRAPPED)


def inline_yaml(value: Any) -> str:
    """Write a value on one line that is valid in block and flow context alike."""
    # Not left to the emitter, which drops the braces from a one-key mapping in a list.
    if isinstance(value, dict):
        entries = (f"{inline_yaml(key)}: {inline_yaml(item)}" for key, item in value.items())
        return "{" + ", ".join(entries) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline_yaml, value)) + "]"
    if isinstance(value, str) and re.fullmatch(r"[ !#-\[\]-~]*", value):
        # Sign-offs are this simple, and importing the emitter would be a tenth of their time.
        return value if _is_plain(value) else f'"{value}"'
    return _dump(_styled([value], flow=True, fold=False), _UNWRAPPED).strip()[1:-1]


def _is_plain(text: str) -> bool:
    return _PLAIN.fullmatch(text) is not None and text.lower() not in _MISREAD_UNQUOTED


def _styled(value: Any, *, flow: bool, fold: bool) -> Any:
    from ruamel.yaml.comments import CommentedMap, CommentedSeq
    from ruamel.yaml.scalarstring import DoubleQuotedScalarString, FoldedScalarString

    if isinstance(value, str):
        words = value.removesuffix("\n")
        is_prose = words.isprintable() and " " in words and words == " ".join(words.split())
        if fold and is_prose and (len(words) > 72 or words != value):
            return FoldedScalarString(value)
        return value if _is_plain(value) else DoubleQuotedScalarString(value)
    collection: Any
    if isinstance(value, dict):
        collection = CommentedMap(
            (_styled(key, flow=flow, fold=False), _styled(item, flow=flow, fold=fold))
            for key, item in value.items()
        )
    elif isinstance(value, list):
        collection = CommentedSeq(_styled(item, flow=flow, fold=fold) for item in value)
    else:
        return value
    if flow:
        collection.fa.set_flow_style()
    return collection


def _dump(data: Any, width: int) -> str:
    from ruamel.yaml import YAML

    emitter = YAML()
    emitter.width = width
    emitter.indent(mapping=2, sequence=4, offset=2)
    emitter.representer.add_representer(
        type(None), lambda writer, _: writer.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    stream = io.StringIO()
    emitter.dump(data, stream)
    # The emitter leaves a space where it moves a long value, such as a URL, to the next line.
    return re.sub(r'(?m)^( *(?:- )?\w+:) \n +(?=")', r"\1 ", stream.getvalue())
