"""Reading and replacing one `##` section of a page from a program."""

import re
from collections.abc import Collection
from typing import NamedTuple

from editor.errors import Code, Refused, UsageError
from editor.page.changes.location import title_key
from editor.page.limits import OverLimit
from editor.page.markdown import parse_body
from editor.page.nodes import Keyed, Node, key_of
from editor.page.prose import section_title
from editor.page.reader import Page, read_page
from editor.page.sections import STANDARD_SECTIONS
from editor.rules.summary import summarize
from editor.text import did_you_mean, listed, quoted
from editor.wiki.arguments import job
from editor.wiki.expectation import require_unchanged
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_LINE_END = re.compile(r"\r\n?")
_BLANK_LINES_AROUND = re.compile(r"\A(?:[ \t]*\n)+|\s+\Z")
_SURROGATE = re.compile("[\ud800-\udfff]")


class SectionText(NamedTuple):
    """The Markdown below one heading, with a line feed between its lines."""

    id: str
    title: str
    text: str
    digest: str | None  # of the whole page, for the next change to expect


@job
def read_section(wiki: Wiki, page: str, title: str) -> SectionText:
    """Return a section's text without its heading. A missing standard section is empty."""
    read = _page(wiki.working(), page)
    return _section(read, _title(read, title))


@job
def replace_section(
    wiki: Wiki, page: str, title: str, text: str, *, expect: Collection[str] = ()
) -> SectionText:
    """Replace the text below a heading, and change no other byte. Nothing is committed.

    A missing standard section is added in its place. `expect` holds the digest that was read.
    """
    with transaction(wiki) as tx:
        old = _page(tx.working(), page)
        require_unchanged(summarize(old), expect)
        title = _title(old, title)
        text, before = _confined(text, title), _section(old, title)
        if title in _titles(old) and text == before.text:
            return before
        data = _rewritten(old, title, text).encode()
        new = read_page(data, old.path, old.schema)
        _require_rest_unchanged(old, new, title)
        tx.write([Edit(old.path, old.document.text.encode(), data)])
    return _section(new, title)


def _page(view: View, name: str) -> Page:
    (page_id,) = view.resolve([name])
    return view.page(page_id)


def _titles(page: Page) -> list[str]:
    return [title for title, _ in page.sections]


def _title(page: Page, typed: str) -> str:
    """Return the title that was meant, as the page or else the standard spells it."""
    key, known = title_key(typed), [*_titles(page), *STANDARD_SECTIONS]
    found = [title for title in _titles(page) if title_key(title) == key]
    if len(found) > 1:
        message = f"{page.path} has {len(found)} sections called {quoted(found[0])}"
        raise Refused(message, "Join or rename them in the file first.")
    if title := next((title for title in known if title_key(title) == key), None):
        return title
    fix = did_you_mean(typed, known, f"Give one of: {listed(list(dict.fromkeys(known)), 20)}.")
    message = f"{page.path} has no section {quoted(typed)}"
    raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)


def _span(page: Page, lines: list[str], title: str) -> tuple[int, int]:
    """Return the lines that a section's text takes, without the blank ones around it."""
    index = _titles(page).index(title)
    start = page.sections[index][1][0].end
    end = next((blocks[0].start for _, blocks in page.sections[index + 1 :]), len(lines))
    filled = [number for number in range(start, end) if lines[number].strip()]
    return (filled[0], filled[-1] + 1) if filled else (start, start)


def _section(page: Page, title: str) -> SectionText:
    lines, summary = _LINE.findall(page.document.clean_body), summarize(page)
    start, end = _span(page, lines, title) if title in _titles(page) else (0, 0)
    return SectionText(summary.id, title, "".join(lines[start:end]).rstrip(), summary.digest)


def _confined(typed: str, title: str) -> str:
    """Return the text without its own heading, or refuse one that would reach beyond it."""
    if _SURROGATE.search(typed):
        message, fix = "the text is not valid Unicode", "Read it as UTF-8."
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    text = _BLANK_LINES_AROUND.sub("", _LINE_END.sub("\n", typed))
    try:
        *blocks, last = parse_body(f"{text}\n\n## Next\n")
    except OverLimit as error:
        raise Refused(f"line {error.line_index + 1} of the text: {error}", error.fix) from None
    if section_title(last.node) is None:
        message = f"what line {last.start + 1} of the text opens would swallow the next sections"
        raise Refused(message, "Close the code fence, comment or HTML element.")
    own = 0
    for block in blocks:
        if (heading := section_title(block.node)) is None:
            continue
        if block.start or title_key(heading) != title_key(title):
            message = f"line {block.start + 1} of the text starts a section {quoted(heading)}"
            raise Refused(message, "Use ### for a subheading, and replace each section by itself.")
        own = block.end
    return _BLANK_LINES_AROUND.sub("", "\n".join(text.split("\n")[own:]))


def _rewritten(page: Page, title: str, text: str) -> str:
    document, lines = page.document, _LINE.findall(page.document.body)
    if title in _titles(page):
        start, end = _span(page, lines, title)
    else:
        later = STANDARD_SECTIONS[STANDARD_SECTIONS.index(title) + 1 :]
        following = (blocks[0].start for each, blocks in page.sections if each in later)
        start = end = next(following, len(lines))
        text = f"## {title}\n\n{text}".rstrip()
    above = document._replace(body="".join(lines[:start])).text
    new = f"{text}\n" if text else ""
    if new and start == end and start and lines[start - 1].strip():
        new = f"\n{new}"
    if new and not above.endswith(("\n", "\r")):
        new = f"\n{new}"
    if new and end < len(lines) and lines[end].strip():
        new += "\n"
    return above + new.replace("\n", document.newline) + "".join(lines[end:])


def _require_rest_unchanged(old: Page, new: Page, title: str) -> None:
    if title not in _titles(new):
        message = f"{old.path} ends in a code fence or HTML that would swallow {quoted(title)}"
        raise Refused(message, "Close it first, by replacing the last section.")
    before, after = _outside(old, title), _outside(new, title)
    # A new definition may give another section the link that it was waiting for.
    if before != after and not _labels(old) < _labels(new):
        raise Refused(
            f"this text for {quoted(title)} would change what another section says",
            "Keep the link and footnote definitions that other sections use, and repeat none.",
        )


def _outside(page: Page, title: str) -> list[Node]:
    inside = {block.start for each, blocks in page.sections if each == title for block in blocks}
    return [block.node for block in page.blocks if block.start not in inside]


def _labels(page: Page) -> set[tuple[bool, str]]:
    return {key_of(block.node) for block in page.blocks if isinstance(block.node, Keyed)}
