"""How a thread holds to a field, or to one item of a list by its identity."""

from typing import Any

from editor.errors import Code, UsageError
from editor.page.changes.location import FieldPath
from editor.page.meaning import normal_value
from editor.page.reader import Page
from editor.page.yamltext.tree import Path
from editor.text import did_you_mean, quoted


def require_field(page: Page, field: str) -> None:
    """Refuse a name that is no field, or that picks an item which the page lacks."""
    name, names = FieldPath.parse(field).without_items().path, page.schema.names
    if name not in names:
        inside = [each for each in names if each.endswith(f".{name}")]
        fix = "Give a field such as dataset.size. For words in a section, use --quote."
        fix = did_you_mean(inside[0] if inside else name, names, fix)
        raise UsageError(f"there is no field {quoted(field)}", fix, code=Code.INVALID_ARGUMENT)
    if find_field(page, field) is None:
        fix = "Name a list's item as `benchwiki diff` does, such as sources[URL].title."
        raise UsageError(f"{page.path} has no {quoted(field)}", fix, code=Code.INVALID_ARGUMENT)


def find_field(page: Page, field: str) -> tuple[Path, Any] | None:
    """Return the field's path in `Page.data` and its value, or None if its list item is gone."""
    path: Path = ()
    value: Any = page.data
    for step in FieldPath.parse(field).steps:
        if isinstance(step, str):
            if isinstance(value, list):
                return None
            path, value = (*path, step), value.get(step) if isinstance(value, dict) else None
            continue
        key = spec.identity if (spec := page.schema.spec_at(path)) else None
        items = value if isinstance(value, list) else []
        names = [item.get(key) if isinstance(item, dict) else item for item in items]
        if step.identity not in names:
            return None
        index = names.index(step.identity)
        path, value = (*path, index), items[index]
    return path, value


def value_of(page: Page, field: str) -> Any:
    """Return the field's value in its normal form, or None if it has none."""
    path, value = find_field(page, field) or ((), None)
    normal = normal_value(value, page.schema.spec_at(path))
    return None if normal in (None, "", [], {}) else normal
