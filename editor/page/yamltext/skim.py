"""Reads a few keys of a long YAML text without parsing the others."""

import re
from collections.abc import Collection
from contextlib import suppress

from editor.errors import Unreadable
from editor.page.yamltext.parser import parse
from editor.page.yamltext.tree import Mapping, Node

# A value that sets no anchor and ends on its own line, so that nothing else can depend on it.
_VALUE = r"""(?: \w (?: [ -9;-~]++ | :(?=[!-~]) )*+ | '[ -&(-~]*+' | \[\] | \{\} )"""
_LINE = rf"""(?: -[ ] | (?:[ ][ ])++ (?:-[ ])? ) (?: \w++ : (?:[ ]{_VALUE})? | {_VALUE} ) \r?\n"""
_USUAL_LINE = r"""[ ][ ] \w++ : [ ] \w [ -9;-~]*+ \n"""  # a `_LINE` that is found in half the time
_SIMPLE_ENTRY = re.compile(
    rf"""
    ^ (?P<key> \w++ ) :
    (?: [ ] {_VALUE} \r?\n | \r?\n (?: {_USUAL_LINE} | {_LINE} )*+ )
    (?= \w | \Z )
    """,
    re.ASCII | re.MULTILINE | re.VERBOSE,
)


def skim(text: str, keys: Collection[str]) -> Node:
    """Parse these top-level keys of a text that may hold any tag, or raise `Unreadable`.

    Other keys' values are blanked out first if they are simple, so their indentation goes
    unchecked. Offsets stay those of `text`.
    """
    blanked: set[int] = set()

    def blank(entry: re.Match[str]) -> str:
        key = entry["key"]
        if key in keys:
            return entry[0]
        blanked.add(entry.start())
        return f"{key}:".ljust(len(entry[0]) - 1) + "\n"

    with suppress(Unreadable):  # the text as it is written explains an error best
        root = parse(_SIMPLE_ENTRY.sub(blank, text), any_tag=True, only=keys)
        # What looks like a key can be a line between quotes or brackets.
        if isinstance(root, Mapping) and not root.flow and blanked <= set(root.left_out):
            return root
    return parse(text, any_tag=True, only=keys)
