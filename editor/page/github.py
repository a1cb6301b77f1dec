"""Adds parser rules for GitHub's extensions to CommonMark.

Bare URLs, maths and footnote marks have rules of their own. Those of mdit-py-plugins start and end
them at other places than GitHub does, and a digest has to follow what readers see.
"""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

MARKUP = r"[~$]|(?i:https?://|ftp://)|www\."  # where a rule can start, besides CommonMark's marks
FOOTNOTE = re.compile(r"\[\^([^\]\s]{1,999})\]")
FOOTNOTES = "footnote_labels"  # this key and the next are of the parser's environment
_OPEN_BRACKETS = "open_brackets"

_URL = re.compile(
    r"(?:(?<![A-Za-z])(?i:https?|ftp)://(?=[^\W_])|(?<![^ \t\n*_~(])(?=www\.))"
    r"(?=(?P<host>[\w.-]*))[^ \t\n<]+"
)
_BEFORE_A_LETTER = re.compile(r"\\[A-Za-z]")
_ENTITY_AT_END = re.compile(r"&[A-Za-z]+;\Z")
_MATHS = re.compile(
    r"\$\$(?P<display>[^$`]+)\$\$"
    r"|\$`(?P<quoted>[^`]+)`\$"
    r"|(?<![^\W_])\$(?!\s)(?P<plain>(?:(?!  \n)[^$`])+)(?<![\s\\])\$(?![^\W_])"
)


def may_extend(text: str) -> bool:
    """Tell quickly whether any of the inline extensions can apply to a text."""
    return (
        "://" in text
        or "www." in text
        or "[^" in text
        or text.find("~") != text.rfind("~")
        or text.find("$") != text.rfind("$")
    )


def read_block_extensions(parser: "MarkdownIt") -> None:
    """Make a parser read footnotes where they stand, and the lines below a definition."""
    interrupts = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.before("reference", "footnote", _footnote, {"alt": interrupts})
    parser.block.ruler.at("reference", _link_definition)


def _footnote(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """Run the plugin's rule. On GitHub, a line of one to three spaces ends a footnote."""
    from mdit_py_plugins.footnote.index import footnote_def

    if not (found := footnote_def(state, start, end, True)) or silent:
        return found
    for line in range(start + 1, end):
        indent = state.sCount[line] - state.blkIndent
        is_next = state.src.startswith("[^", state.bMarks[line] + state.tShift[line])
        if indent < 4 and (indent > 0 if state.isEmpty(line) else is_next and _starts(state, line)):
            return footnote_def(state, start, line, False)
    return footnote_def(state, start, end, False)


def _link_definition(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """Run the library's rule, and read the lines below as the rest of a paragraph, like GitHub."""
    from markdown_it.rules_block import lheading, paragraph, reference

    if not (found := reference(state, start, end, silent)) or silent:
        return found
    while (line := state.line) < end and not (state.isEmpty(line) or _starts(state, line)):
        if not reference(state, line, end, False):
            return lheading(state, line, end, False) or paragraph(state, line, end, False)
    return True


def _starts(state: "StateBlock", line: int) -> bool:
    """Tell whether a line starts a block even right below a paragraph."""
    rules = state.md.block.ruler.getRules("paragraph")
    parent, state.parentType = state.parentType, "paragraph"
    starts = any(rule(state, line, state.lineMax, True) for rule in rules)
    state.parentType = parent
    return starts


def blocks_can_differ(text: str, tokens: list["Token"]) -> bool:
    """Tell whether the block extensions can change how a text, parsed without them, is read."""
    ends = {t.map[1] for t in tokens if t.type == "definition" and t.map}
    return bool(FOOTNOTE.search(text)) or any(
        token.level if token.type == "definition" else token.map and token.map[0] in ends
        for token in tokens
    )


def footnote_labels(tokens: list["Token"]) -> set[str]:
    """Return the labels of the footnotes that are defined, case-folded."""
    return {t.meta["label"].casefold() for t in tokens if t.type == "footnote_reference_open"}


def read_inline_extensions(parser: "MarkdownIt") -> None:
    """Make a parser read strikethrough, footnote marks, bare URLs and maths."""
    parser.options["strikethrough_single_tilde"] = True
    parser.enable("strikethrough")
    parser.inline.ruler.before("escape", "lone_backslash", _lone_backslash)
    for rule in (_footnote_mark, _bare_url, _maths, _bracket):
        parser.inline.ruler.push(rule.__name__, rule)


def _lone_backslash(state: "StateInline", silent: bool) -> bool:
    """Take a backslash without the letter after it, which may start a bare URL."""
    if silent or not _BEFORE_A_LETTER.match(state.src, state.pos, state.posMax):
        return False
    state.pending += "\\"
    state.pos += 1
    return True


def _footnote_mark(state: "StateInline", silent: bool) -> bool:
    found = FOOTNOTE.match(state.src, state.pos, state.posMax)
    if silent or not found or found[1].casefold() not in state.env.get(FOOTNOTES, ()):
        return False
    state.push("footnote_mark", "", 0).content = found[1].casefold()
    state.pos = found.end()
    return True


def _bracket(state: "StateInline", silent: bool) -> bool:
    """Count the brackets that are plain text, as GitHub links no bare URL inside them."""
    if not silent and (step := {"[": 1, "]": -1}.get(state.src[state.pos])):
        state.env[_OPEN_BRACKETS] = max(state.env.get(_OPEN_BRACKETS, 0) + step, 0)
    return False


def _bare_url(state: "StateInline", silent: bool) -> bool:
    if silent or state.linkLevel > 0 or state.env.get(_OPEN_BRACKETS):
        return False
    found = _URL.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    text = _without_closing_marks(found[0])
    host = state.src[found.start("host") : min(found.end("host"), state.posMax - 1)]
    if "_" in "".join(host.split(".")[-2:]):
        return False
    url = f"http://{text}" if text.startswith("www") else text
    state.push("link_open", "a", 1).attrs = {"href": state.md.normalizeLink(url)}
    state.push("text", "", 0).content = text
    state.push("link_close", "a", -1)
    state.pos += len(text)
    return True


def _without_closing_marks(url: str) -> str:
    """Cut off the punctuation that belongs to the sentence around a URL."""
    unopened = url.count(")") - url.count("(")
    end = len(url)
    while True:
        last = url[end - 1]
        if last == ";" and (entity := _ENTITY_AT_END.search(url, max(end - 40, 0), end)):
            end = entity.start()
        elif last in "?!.,:;*_~'\"" or (last == ")" and unopened > 0):
            end, unopened = end - 1, unopened - (last == ")")
        else:
            return url[:end]


def _maths(state: "StateInline", silent: bool) -> bool:
    if silent or not (found := _MATHS.match(state.src, state.pos, state.posMax)):
        return False
    token = state.push("maths", "", 0)
    token.content = found["display"] or found["quoted"] or found["plain"]
    token.markup = "$$" if found["display"] else "$"
    state.pos = found.end()
    return True
