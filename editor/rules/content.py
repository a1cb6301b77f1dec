"""Rules that need one page and nothing else. Their findings are cached by the page's content."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import PurePosixPath

from editor.findings import Finding
from editor.page.markdown import Block
from editor.page.nodes import Definition, Heading, Html, Paragraph, Tag, ThematicBreak, descendants
from editor.page.prose import inline_text
from editor.page.reader import Page
from editor.page.schema.schema import Schema
from editor.page.schema.spec import FieldSpec
from editor.page.schema.standard import PageKind
from editor.page.schema.traits import Trait
from editor.page.sections import STANDARD_SECTIONS, clean_title, required_sections
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.tree import Path, Scalar, dotted
from editor.rules.registry import Level, RuleSet
from editor.text import nearest, quoted, tidy

rule: RuleSet[[Page]] = RuleSet()

_GUIDANCE = re.compile(r"<!-- ?(guide|todo)\b", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(-->|$)")
_MARKER = (
    r"(to[ -]?do|tb[acd]|fix ?me|wip|x{3,}|placeholder|coming soon|work in progress"
    r"|to be (added|completed|determined|done|filled in|written))"
)
# Markers and punctuation alone, a note to the writer after a marker, or filler text.
_PLACEHOLDER = re.compile(
    rf"[\W_]*(({_MARKER}[\W_]*)*|{_MARKER}[*_\])]*(:| [-\u2013\u2014] ).*|lorem ipsum.*)",
    re.IGNORECASE | re.DOTALL,
)
_WRITE_INSTEAD = "Write the section in its place."


def once_for_each_section(findings: Iterable[Finding]) -> list[Finding]:
    """Drop the finding on guidance where its section is reported as empty.

    Both rules still judge the page: `ignore` may silence either, and a manifest names both.
    """
    found = list(findings)
    reported = {each.path for each in found if each.rule == "empty-section"}
    return [each for each in found if each.fix != _WRITE_INSTEAD or each.path not in reported]


def at_field(page: Page, path: Path, message: str, fix: str) -> Finding:
    """Return a finding at the place of a field."""
    return Finding.at(page.place_of(path), message, fix, dotted(page.as_written(path)))


def in_body(page: Page, block: Block, message: str, fix: str) -> Finding:
    """Return a finding at the first line of a block."""
    return Finding.at(page.document.place_in_body(block.start), message, fix, "body")


def scores_of(page: Page) -> dict[Path, float]:
    """Return the scores that a page gives, by their fields."""
    scores = {
        ("metric", "random_baseline"): page.fields.metric.random_baseline,
        ("metric", "human_baseline"): page.fields.metric.human_baseline,
        ("saturation", "top_score"): page.fields.saturation.top_score,
    }
    return {path: score for path, score in scores.items() if score is not None}


def _unwritten_sections(page: Page) -> Iterator[tuple[str, list[Block]]]:
    required = required_sections(page.fields.page_kind)
    for title, blocks in page.sections:
        if title in required and not any(map(says_something, blocks)):
            yield title, blocks


@lru_cache(maxsize=1)
def _authored_lists(schema: Schema) -> list[FieldSpec]:
    """List the fields that are lists which people edit, unlike the signed chain of amendments."""
    lists = (spec for spec in schema.by_name.values() if spec.is_list)
    return [spec for spec in lists if spec.path[0] != "freshness"]


def _holds_guidance(block: Block) -> bool:
    html = (node.html for node in descendants(block.node) if isinstance(node, Html | Tag))
    return any(map(_GUIDANCE.search, html))


def says_something(block: Block) -> bool:
    """Tell whether a block is more than a heading, a comment or a rule."""
    if isinstance(block.node, Html):
        return bool(_COMMENT.sub("", block.node.html).strip())
    return not isinstance(block.node, Heading | Definition | ThematicBreak)


@rule("id-mismatch", Level.ERROR)
def id_is_the_file_name(page: Page) -> Iterator[Finding]:
    """A page's id is its file's name."""
    name = PurePosixPath(page.path).stem
    if page.fields.id != name:
        message = f"the id is {quoted(page.fields.id)} but the file is named {quoted(name)}"
        yield at_field(page, ("id",), message, "Change the id or rename the file.")


@rule("subset-family", Level.ERROR)
def subset_names_its_family(page: Page) -> Iterator[Finding]:
    """A subset page names the family it belongs to."""
    if page.fields.page_kind is PageKind.SUBSET and not page.fields.lineage.family:
        fix = "Set lineage.family to the family page's id."
        yield at_field(page, ("lineage", "family"), "a subset page needs a family", fix)


@rule("score-range", Level.ERROR)
def scores_are_on_the_scale(page: Page) -> Iterator[Finding]:
    """No score lies above `metric.max_score` or below `metric.min_score`."""
    metric = page.fields.metric
    for path, score in scores_of(page).items():
        if metric.max_score is not None and score > metric.max_score:
            beyond = f"above metric.max_score ({metric.max_score})"
        elif metric.min_score is not None and score < metric.min_score:
            beyond = f"below metric.min_score ({metric.min_score})"
        else:
            continue
        yield at_field(page, path, f"{dotted(path)} is {score}, {beyond}", "Put both on one scale.")


@rule("missing-field", Level.ONCE_SIGNED)
def essentials_are_filled_in(page: Page) -> Iterator[Finding]:
    """A page has a `summary` and says what it `measures`."""
    if not page.fields.summary.strip():
        yield at_field(
            page, ("summary",), "summary is empty", "Describe the benchmark in a sentence."
        )
    if not page.fields.measures.strip():
        yield at_field(page, ("measures",), "measures is empty", "Say what a good score shows.")


@rule("missing-source", Level.ONCE_SIGNED)
def a_source_is_dated(page: Page) -> Iterator[Finding]:
    """A page has at least one source with a URL and an access date."""
    if not any(source.url and source.accessed for source in page.fields.sources):
        fix = "Add one under sources, with its url and the day it was accessed."
        yield at_field(page, ("sources",), "the page has no dated source", fix)


@rule("missing-section", Level.ONCE_SIGNED)
def sections_are_present(page: Page) -> Iterator[Finding]:
    """A page has the sections of its kind: all eight, or for a subset the first and the last."""
    headings = {title: blocks[0] for title, blocks in page.sections}
    missing = [title for title in required_sections(page.fields.page_kind) if title not in headings]
    if not missing:
        return
    others = {title.lower(): title for title in headings if title not in STANDARD_SECTIONS}
    unspaced = {
        clean_title(text[2:].strip()): block
        for block in page.blocks
        if isinstance(block.node, Paragraph) and (text := inline_text(block.node.runs))[:2] == "##"
    }
    for title in missing:
        block, fix = Block(Paragraph(()), 0, 0), f'Add "## {title}" and write it.'
        if similar := nearest(title, others):
            block = headings[others[similar]]
            fix = f"Add it, or rename {quoted(others[similar])} if that is the same section."
        if title in unspaced:
            block, fix = (
                unspaced[title],
                "Put an ordinary space after the ##, to make it a heading.",
            )
        yield in_body(page, block, f'the section "{title}" is missing', fix)


@rule("empty-section", Level.ONCE_SIGNED)
def sections_say_something(page: Page) -> Iterator[Finding]:
    """Each of those sections holds more than comments."""
    for title, blocks in _unwritten_sections(page):
        how = ", in place of the template's guidance" if any(map(_holds_guidance, blocks)) else ""
        fix = f"Write it{how}. If nothing is known, say so."
        yield in_body(page, blocks[0], f'the section "{title}" is empty', fix)


def placeholders(page: Page) -> Iterator[Finding]:
    """Yield each required section that is only a placeholder, for which signing is refused."""
    lines, required = page.document.clean_body.split("\n"), required_sections(page.fields.page_kind)
    for title, blocks in page.sections:
        said = [" ".join(lines[each.start : each.end]) for each in blocks if says_something(each)]
        if title in required and said and all(map(_PLACEHOLDER.fullmatch, said)):
            message = f'the section "{title}" holds only a placeholder'
            yield in_body(page, blocks[0], message, "Write it. If nothing is known, say so.")


@rule("template-guidance", Level.ONCE_SIGNED)
def guidance_is_removed(page: Page) -> Iterator[Finding]:
    """No `<!-- guide: … -->` or `<!-- TODO … -->` comment is left: comments are published."""
    if "<!--" not in page.document.body:
        return
    unwritten = {b.start for _, blocks in _unwritten_sections(page) for b in blocks}
    for block in page.blocks:
        if _holds_guidance(block):
            fix = _WRITE_INSTEAD if block.start in unwritten else "Delete the comment."
            yield in_body(page, block, "template guidance is left in", fix)


@rule("section-order", Level.WARNING)
def sections_are_in_order(page: Page) -> Iterator[Finding]:
    """The standard sections come in their standard order."""
    latest = 0
    for title, blocks in page.sections:
        if title in STANDARD_SECTIONS:
            if STANDARD_SECTIONS.index(title) < latest:
                fix = f'Move it above "{STANDARD_SECTIONS[latest]}".'
                yield in_body(page, blocks[0], f'the section "{title}" is out of order', fix)
            latest = max(latest, STANDARD_SECTIONS.index(title))


@rule("repeated-item", Level.WARNING)
def items_are_listed_once(page: Page) -> Iterator[Finding]:
    """A list holds each item once. Sources are told apart by URL, and domains by id."""
    for spec in _authored_lists(page.schema):
        if spec.has(Trait.OWN):
            continue  # the wiki's own lists may repeat an item
        holder = page.data[spec.path[0]] if len(spec.path) > 1 else page.data
        seen = set()
        for index, item in enumerate(holder[spec.path[-1]]):
            label = tidy(item[spec.identity] if spec.identity else item)
            if label and label in seen:
                message = f"{spec.name} lists {quoted(label)} twice"
                yield at_field(page, (*spec.path, index), message, "Keep one of the two.")
                break
            seen.add(label)


@rule("comma-in-item", Level.WARNING)
def a_lone_item_is_not_a_list(page: Page) -> Iterator[Finding]:
    """Unquoted text with commas is not written where a list belongs: it reads as one item."""
    for spec in _authored_lists(page.schema):
        node = yamltree.find(page.tree, spec.path)
        if isinstance(node, Scalar) and not node.style and ", " in node.text:
            message = f"{spec.name} reads as the single item {quoted(node.text)}"
            yield at_field(page, spec.path, message, "Write [a, b] for several items, or quote it.")


@rule("hash-cuts-text", Level.WARNING)
def no_text_is_lost_to_a_comment(page: Page) -> Iterator[Finding]:
    """Unquoted text is not followed by ` #word`, which YAML drops as a comment."""
    front = page.document.front
    # The literal comes before the lookbehind so that the search can skip ahead to it.
    cuts = {match.start() for match in re.finditer(r" #(?<=\S #)\S", front)}
    for path, node in yamltree.walk(page.tree) if cuts else ():
        if isinstance(node, Scalar) and not node.style and node.end in cuts:
            fix = "Put the whole text in quotes. If it is a comment, put a space after the #."
            yield at_field(page, path, f"{dotted(path)} ends at the #", fix)
