"""Writes Markdown in which a user's text stays text, on GitHub too."""

import re

from editor.ui.lines import visible

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "&#64;", "\n": "<br>"}
_MARKUP = re.compile(
    r"[&<>@\n\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)"
)
# What GitHub turns into a mention, a link or an emoji even when escaped, unless it is in code.
_ACTIVE = re.compile(r"@\w|#\d|\bGH-\d|:[a-z0-9_+-]+:|://|www\.", re.IGNORECASE)


def escape(text: str) -> str:
    """Return Markdown that shows the text as it is, with no markup, link or mention."""
    words = re.split(r"(\s+)", visible(text))
    return "".join(code(word) if _ACTIVE.search(word) else _inert(word) for word in words)


def code(text: str) -> str:
    """Return Markdown that shows the text as inline code."""
    if re.fullmatch(r"[\w./\[\]-]+( [\w./-]+)*", text, re.ASCII):
        return f"`{text}`"
    return f"<code>{_inert(visible(text))}</code>"


def row(*cells: str) -> str:
    """Return a table's row. The cells have to be escaped already."""
    return f"| {' | '.join(cells)} |"


def heading_row(*cells: str) -> str:
    """Return a table's first row, with the rule below it."""
    return f"{row(*cells)}\n{row(*['---'] * len(cells))}"


def _inert(text: str) -> str:
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), text)
