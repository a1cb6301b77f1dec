"""Defines the nodes of a body's tree: blocks, and the runs of inline content inside them.

Nodes are named tuples, which are cheap to define, build and hash. Tuples compare by content alone,
so each ends in a `kind` that keeps `Html("x")` unequal to `Tag("x")`. Never pass or read it: tell
nodes apart with `match` or `isinstance`.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias, assert_never


class Style(NamedTuple):
    """Says how the words of a run are set."""

    emphasis: bool = False
    strong: bool = False
    struck: bool = False

    @property
    def marks(self) -> str:
        """Return the Markdown that opens this style. Reversed, it closes the style."""
        return "~~" * self.struck + "*" * self.emphasis + "**" * self.strong


PLAIN = Style()


class Text(NamedTuple):
    """Holds words of one style."""

    text: str
    style: Style = PLAIN
    kind: str = "text"


class CodeSpan(NamedTuple):
    """Holds inline code, with its spaces."""

    code: str
    style: Style = PLAIN
    kind: str = "span"


class Maths(NamedTuple):
    """Holds a formula in TeX. One between `$$` is displayed on a line of its own."""

    tex: str
    is_display: bool = False
    style: Style = PLAIN
    kind: str = "maths"


class FootnoteMark(NamedTuple):
    """Refers to a footnote that the page defines. Its label is case-folded."""

    label: str
    style: Style = PLAIN
    kind: str = "mark"


class LineBreak(NamedTuple):
    """Stands for a hard line break."""

    kind: str = "break"


class Tag(NamedTuple):
    """Holds one inline HTML tag or comment."""

    html: str
    kind: str = "tag"


class Target(NamedTuple):
    """Holds where a link or image points. A reference has only its definition's label."""

    url: str = ""
    title: str = ""
    label: str = ""


class LinkStart(NamedTuple):
    """Opens a link, whose text follows up to the matching `End`."""

    target: Target
    kind: str = "link"


class ImageStart(NamedTuple):
    """Opens an image, whose description follows up to the matching `End`."""

    target: Target
    kind: str = "image"


class End(NamedTuple):
    """Closes the innermost open link or image."""

    kind: str = "end"


Run: TypeAlias = (
    Text | CodeSpan | Maths | FootnoteMark | LineBreak | Tag | LinkStart | ImageStart | End
)
Runs: TypeAlias = tuple[Run, ...]


class Paragraph(NamedTuple):
    """Holds a paragraph, without its soft line breaks."""

    runs: Runs
    kind: str = "paragraph"


class Heading(NamedTuple):
    """Holds a heading. One of level 2 opens a section."""

    level: int
    runs: Runs
    kind: str = "heading"


class Item(NamedTuple):
    """Holds one item of a list. A bullet has no number."""

    number: int | None
    children: tuple["Node", ...]
    is_done: bool | None = None  # None unless it is a task
    restarts: bool = False  # it opens a numbered list right below another
    kind: str = "item"

    @property
    def marker(self) -> str:
        """Return `-` for a bullet, or else the number and a point."""
        return "-" if self.number is None else f"{self.number}."


class Quote(NamedTuple):
    """Holds the blocks of a block quote."""

    children: tuple["Node", ...]
    alert: str = ""  # such as `WARNING`
    kind: str = "quote"


class Code(NamedTuple):
    """Holds fenced or indented code, with its white space."""

    info: str
    text: str
    kind: str = "code"


class Html(NamedTuple):
    """Holds raw HTML or a comment."""

    html: str
    kind: str = "html"


class TableHeader(NamedTuple):
    """Opens a table. An alignment is `left`, `center`, `right` or empty."""

    alignments: tuple[str, ...]
    cells: tuple[Runs, ...]
    kind: str = "header"


class TableRow(NamedTuple):
    """Holds a row of the table whose header stands above it."""

    cells: tuple[Runs, ...]
    kind: str = "row"


class ThematicBreak(NamedTuple):
    """Stands for a horizontal rule."""

    kind: str = "rule"


class Definition(NamedTuple):
    """Holds a `[label]: URL` line. Its label is case-folded."""

    label: str
    url: str
    title: str
    is_shadowed: bool = False  # an earlier definition has this label, and wins
    kind: str = "definition"


class Footnote(NamedTuple):
    """Holds a `[^label]: text` definition. Its label is case-folded, and has no `^`."""

    label: str
    children: tuple["Node", ...]
    is_shadowed: bool = False
    kind: str = "footnote"


# These blocks are found by their label, so their place at the top level is layout.
Keyed: TypeAlias = Definition | Footnote

Node: TypeAlias = (
    Paragraph
    | Heading
    | Item
    | Quote
    | Code
    | Html
    | TableHeader
    | TableRow
    | ThematicBreak
    | Definition
    | Footnote
)


def key_of(node: Keyed) -> tuple[bool, str]:
    """Return what identifies a definition. Sorted by it, links come before footnotes."""
    return isinstance(node, Footnote), node.label


def opens_section(node: Node) -> bool:
    """Tell whether the block is a `##` heading."""
    return isinstance(node, Heading) and node.level == 2


def is_table_part(node: Node) -> bool:
    """Tell whether the block is a table's header or one of its rows."""
    return isinstance(node, TableHeader | TableRow)


def same_kind(one: Node, other: Node) -> bool:
    """Tell whether two blocks are of one type, whatever they hold."""
    return type(one) is type(other)


def descendants(node: Node) -> Iterator[Node | Run]:
    """Yield the block, the blocks inside it, and all of their runs, in reading order."""
    yield node
    match node:
        case Paragraph() | Heading():
            yield from node.runs
        case Item() | Quote() | Footnote():
            for child in node.children:
                yield from descendants(child)
        case TableHeader() | TableRow():
            for cell in node.cells:
                yield from cell


def node_json(node: Node | Run) -> list[object]:
    """Return the JSON value that a digest hashes for the node.

    This is a stored format (docs/reference/digests.md): any change needs a new digest version.
    """
    match node:
        case Text():
            return ["text", node.text, node.style.marks]
        case Paragraph():
            return ["paragraph", _each_json(node.runs)]
        case CodeSpan():
            return ["span", node.code, node.style.marks]
        case Heading():
            return ["heading", node.level, _each_json(node.runs)]
        case Tag():
            return ["tag", node.html]
        case LinkStart():
            return ["link", *_target_json(node.target)]
        case ImageStart():
            return ["image", *_target_json(node.target)]
        case End():
            return ["end"]
        case Item():
            return ["item", node.marker, node.is_done, node.restarts, _each_json(node.children)]
        case Quote():
            return ["quote", node.alert, _each_json(node.children)]
        case Code():
            return ["code", node.info, node.text]
        case Html():
            return ["html", node.html]
        case TableHeader():
            return ["header", node.alignments, list(map(_each_json, node.cells))]
        case TableRow():
            return ["row", list(map(_each_json, node.cells))]
        case ThematicBreak():
            return ["rule"]
        case Definition():
            return ["definition", node.label, node.url, node.title, node.is_shadowed]
        case Footnote():
            return ["footnote", node.label, _each_json(node.children), node.is_shadowed]
        case FootnoteMark():
            return ["mark", node.label, node.style.marks]
        case Maths():
            return ["maths", node.tex, node.is_display, node.style.marks]
        case LineBreak():
            return ["break"]
    assert_never(node)


def _each_json(nodes: tuple[Node | Run, ...]) -> list[object]:
    return list(map(node_json, nodes))


def _target_json(target: Target) -> tuple[str, str]:
    return f"[{target.label}]" if target.label else target.url, target.title
