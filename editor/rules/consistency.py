"""Warnings that hold one part of a page against another."""

import re
from collections.abc import Iterable, Iterator

from editor.findings import Finding
from editor.page.licences import licences_in
from editor.page.markdown import Block
from editor.page.nodes import (
    CodeSpan,
    Definition,
    Html,
    ImageStart,
    Paragraph,
    Tag,
    Text,
    descendants,
)
from editor.page.reader import Page
from editor.page.yamltext.tree import dotted
from editor.rules import statements
from editor.rules.content import at_field, in_body, placeholders, says_something, scores_of
from editor.rules.registry import Level, RuleSet
from editor.text import quoted

rule: RuleSet[[Page]] = RuleSet()

_DATASET = "Dataset and licence"
_ARXIV_ID = r"(?<![\d.])(\d\d)(?:0[1-9]|1[0-2])\.\d{4,5}(?!\d)"
_ARXIV_HOSTS = ("arxiv", "ar5iv", "alphaxiv", "huggingface.co/papers")
_YEARS = range(1900, 2100)
_PERCENT = ("%", "percent", "per cent", "percentage")
_PLACEHOLDER = re.compile(
    r"(?i)\W*(?:(?:todo|tbd|tba|tbc|fixme|wip|xxx+|to[- ]do|placeholder|coming soon"
    r"|to be (?:written|done|added|determined|completed|confirmed))(?:\W*|\s*[:(\u2013\u2014-].*)"
    r"|(?-i:TODO|TBD|FIXME)\b.{0,30}|lorem ipsum.*|\.\.\.|…|\?\?+)"
)
_IMAGE_TAG = r"""(?is)<img\b[^<>]*?\ssrc\s*=\s*["']?([^"'\s>]+)"""
_NOT_LOCAL = ("http://", "https://", "//", "data:")


def _prose(blocks: Iterable[Block]) -> str:
    """Return the words that a reader sees, a line for each block."""
    return "\n".join(
        "".join(
            node.text if type(node) is Text else node.code if type(node) is CodeSpan else ""
            for node in descendants(block.node)
        )
        for block in blocks
    )


def _dataset_section(page: Page) -> str:
    return "\n".join(_prose(blocks[1:]) for title, blocks in page.sections if title == _DATASET)


def _passages_on_size(page: Page, size: int) -> Iterator[tuple[str, str]]:
    """Yield the passages in which a count of items is taken for the size, each after its name."""
    yield f'"{_DATASET}"', _dataset_section(page)
    yield "the summary", page.fields.summary
    if (note := page.fields.dataset.size_note)[:1].isdigit():
        yield "dataset.size_note", note
    body = page.document.body
    if f"{size:,}" not in body and statements.names_items(body):  # reading it all is costly
        yield "the text", statements.said_of_the_whole(_prose(page.blocks))


@rule("size-mismatch", Level.WARNING)
def prose_gives_the_same_size(page: Page) -> Iterator[Finding]:
    """Prose that counts the items gives `dataset.size`: exactly, rounded, or in its parts."""
    dataset = page.fields.dataset
    if not (size := dataset.size):
        return
    note = f"{dataset.size_note}\n{dataset.splits}"
    for where, text in _passages_on_size(page, size):
        if not statements.names_items(text) or statements.accounts_for(text, size):
            continue
        if not (counts := statements.sizes_stated(text)):
            continue
        count = max(counts)
        if not (
            statements.accounts_for(note, size) and statements.accounts_for(note, int(count.value))
        ):
            said = quoted(text[count.start : count.end])
            message = f"dataset.size is {size:,}, but {where} says {said}"
            fix = "Correct one. If they count different things, give both in dataset.size_note."
            yield at_field(page, ("dataset", "size"), message, fix)
            return


@rule("licence-mismatch", Level.WARNING)
def prose_gives_the_same_licence(page: Page) -> Iterator[Finding]:
    """A licence that the summary or "Dataset and licence" gives the data is `dataset.license`."""
    written = page.fields.dataset.license
    if not (written and statements.is_about_the_data(written) and (own := licences_in(written))):
        return
    passages = {f'"{_DATASET}"': _dataset_section(page), "the summary": page.fields.summary}
    for where, text in passages.items():
        said = statements.data_licences(text)
        if said and not any(one.agrees_with(other) for one in own for other in said):
            message = f"dataset.license is {quoted(written)}, but {where} says {said[0]}"
            fix = "Correct one. If that licence is of the code or the paper, say so beside it."
            yield at_field(page, ("dataset", "license"), message, fix)
            return


@rule("arxiv-mismatch", Level.WARNING)
def the_paper_has_one_arxiv_id(page: Page) -> Iterator[Finding]:
    """A `paper.url` that holds an arXiv id holds that of `paper.arxiv`."""
    paper = page.fields.paper
    own, linked = re.search(_ARXIV_ID, paper.arxiv), re.search(_ARXIV_ID, paper.url)
    is_other = own and linked and own[0] != linked[0]
    if is_other and linked and any(host in paper.url.lower() for host in _ARXIV_HOSTS):
        message = f"paper.arxiv is {quoted(paper.arxiv)}, but paper.url leads to {linked[0]}"
        yield at_field(page, ("paper", "arxiv"), message, "Open both, and correct the wrong one.")


@rule("impossible-year", Level.WARNING)
def years_are_possible(page: Page) -> Iterator[Finding]:
    """No year is before 1900, and `paper.year` fits the arXiv id and the access dates."""
    fields, fix = page.fields, "Correct the year."
    periods = {
        ("released",): fields.released,
        ("last_updated",): fields.last_updated,
        ("saturation", "as_of"): fields.saturation.as_of,
    }
    for path, period in periods.items():
        if period and int(period[:4]) < _YEARS.start:
            yield at_field(page, path, f"{dotted(path)} is {period}, before {_YEARS.start}", fix)
    if (year := fields.paper.year) is None:
        return
    posted = re.search(_ARXIV_ID, fields.paper.arxiv)
    last_read = max((source.accessed for source in fields.sources), default="")
    if year not in _YEARS:
        reason = "which no paper can have"
    elif posted and year < 2000 + int(posted[1]) - 1:
        reason = f"but its arXiv id is of 20{posted[1]}"
    elif last_read and year > int(last_read[:4]) + 1:
        reason = f"but the sources were last read on {last_read}"
    else:
        return
    yield at_field(page, ("paper", "year"), f"paper.year is {year}, {reason}", fix)


@rule("date-order", Level.WARNING)
def the_release_comes_first(page: Page) -> Iterator[Finding]:
    """Neither `last_updated` nor `saturation.as_of` is before `released`."""
    fields = page.fields
    later = {
        ("last_updated",): fields.last_updated,
        ("saturation", "as_of"): fields.saturation.as_of,
    }
    for path, period in later.items():
        if period and period < fields.released[: len(period)]:
            message = f"{dotted(path)} is {period}, before released ({fields.released})"
            yield at_field(page, path, message, "Correct one of the two dates.")


@rule("percent-range", Level.WARNING)
def percentages_are_on_their_scale(page: Page) -> Iterator[Finding]:
    """Where the unit is % and `metric` gives no limit of its own, scores lie from 0 to 100."""
    metric = page.fields.metric
    if metric.unit.strip().lower() not in _PERCENT:
        return
    for path, score in scores_of(page).items():
        if metric.max_score is None and score > 100:
            beyond, limit = "above 100%", "max_score"
        elif metric.min_score is None and score < 0:
            beyond, limit = "below 0%", "min_score"
        else:
            continue
        fix = f"Correct it, or set metric.{limit} if the scale goes that far."
        yield at_field(page, path, f"{dotted(path)} is {score}, {beyond}", fix)


@rule("placeholder-section", Level.WARNING)
def sections_are_more_than_a_promise(page: Page) -> Iterator[Finding]:
    """No section says only TODO, TBD, "coming soon" or the like."""
    yield from (refused := list(placeholders(page)))
    for title, blocks in page.sections:
        words = ""
        for block in blocks[1:]:
            if type(block.node) is Paragraph or says_something(block):
                words = _prose([block])
                if not _PLACEHOLDER.fullmatch(words):
                    break
        else:
            if words:
                message = f"the section {quoted(title)} says only {quoted(words)}"
                found = in_body(page, blocks[0], message, "Write it. If nothing is known, say so.")
                if all(each.line != found.line for each in refused):
                    yield found


@rule("local-image", Level.WARNING)
def images_are_on_the_web(page: Page) -> Iterator[Finding]:
    """No image is a local file, which a sign-off does not cover and a release does not hold."""
    if "![" not in page.document.body and "<" not in page.document.body:
        return
    nodes = (node for block in page.blocks for node in descendants(block.node))
    defined = {n.label: n.url for n in nodes if isinstance(n, Definition) and not n.is_shadowed}
    for block in page.blocks:
        for url in dict.fromkeys(_image_urls(block, defined)):
            if not url.lower().startswith(_NOT_LOCAL):
                message = f"the image {quoted(url)} is a local file: neither signed nor published"
                fix = "Give its web address, or say in words what it shows."
                yield in_body(page, block, message, fix)


def _image_urls(block: Block, defined: dict[str, str]) -> Iterator[str]:
    for node in descendants(block.node):
        if isinstance(node, ImageStart):
            yield defined.get(node.target.label, node.target.url)
        elif isinstance(node, Html | Tag) and not node.html.startswith("<!--"):
            yield from re.findall(_IMAGE_TAG, node.html)
