"""Reads Markdown as the HTML that it renders to, and its front matter as data."""

import re

from markdown_it import MarkdownIt

from editor.sources.readers.data import add_data, parse_yaml
from editor.sources.readers.fields import stated_by_card
from editor.sources.readers.html import read_fragment
from editor.sources.readers.outline import Outline

_RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)


def read_markdown(outline: Outline, text: str) -> None:
    """Read a README or a dataset card."""
    text = outline.beginning(text)
    front = _FRONT_MATTER.match(text)
    if front and isinstance(data := parse_yaml(front[1]), dict):
        text = text[front.end() :]
        add_data(outline, data, stated_by_card(data, text))
    read_fragment(outline, _RENDERER.render(text))
