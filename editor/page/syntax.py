"""Tokenizes a body for both digest versions, which share the tokens where they can.

What is read without GitHub's extensions is all that digest v1 sees, so it must never change.
"""

import re
import unicodedata
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from editor.page import github
from editor.page.limits import LimitedTokens, require_few_marks
from editor.page.yamltext.parser import MAX_DEPTH

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

# These block rules are tried on every line, and cannot apply to a body that lacks their sign.
_SIGNS = {
    "lheading": re.compile(r"[-=][ \t]*(?:\n|\Z)"),
    "table": re.compile(r"\|"),
    "fence": re.compile("```|~~~"),
    "blockquote": re.compile(">"),
    "html_block": re.compile("<"),
}
# Where an inline rule can start. A soft line break stays in its text, as white space.
_MARKUP = r"[\\`*_\[\]<&!\n](?<![^ ]\n)(?<![^ ] \n)"
_HAS_MARKUP = re.compile(_MARKUP)
_NEEDS_NO_ENCODING = re.compile(r"[\w./:#-]*", re.ASCII)


class Syntax:
    """Holds a body's block tokens, and parses their inline tokens on demand."""

    def __init__(self, body: str, *, extended: bool = False) -> None:
        """Parse the blocks, or raise `OverLimit`."""
        text = body.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
        self._text = unicodedata.normalize("NFC", text)
        self._env: dict[str, Any] = {}
        self._inlines: dict[tuple[str, bool], list[Token] | None] = {}
        self.tokens: list[Token] = LimitedTokens()
        idle = tuple(rule for rule, sign in _SIGNS.items() if not sign.search(self._text))
        parser = _block_parser(idle, extended)
        parser.block.parse(self._text, parser, self._env, self.tokens)
        require_few_marks(self._text, self.tokens)
        if extended:
            self._env[github.FOOTNOTES] = github.footnote_labels(self.tokens)

    @cached_property
    def as_github_reads_it(self) -> "Syntax | None":
        """Return the body as parsed with GitHub's blocks, or None if those cannot differ."""
        can_differ = github.blocks_can_differ(self._text, self.tokens)
        return Syntax(self._text, extended=True) if can_differ else None

    def inline(self, text: str, *, extended: bool = False) -> list["Token"] | None:
        """Parse a block's text, with GitHub's extensions if asked. None means it has no markup."""
        extended = extended and github.may_extend(text)
        if (text, extended) not in self._inlines:
            parser, tokens = _inline_parser(extended), None
            if extended or _HAS_MARKUP.search(text):
                tokens = parser.inline.parse(text, parser, {**self._env}, [])
            self._inlines[text, extended] = tokens
        return self._inlines[text, extended]


def _commonmark() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and warm runs parse nothing

    class Parser(MarkdownIt):
        def normalizeLink(self, url: str) -> str:
            return _clean_url(url)

        def normalizeLinkText(self, link: str) -> str:
            return link

    # The library silently drops whatever lies below maxNesting, so our own limit must come first.
    options = {"inline_definitions": True, "store_labels": True, "maxNesting": 2 * MAX_DEPTH + 8}
    return Parser("commonmark", options)


@cache
def _block_parser(idle_rules: tuple[str, ...], extended: bool) -> "MarkdownIt":
    parser = _commonmark().enable("table")
    parser.block.ruler.at("table", _table_with_surplus_cells, {"alt": ["paragraph", "reference"]})
    if extended:
        github.read_block_extensions(parser)
    return _warm_up(parser.disable(idle_rules))


@cache
def _inline_parser(extended: bool) -> "MarkdownIt":
    parser = _commonmark()
    parser.inline.terminator_re = re.compile(f"{_MARKUP}|{github.MARKUP}" if extended else _MARKUP)
    if extended:
        github.read_inline_extensions(parser)
    return _warm_up(parser)


def _warm_up(parser: "MarkdownIt") -> "MarkdownIt":
    """Fill a parser's lazy tables of rules, so that no other thread can find them half full."""
    for ruler in (parser.block.ruler, parser.inline.ruler, parser.inline.ruler2):
        ruler.getRules("")
    return parser


def _table_with_surplus_cells(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """Run the library's table rule, and keep the cells that it drops from overlong rows."""
    from markdown_it.rules_block import table

    first = len(state.tokens)
    if not table(state, start, end, silent):
        return False
    tokens, state.tokens[first:] = state.tokens[first:], []
    width = sum(token.type == "th_open" for token in tokens)
    line = start
    for token in tokens:
        if token.type == "tr_open" and token.map:
            line = token.map[0]
        elif token.type == "tr_close":
            row = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
            cells = re.split(r"(?<!\\)\|", row.strip().removeprefix("|"))
            for cell in (cells if cells[-1] else cells[:-1])[width:]:
                surplus = state.push("inline", "", 0)
                surplus.content, surplus.children = cell.strip().replace("\\|", "|"), []
        state.tokens.append(token)
    return True


def _clean_url(url: str) -> str:
    """Percent-encode a URL and put its host in punycode, as mdformat does to links."""
    if _NEEDS_NO_ENCODING.fullmatch(url):
        return url
    host = re.match(r"(https?://)([^/?#:@]{1,255})(?![^/?#:@])", url)
    if host and not host[2].isascii():
        # Not the idna codec, which would make one host of straße.de and strasse.de.
        labels = (
            label if label.isascii() else "xn--" + label.encode("punycode").decode()
            for label in host[2].split(".")
        )
        url = host[1] + ".".join(labels) + url[host.end() :]
    url = re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", url.strip())
    return quote(url, safe="%;/?:@&=+$,!*'()#")
