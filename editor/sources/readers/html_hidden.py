"""Finds the elements of a page that a browser does not show."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

_BY_MARKUP = (
    "[hidden]:not([hidden=until-found]), .sr-only, .visually-hidden, .sortkey, .ltx_phantom,"
    " :is(.d-none, .hidden):not([class*=':'], [class*='d-sm-'], [class*='d-md-'], [class*='d-lg-'])"
)
# A tab or a folded section is a click away, and a hidden page waits only for its script.
_WITHIN_REACH = "html, body, [role=tabpanel], .tab-pane, .tabcontent, .tab-content, .collapse"
_HIDING = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)"
    r"|font-size\s*:\s*0[a-z%]*\s*(?:[;!]|$))",
    re.IGNORECASE,
)
_SHOWING = re.compile(r"(?<![\w-])display\s*:\s*(?!none)[a-z]", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_PLAIN = r"(?:[a-zA-Z][a-zA-Z0-9]*|[.#][a-zA-Z_][\w-]*+)(?:[.#][a-zA-Z_][\w-]*+)*+"
_SELECTOR = re.compile(rf"{_PLAIN}(?:(?: | ?> ?){_PLAIN}){{0,2}}", re.ASCII)
_MOST_RULES = 200


def hidden_elements(tree: LexborHTMLParser) -> list[LexborNode]:
    """List what attributes, well-known classes and the page's own plain style rules hide."""
    rules = [
        rule for sheet in tree.css("style:not([media=print])") for rule in _rules(sheet.text())
    ]
    hiding = [selector for selector, style in rules if _HIDING.search(style)][:_MOST_RULES]
    showing = [s for s, style in rules if _SHOWING.search(style) and re.search("[.#]", s)]
    shown = _ids(tree, showing[:_MOST_RULES]) if hiding else set()
    hidden = (_ids(tree, hiding) - shown) | _ids(tree, [_BY_MARKUP])
    for node in tree.css("[style]"):
        if _HIDING.search(style := node.attributes["style"] or ""):
            hidden.add(node.mem_id)
        elif _SHOWING.search(style):
            hidden.discard(node.mem_id)
    hidden -= _ids(tree, [_WITHIN_REACH]) if hidden else set()
    return [node for node in tree.css("body *") if node.mem_id in hidden] if hidden else []


def _ids(tree: LexborHTMLParser, selectors: list[str]) -> set[int]:
    return {node.mem_id for node in tree.css(", ".join(selectors))} if selectors else set()


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """Yield each plain selector with its declarations, but for those under a rule like `@media`."""
    depth, selectors = 0, ""
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", _COMMENT.sub("", sheet)):
        if brace == "{":
            depth, selectors = depth + 1, "" if depth else text.rpartition(";")[2]
        elif depth:
            names = (" ".join(each.split()) for each in selectors.split(","))
            yield from ((name, text) for name in names if _SELECTOR.fullmatch(name))
            depth, selectors = depth - 1, ""
