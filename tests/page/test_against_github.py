"""Texts that cmarkgfm, GitHub's renderer, shows differently have different meanings.

DIFFERENTIAL_TEXTS sets how many texts are generated, and DIFFERENTIAL_SEED which.
"""

import os
import random
import re
from html.parser import HTMLParser

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options

from editor.page.markdown import parse_body
from editor.page.meaning import meaning_of
from editor.page.schema.schema import STANDARD

PHRASES = (
    "word", "two words", "1319", "5~10", "~one~", "~~two~~", "*em*", "_em_", "**strong**",
    "`code`", "` a b`", "[text](/url)", '[text](/url "title")', "![alt](/img)", "[ref]", "[^a]",
    "https://example.org/__init__", "<https://example.org/a>", "www.example.org/a_b", "(aside)",
    "role@example.org", "$x_1$", "$5", "&amp;", "<b>tag</b>", "end.", "a\nb", "a  \nb",
)  # fmt: skip
BLOCKS = (
    "{}", "{} {}", "{} {} {}", "## {}", "- {}\n- {}", "1. {}\n2. {}", "- [ ] {}\n- [x] {}",
    "- {}\n  - {}", "> {}", "> [!NOTE]\n> {}", "| {} | b |\n|---|:-:|\n| 1 | {} |", "```\n{}\n```",
    "[ref]: /one", "> [ref]: /two", "{} [^a]\n\n[^a]: {}", "[^a]: {}\n\n    {}", "***",
    "[ref]: /one\n\n    {}", "[ref]: /one\n\n2. {}", "[ref]: /one\n[b]: /two\n{}",
    "<div>\n{}\n</div>",
)  # fmt: skip
MARKS = (*"\\\\\\   \n\n*_~`[]()<>|-#!^:.$&x1", "  ", "\n\n", "**", "~~", "&nbsp;")
BLOCK_TAGS = re.compile(
    r"p|li|[ou]l|h\d|blockquote|t[dhr]|table|t(head|body)|pre|hr|br|section|input"
)
# Malformed markup that the two parsers are known to read differently. The manual lists it.
SLIPS = re.compile(
    r"\[\\\^|\[\^[^\]]*[\\\n]"  # a backslash or a line end in what could be a footnote's mark
    r'|\\"\s*\)|\n\(.*\\\)'  # a link's title that ends in a backslash
    r"|\](?::|\\?\()\s*\S*\((?!\S*\))"  # a URL with an unclosed parenthesis
    r"|\]:.*\n(?:.+\n)*.*\|.*\n[ |:]*-"  # a table with no blank line between it and a definition
    r"|\[ \] .*\[x\]"  # GitHub ticks an empty box if `[x]` follows anywhere on its line
    r"|-[|: ]*\n[|: ]*-[-|: ]*\n"  # a table's rule of dashes, broken over two lines
    r"|`[^`\n]*\n +[^`\n]*`"  # inline code that may be wrapped onto an outdented line
    r"|\](?::|\()\s*(?:&nbsp;|[^\s)]*&nbsp;[\s)])"  # a no-break space at an end of a URL
)


class Shown(HTMLParser):
    """What a browser shows of some HTML: each character with its styles, and every other tag.

    Wrapping is left out, as are the gaps between list items and between lists of bullets.
    """

    def __init__(self, html):
        super().__init__()
        self.parts, self.open = [], []
        html = html.replace("<p>[!NOTE]<br />", "<p>[!NOTE]")  # GitHub draws alerts afterwards
        self.feed(re.sub(r"</ul>\s*<ul>", "", html))
        self.close()
        text = re.sub(r"[ ¶]*¶[ ¶]*", "¶", re.sub(" +", " ", "".join(self.parts)))
        self.text = text.strip(" ¶")

    def handle_starttag(self, tag, attributes):
        if tag in ("em", "strong", "del", "code"):
            self.open.append(tag)
        else:
            # A footnote's label shows only in addresses inside the page.
            kept = [(k, str(v).split()) for k, v in attributes if "fn" not in str(v)]
            self.add_tag(tag, f"<{tag} {kept}>")

    def handle_endtag(self, tag):
        if tag in self.open:
            self.open.remove(tag)
        else:
            self.add_tag(tag, f"</{tag}>")

    def add_tag(self, tag, text):
        edge = "¶" if BLOCK_TAGS.fullmatch(tag) else ""
        self.parts.append(edge if tag == "p" else edge + text + edge)

    def handle_data(self, data):
        styles = "".join(sorted({tag[0] for tag in self.open}))
        for character in data:
            is_gap = character in " \n\t" and "code" not in self.open
            self.parts.append(" " if is_gap else f"{styles}{ord(character)},")


def shown(text):
    options = Options.CMARK_OPT_FOOTNOTES | Options.CMARK_OPT_UNSAFE
    return Shown(cmarkgfm.github_flavored_markdown_to_html(text, options)).text


def meaning(text):
    return meaning_of({}, parse_body(text), STANDARD).canonical()


def generated(rng):
    blocks = rng.choices(BLOCKS, k=rng.randint(1, 3))
    return "\n\n".join(block.format(*rng.choices(PHRASES, k=3)) for block in blocks)


def mutated(text, rng):
    at = rng.randrange(len(text) + 1)
    match rng.randrange(6):
        case 0:
            return text[:at] + text[at + 1 :]
        case 1:
            return text[:at] + rng.choice(MARKS) + text[at + 1 :]
        case 2:
            return text[:at] + re.sub(r"[^\w\s]|_", r"\\\g<0>", text[at:], count=rng.randint(1, 4))
        case 3:
            return "\n\n".join(rng.sample(blocks := text.split("\n\n"), len(blocks)))
    return text[:at] + rng.choice(MARKS) + text[at:]


def collisions(count, seed):
    """Yield the pairs, among the variants of each text, that only GitHub tells apart."""
    rng = random.Random(seed)
    for _ in range(count // 20):
        variants = [generated(rng)]
        while len(variants) < 20:
            variants.append(mutated(rng.choice(variants[:3]), rng))
        first = {}
        for text in (variant + "\n" for variant in variants if not SLIPS.search(variant)):
            twin = first.setdefault(meaning(text), text)
            if twin != text and shown(twin) != shown(text):
                yield twin, text


@pytest.mark.long
def test_what_github_shows_differently_has_another_meaning():
    count = int(os.environ.get("DIFFERENTIAL_TEXTS", "4000"))
    assert list(collisions(count, int(os.environ.get("DIFFERENTIAL_SEED", "1")))) == []


def test_the_judge_sees_styles_and_overlooks_wrapping():
    assert shown("a *b*\nc") == shown("a  _b_ c") != shown("a b c")
    assert shown("` a`") != shown("`a`")
    assert shown("a  \nb") != shown("a\nb")
