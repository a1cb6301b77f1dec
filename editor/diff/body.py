"""Lists the differences between two bodies, by section and then by block."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from editor.page.changes.change import Change, ChangeKind
from editor.page.changes.location import BodyPart, LinkDefinitions, Opening, Section
from editor.page.matching import Matching
from editor.page.meaning import Meaning
from editor.page.nodes import Node, TableHeader, TableRow, opens_section
from editor.page.prose import block_text, cell_text, section_title

# A change with its sort key: the new index at which it belongs, and the old one that it came from.
_Placed = tuple[tuple[int, int], Change]


class _Context(NamedTuple):
    """Holds what the blocks above a block say about its place."""

    part: BodyPart
    row: str  # a table's row as `Model: A | Score: 5`; empty for any other block


def body_changes(old: Meaning, new: Meaning) -> list[Change]:
    """List the changes to the body in reading order, then those to its link definitions."""
    return _changes(old.body, new.body, Opening()) + _changes(
        old.definitions, new.definitions, LinkDefinitions()
    )


def _changes(old: Sequence[Node], new: Sequence[Node], first_part: BodyPart) -> list[Change]:
    if old == new:
        return []
    matching = Matching(old, new)
    was, now = list(_contexts(old, first_part)), list(_contexts(new, first_part))
    placed = list(_edits_and_moves(matching, was, now))
    for j, text in _unpaired(new, matching.to_old):
        change = Change(ChangeKind.ADDED, now[j].part, None, text, new_row=now[j].row)
        placed.append(((j, len(old)), change))
    removed = dict(_unpaired(old, matching.to_new))
    last_in_place = -1
    for i in range(len(old)):
        if i in removed:
            change = Change(ChangeKind.REMOVED, was[i].part, removed[i], old_row=was[i].row)
            placed.append(((last_in_place, i), change))
        elif i in matching.to_new and i not in matching.moved_blocks:
            last_in_place = matching.to_new[i]
    return [change for _, change in sorted(placed, key=lambda each: each[0])]


def _contexts(nodes: Sequence[Node], part: BodyPart) -> Iterator[_Context]:
    """Yield the context of each block, starting in the given part of the body."""
    columns: list[str] = []
    for node in nodes:
        row = ""
        if (title := section_title(node)) is not None:
            part = Section(title)
        elif isinstance(node, TableHeader):
            columns = list(map(cell_text, node.cells))
        elif isinstance(node, TableRow):
            cells = zip_longest(columns, map(cell_text, node.cells), fillvalue="")
            row = " | ".join(f"{name}: {cell}" if name else cell for name, cell in cells)
        yield _Context(part, row)


def _edits_and_moves(
    matching: Matching, was: list[_Context], now: list[_Context]
) -> Iterator[_Placed]:
    for i, j in matching.to_new.items():
        is_edited = matching.old[i] != matching.new[j]
        if not (is_edited or i in matching.moved_blocks or i in matching.moved_sections):
            continue
        old, new = block_text(matching.old[i]), block_text(matching.new[j])
        # A `##` that became a `###` is still known by its own title.
        is_demoted = opens_section(matching.old[i]) and not opens_section(matching.new[j])
        part = was[i].part if is_demoted else now[j].part
        edit = Change(ChangeKind.CHANGED, part, old, new, old_row=was[i].row, new_row=now[j].row)
        if i in matching.moved_sections:
            note = f"to after {_label(now[j - 1].part)}" if j else "to the top"
            yield (j, -1), edit._replace(kind=ChangeKind.MOVED, note=note)
        elif i in matching.moved_blocks:
            note = "within the section" if part == was[i].part else f"from {_label(was[i].part)}"
            yield (j, -1), edit._replace(kind=ChangeKind.MOVED, note=note)
        if is_edited:
            yield (j, -1), edit


def _label(part: BodyPart) -> str:
    return "the opening" if isinstance(part, Opening) else f"§ {part.title}"


def _unpaired(nodes: Sequence[Node], paired: dict[int, int]) -> Iterator[tuple[int, str]]:
    """Yield the index and text of each block without a partner.

    A section's heading takes the unpaired blocks below it along, as one change.
    """
    index = 0
    while index < len(nodes):
        start, index = index, index + 1
        if start in paired:
            continue
        if opens_section(nodes[start]):
            while index < len(nodes) and index not in paired and not opens_section(nodes[index]):
                index += 1
        yield start, "\n".join(map(block_text, nodes[start:index]))
