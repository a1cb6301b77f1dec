"""Lists the changes to a page's meaning and sign-offs, and the facts changed without a source."""

from collections.abc import Iterator, Sequence

from editor.diff.body import body_changes
from editor.diff.fields import field_changes
from editor.page.align import common, gaps
from editor.page.changes.change import Change, ChangeKind
from editor.page.changes.location import FieldPath, ListItem, SourceLine, Step
from editor.page.changes.words import numbers_in
from editor.page.meaning import Meaning
from editor.page.schema.freshness import REVIEWED, keys_of
from editor.rules.signoffs.stamps import Role, Signoffs

# These file or describe a page. They are its editors' own words, and need no source.
_EDITORIAL = ("id", "tags", "category", "subcategory", "page_kind", "owner_id")
_IDS = ("former_ids", "merged_ids", "slug_aliases")
_PROSE = ("summary", "measures", "task_format")


def meaning_changes(old: Meaning, new: Meaning) -> list[Change]:
    """List the changes to the fields, then those to the body in reading order.

    The list is empty exactly when the two meanings are equal.
    """
    return field_changes(old.fields, new.fields, old.schema | new.schema) + body_changes(old, new)


def signoff_changes(old: Signoffs, new: Signoffs) -> list[Change]:
    """List the keys under `freshness` whose values differ, and the amendments, from 1."""
    before, after = _by_place(old), _by_place(new)
    return [
        Change.between(FieldPath(("freshness", *place)), before.get(place), after.get(place))
        for place in before | after
        if before.get(place) != after.get(place)
    ]


def line_changes(old: str, new: str) -> list[Change]:
    """Compare two texts line by line, for revisions that cannot be read as pages."""
    lefts, rights = (text.replace("\r\n", "\n").split("\n") for text in (old, new))
    return [
        Change.between(
            SourceLine(right.start + 1),
            "\n".join(lefts[left.start : left.stop]) if left else None,
            "\n".join(rights[right.start : right.stop]) if right else None,
        )
        for left, right in gaps(common(lefts, rights), len(lefts), len(rights))
    ]


def unsourced_facts(changes: Sequence[Change]) -> list[str]:
    """List the paths of the facts that changed, unless a source was added or accessed again."""
    if any(map(_consults_a_source, changes)):
        return []
    return list(dict.fromkeys(_fact_paths(changes)))


def _consults_a_source(change: Change) -> bool:
    match change.field_steps:
        case ("sources", ListItem(), "accessed"):
            return bool((change.new or "") > (change.old or ""))
        case ("sources", ListItem()):
            return change.kind is ChangeKind.ADDED
    return False


def _fact_paths(changes: Sequence[Change]) -> Iterator[str]:
    for change in changes:
        if change.is_in_body or change.path in _PROSE:
            old, new = (set(numbers_in(text or "")) for text in (change.old, change.new))
            if new - old:
                yield change.path
        elif change.path not in _EDITORIAL + _IDS and not change.is_in_source:
            yield change.path


def _by_place(signoffs: Signoffs) -> dict[tuple[Step, ...], object]:
    values: dict[tuple[Step, ...], object] = {
        (key,): signoffs.stamp(role).as_written(role.prefix).get(key)
        for role in Role
        for key in keys_of(role.prefix).values()
    }
    values[("changes_requested",)] = signoffs.sent_back._asdict() if signoffs.is_sent_back else None
    values[("joint_reviews",)] = [half.as_written(REVIEWED) for half in signoffs.halves] or None
    for number, amendment in enumerate(signoffs.amendments, 1):
        values["amendments", ListItem(str(number))] = amendment.as_written()
    return values
