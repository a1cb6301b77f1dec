"""Parses one block's text into runs, which are hashed as the blocks are."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from editor.page.nodes import (
    PLAIN,
    CodeSpan,
    End,
    FootnoteMark,
    ImageStart,
    LineBreak,
    LinkStart,
    Maths,
    Run,
    Runs,
    Style,
    Tag,
    Target,
    Text,
)
from editor.page.syntax import Syntax
from editor.text import tidy

if TYPE_CHECKING:
    from markdown_it.token import Token

_KEEPS_SPACES = re.compile(r"<(?:pre|code|tt|textarea)\b", re.IGNORECASE)
_INDENT = re.compile(r"\n[ \t]+")
_SPACES = re.compile("  +")
_ADDRESS = re.compile(
    r"(?<![\w.+@-])(?:mailto:)?([\w.+-]++@[\w-]++(?:\.[^\W_][\w-]*+)++)(?<=[A-Za-z])(?!@)", re.ASCII
)


def read_runs(text: str, syntax: Syntax) -> Runs:
    """Return the runs of a block's text, with neighbouring texts of one style joined."""
    # GitHub drops a line's indent even inside a code span, where the library keeps it.
    tokens = syntax.inline(_INDENT.sub("\n", text), extended=True)
    runs: list[Run]
    if tokens is None:
        runs = [Text(_spaced(text))] if text else []
    else:
        runs = list(_joined(_pieces(tokens, {})))
    return tuple(_with_addresses_linked(runs) if "@" in text else runs)


def normal_html(html: str) -> str:
    """Return raw HTML without its wrapping, unless it has an element whose spaces show."""
    return (html if _KEEPS_SPACES.search(html) else _spaced(html)).strip(" \t\n")


def _spaced(text: str) -> str:
    """Put one space for each run of spaces, tabs and line ends. Other kinds of space show."""
    text = unicodedata.normalize("NFC", text).replace("\n", " ").replace("\t", " ")
    return _SPACES.sub(" ", text) if "  " in text else text


def _joined(pieces: Iterator[Run]) -> Iterator[Run]:
    keeps_spaces = False
    words, style = "", PLAIN
    for run in chain(pieces, [None]):
        if words and not (isinstance(run, Text) and run.style == style):
            yield Text(words if keeps_spaces else _spaced(words), style)
            words = ""
        if isinstance(run, Text):
            words, style = words + run.text, run.style
        elif run:
            keeps_spaces |= isinstance(run, Tag) and bool(_KEEPS_SPACES.match(run.html))
            yield run


def _pieces(tokens: list["Token"], depths: dict[str, int], style: Style = PLAIN) -> Iterator[Run]:
    """Yield a run for each token. `depths` counts the open styles, by their HTML tags."""
    for token in tokens:
        match token.type:
            case "text" | "text_special":
                if token.content:
                    yield Text(token.content, style)
            case "softbreak":
                yield Text(" ", style)
            case "hardbreak":
                yield LineBreak()
            case "code_inline":
                yield CodeSpan(token.content, style)
            case "maths":
                yield Maths(tidy(token.content), token.markup == "$$", style)
            case "footnote_mark":
                yield FootnoteMark(token.content, style)
            case "html_inline":
                yield Tag(_spaced(token.content))
            case "link_open":
                yield LinkStart(_target(token, "href"))
            case "link_close":
                yield End()
            case "image":
                yield ImageStart(_target(token, "src"))
                yield from _pieces(token.children or [], depths, style)
                yield End()
            case _:
                depths[token.tag] = depths.get(token.tag, 0) + token.nesting
                style = Style(*(depths.get(tag, 0) > 0 for tag in ("em", "strong", "s")))


def _target(token: "Token", attribute: str) -> Target:
    if label := token.meta.get("label"):
        return Target(label=label.casefold())
    return Target(str(token.attrs[attribute]), tidy(str(token.attrs.get("title", ""))))


def _with_addresses_linked(runs: list[Run]) -> Iterator[Run]:
    """Make a link of each e-mail address outside a link. GitHub does so after parsing, too."""
    open_links = 0
    for run in runs:
        open_links += isinstance(run, LinkStart | ImageStart) - isinstance(run, End)
        if open_links or not isinstance(run, Text):
            yield run
            continue
        done = 0
        for found in _ADDRESS.finditer(run.text):
            if found.start() > done:
                yield Text(run.text[done : found.start()], run.style)
            yield from (LinkStart(Target(f"mailto:{found[1]}")), Text(found[0], run.style), End())
            done = found.end()
        if done < len(run.text):
            yield Text(run.text[done:], run.style)
