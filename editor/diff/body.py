"""Differences between two bodies, by section and then by block."""

from collections.abc import Iterator, Sequence

from editor.diff.change import Change, ChangeKind
from editor.page.markdown import Node
from editor.page.matching import Matching, opens_section
from editor.page.meaning import Meaning
from editor.page.prose import block_text, section_title

_DEFINITIONS = "body[link definitions]"

# A change, after the new index at which it belongs and the old index from which it came.
_Placed = tuple[tuple[int, int], Change]


def body_changes(old: Meaning, new: Meaning) -> list[Change]:
    definitions = _changes(old.definitions, new.definitions)
    return _changes(old.body, new.body) + [each._replace(path=_DEFINITIONS) for each in definitions]


def _changes(old: Sequence[Node], new: Sequence[Node]) -> list[Change]:
    if old == new:
        return []
    matching = Matching(old, new)
    old_paths, new_paths = _paths(old), _paths(new)
    placed = list(_of_pairs(matching, old_paths, new_paths))
    for j, text in _unpaired(new, matching.to_old):
        placed.append(((j, len(old)), Change(ChangeKind.ADDED, new_paths[j], None, text)))
    removed = dict(_unpaired(old, matching.to_new))
    last_in_place = -1
    for i in range(len(old)):
        if i in removed:
            placed.append(
                ((last_in_place, i), Change(ChangeKind.REMOVED, old_paths[i], removed[i]))
            )
        elif i in matching.to_new and i not in matching.moved_blocks:
            last_in_place = matching.to_new[i]
    return [change for _, change in sorted(placed, key=lambda each: each[0])]


def _paths(nodes: Sequence[Node]) -> list[str]:
    paths, path = [], "body"
    for node in nodes:
        if opens_section(node):
            path = f"body[{section_title(node)}]"
        paths.append(path)
    return paths


def _of_pairs(matching: Matching, old_paths: list[str], new_paths: list[str]) -> Iterator[_Placed]:
    for i, j in matching.to_new.items():
        is_edited = matching.old[i] != matching.new[j]
        if not (is_edited or i in matching.moved_blocks or i in matching.moved_sections):
            continue
        old, new = block_text(matching.old[i]), block_text(matching.new[j])
        # A `##` that became a `###` is still known by its own title.
        is_demoted = opens_section(matching.old[i]) and not opens_section(matching.new[j])
        path = old_paths[i] if is_demoted else new_paths[j]
        if i in matching.moved_sections:
            note = f"to after {_label(new_paths[j - 1])}" if j else "to the top"
            yield (j, -1), Change(ChangeKind.MOVED, path, old, new, note)
        elif i in matching.moved_blocks:
            note = "within the section" if path == old_paths[i] else f"from {_label(old_paths[i])}"
            yield (j, -1), Change(ChangeKind.MOVED, path, old, new, note)
        if is_edited:
            yield (j, -1), Change(ChangeKind.CHANGED, path, old, new)


def _label(path: str) -> str:
    return f"§ {path[5:-1]}" if path != "body" else "the opening"


def _unpaired(nodes: Sequence[Node], paired: dict[int, int]) -> Iterator[tuple[int, str]]:
    """Each block without a partner. A heading takes those below it along, as one change."""
    index = 0
    while index < len(nodes):
        start, index = index, index + 1
        if start in paired:
            continue
        if opens_section(nodes[start]):
            while index < len(nodes) and index not in paired and not opens_section(nodes[index]):
                index += 1
        yield start, "\n".join(map(block_text, nodes[start:index]))
