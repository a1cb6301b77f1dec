"""Reads a web page's own text, without its scripts, styles and navigation."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser, LexborNode

from editor.sources.document import UnreadableSource
from editor.sources.readers.html_body import Body
from editor.sources.readers.html_hidden import hidden_elements
from editor.sources.readers.obstacles import detect_obstacle
from editor.sources.readers.outline import Outline

_FURNITURE = (
    "nav, footer:not(:is(article, main, blockquote, figure) *), button:not([aria-expanded]),"
    " select, textarea, dialog, [role=navigation], [role=search], [role=contentinfo],"
    " [role=banner], a[href^='#'][class*=skip], .headerlink, .mw-editsection, sup.reference,"
    " .ltx_page_footer, .ltx_note_mark, .ltx_tag_note, .katex-html"
)
_META_FIELDS = {
    "citation_title": "paper.title",
    "citation_author": "publisher.authors",
    "citation_arxiv_id": "paper.arxiv",
}
_META = re.compile(r"citation_(?!reference)\w+|dc\.\w+|author|description|article:published_time")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_NEVER_NESTED = {
    *("p", "li", "dd", "dt", "td", "th", "tr", "tbody", "thead", "option", "br", "hr", "wbr"),
    *("img", "input", "meta", "link", "col", "source", "area", "path"),
}
_STYLES = {"b", "big", "code", "em", "font", "i", "s", "small", "strike", "strong", "tt", "u"}
_FEW_TAGS = 1_000
_NEW_ELEMENT = 100  # costs about as much as passing this many open ones
_MAX_EFFORT = 60_000_000


def read_html(outline: Outline, text: str) -> None:
    """Read a whole page, or raise `UnreadableSource` if it only stands in front of the content."""
    tree = _parse(text)
    if title := tree.css_first("head title"):
        outline.title = title.text()
    has_script = tree.css_first("script") is not None
    has_password = tree.css_first("input[type=password]") is not None
    has_email = tree.css_first("input:is([type=email], [autocomplete=username])") is not None
    for meta in tree.css("meta[content]"):
        _add_meta(outline, meta)
    # Inner ones go first, so that none is touched after its parent is gone.
    for node in reversed(tree.css(f":is({_FURNITURE})")):
        node.decompose()
    _read_body(outline, tree)
    if reason := detect_obstacle(outline.document(), has_script, has_password, has_email):
        raise UnreadableSource(reason)


def read_fragment(outline: Outline, text: str) -> None:
    """Read HTML that is all content, such as rendered Markdown."""
    _read_body(outline, _parse(text))


def _read_body(outline: Outline, tree: LexborHTMLParser) -> None:
    for node in () if outline.is_literal else reversed(hidden_elements(tree)):
        outline.is_interpreted = True
        # A cell that only keeps its text from view still takes its place in the row.
        if node.tag in ("td", "th") and "visibility" in (node.attributes.get("style") or ""):
            for child in list(node.iter(include_text=True)):
                child.decompose()
        else:
            node.decompose()
    Body(outline).read(tree.body)


def _parse(text: str) -> LexborHTMLParser:
    if text.count("<") > _FEW_TAGS and _parse_cost(text) > _MAX_EFFORT:
        raise UnreadableSource("it is too large or nested too deeply")
    return LexborHTMLParser(text, scripting=True)


def _parse_cost(text: str) -> int:
    """Estimate the parser's work: at each tag it may search all open ones, and copy the styles."""
    unclosed: Counter[str] = Counter()
    effort = weight = 0
    for tag in _TAG.finditer(text):
        if (name := tag[2].lower()) not in _NEVER_NESTED:
            step = -bool(unclosed[name]) if tag[1] else 1
            unclosed[name] += step
            weight += step * (_NEW_ELEMENT if name in _STYLES else 1)
        if (effort := effort + weight + _NEW_ELEMENT) > _MAX_EFFORT:
            break
    return effort


def _add_meta(outline: Outline, meta: LexborNode) -> None:
    name = (meta.attributes.get("name") or meta.attributes.get("property") or "").lower()
    if _META.fullmatch(name):
        outline.value((name,), meta.attributes["content"] or "", _META_FIELDS.get(name, ""))
