"""Infers the types of YAML values that no schema describes, such as a wiki's own fields."""

import json
import math
import re
from typing import Any

from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.tree import Mapping, Node, Scalar, Sequence


def typed_as_json(node: Node, *, keep_spelling: bool = False) -> Any:
    """Return a value as JSON data, in which unquoted numbers and booleans are typed.

    With `keep_spelling`, those that would be written back differently, like 1.10, stay text.
    """
    node = yamltree.resolve(node)
    if isinstance(node, Mapping):
        entries = yamltree.members(node).items()
        return {name: typed_as_json(v, keep_spelling=keep_spelling) for name, (_, v) in entries}
    if isinstance(node, Sequence):
        return [typed_as_json(item, keep_spelling=keep_spelling) for item in node.items]
    value = _typed_scalar(node)
    is_respelled = isinstance(value, int | float) and json.dumps(value) != node.text
    return node.text if keep_spelling and is_respelled else value


def _typed_scalar(node: Scalar) -> Any:
    if not node.style:
        if node.text.lower() in ("true", "false"):
            return node.text.lower() == "true"
        is_number = re.fullmatch(r"-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?([eE][-+]?[0-9]+)?", node.text)
        if is_number and math.isfinite(number := json.loads(node.text)):
            return number
    return yamltree.as_data(node)


def is_empty(value: object) -> bool:
    """Tell whether a value says nothing. Zero and false say something."""
    return not value.strip() if isinstance(value, str) else value in (None, [], {})
