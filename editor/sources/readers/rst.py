"""Reads reStructuredText as the HTML that it stands for. Nothing is included from elsewhere."""

from html import escape

from docutils import nodes
from docutils.core import publish_doctree

from editor.sources.document import UnreadableSource
from editor.sources.readers.html import read_fragment
from editor.sources.readers.html_body import JUMBLED
from editor.sources.readers.outline import Outline

_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "halt_level": 5,
    "warning_stream": False,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "syntax_highlight": "none",
}
_TAGS = {
    **{name: name for name in ("table", "thead", "tbody")},
    **dict.fromkeys(("literal_block", "doctest_block"), "pre"),
    **dict.fromkeys(("term", "field_name"), "dt"),
    **dict.fromkeys(("definition", "field_body"), "dd"),
    **dict.fromkeys(("superscript", "footnote_reference"), "sup"),
    "row": "tr",
}
_UNSHOWN = (nodes.comment, nodes.substitution_definition, nodes.colspec, nodes.label)


def read_rst(outline: Outline, text: str) -> None:
    """Read a README or a page of a manual."""
    text = outline.beginning(text)
    try:
        html = _html(publish_doctree(text, settings_overrides=_SETTINGS), 0)
    except Exception:  # docutils lets errors of many kinds out
        raise UnreadableSource("it is broken reStructuredText") from None
    read_fragment(outline, html)


def _html(node: nodes.Node, level: int) -> str:
    """Render a node. The writers of docutils would open the files that pictures name."""
    if not isinstance(node, nodes.Element):
        return escape(node.astext())
    if isinstance(node, _UNSHOWN):
        return ""
    if isinstance(node, nodes.system_message):
        return _unparsed(node)
    if isinstance(node, nodes.image):
        return f'<img src="{escape(node["uri"])}" alt="{escape(node.get("alt", ""))}">'
    level += isinstance(node, nodes.section)
    inner = "".join(_html(child, level) for child in node.children)
    if isinstance(node, nodes.entry):
        columns, rows = (node.get(name, 0) + 1 for name in ("morecols", "morerows"))
        return f"<td colspan={columns} rowspan={rows}>{inner}</td>"
    if isinstance(node, nodes.reference):
        return f'<a href="{escape(node.get("refuri", ""))}">{inner}</a>'
    tag = _TAGS.get(node.tagname, "span" if isinstance(node, nodes.Inline) else "div")
    if isinstance(node, nodes.title) and isinstance(node.parent, nodes.section | nodes.table):
        tag = "caption" if isinstance(node.parent, nodes.table) else f"h{min(level, 6)}"
    return inner if isinstance(node, nodes.tgroup) else f"<{tag}>{inner}</{tag}>"


def _unparsed(message: nodes.system_message) -> str:
    """Keep the text of what docutils refused, such as a broken table or a directive of Sphinx."""
    text = "\n".join(each.astext() for each in message.findall(nodes.literal_block))
    is_table = "table" in message.children[0].astext().lower() or "<table" in text
    return f"<p {JUMBLED if is_table else ''}>{escape(text)}</p>"
