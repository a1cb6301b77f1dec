"""Says what changed between two editions, in the form that a release publishes.

`verify` has to give the same bytes years later. So this rests on stored formats alone, a page's
meaning and its statements, and not on the diff, which is free to improve.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from editor.claims.statement import statements_of
from editor.page.markdown import parse_body
from editor.page.meaning import Meaning, meaning_of
from editor.page.schema.schema import STANDARD
from editor.release.edition import Content, Edition

Json = dict[str, Any]
_OF_RENAMES = ("id", "former_ids", "merged_ids")


def renames(old: Edition, new: Edition) -> Iterator[tuple[str, str]]:
    """Yield the new and the old id of each page that both editions hold, under different ids."""
    for was in old.pages:
        now = new.redirects.targets.get(was)
        # A duplicate leads to another page too, but was never that page.
        is_new = now and now not in old.pages
        if now and is_new and was in new.pages[now].content.fields().get("former_ids", ()):
            yield now, was


def changes_since(old: Edition | None, new: Edition, retracted: list[Json]) -> Json:
    """Return the pages that were added, corrected, retracted and otherwise withdrawn."""
    before = old.pages if old else {}
    old_ids = {name: name for name in before} | dict(renames(old, new) if old else ())
    kept = {name: before[old_ids[name]].content for name in new.pages if name in old_ids}
    gone = before.keys() - new.pages.keys() - new.redirects.targets.keys()
    return {
        "tag": new.options.tag,
        "since": old and old.options.tag,
        "built_at": new.build.built_at.isoformat(),
        "added": [name for name in new.pages if name not in kept],
        "corrected": [
            {"id": name} | correction
            for name, was in kept.items()
            if (correction := _correction(was, new.pages[name].content))
        ],
        "retracted": retracted,
        "withdrawn": sorted(gone.difference(each["id"] for each in retracted)),
    }


def of_published_pages(changes: Json, edition: Edition) -> Json:
    """Return an earlier release's changes by today's ids, without words that were taken out."""
    leads_to = edition.redirects.targets | {name: name for name in edition.pages}
    corrected = (each for each in changes["corrected"] if each["id"] in leads_to)
    return changes | {
        "added": [name for name in changes["added"] if name in leads_to],
        "corrected": [each | {"id": leads_to[each["id"]]} for each in corrected],
    }


def _correction(old: Content, new: Content) -> Json | None:
    if old == new:
        return None
    was, now = (meaning_of(each.fields(), parse_body(each.body), STANDARD) for each in (old, new))
    changes = [*_in_fields("", _facts(was), _facts(now)), *_in_body(was, now)]
    reasons = [each["reason"] for each in new.amendments if each not in old.amendments]
    return {"changes": changes, "reasons": reasons} if changes else None


def _facts(meaning: Meaning) -> Json:
    """Return the fields, with the sources as addresses, since a new visit corrects nothing."""
    fields = {name: value for name, value in meaning.fields.items() if name not in _OF_RENAMES}
    return fields | {"sources": sorted(each.get("url", "") for each in fields.get("sources", ()))}


def _in_fields(path: str, old: Any, new: Any) -> Iterator[Json]:
    if (
        isinstance(old or {}, dict)
        and isinstance(new or {}, dict)
        and dict in map(type, (old, new))
    ):
        was, now = old or {}, new or {}
        for name in sorted({*was, *now}):
            yield from _in_fields(f"{path}.{name}".removeprefix("."), was.get(name), now.get(name))
    elif old != new:
        yield {"path": path, "old": old, "new": new}


def _in_body(old: Meaning, new: Meaning) -> Iterator[Json]:
    """Yield each section's sentences that went and came. With none, only links or form changed."""
    was, now = (
        Counter(
            (s.path, _with_columns(s.columns, s.parts) or s.text)
            for s in statements_of(each)
            if s.is_in_body
        )
        for each in (old, new)
    )
    gone, come = was - now, now - was
    for path in dict.fromkeys(path for path, _ in (*come, *gone)):
        sides = (" ".join(text for at, text in side if at == path) or None for side in (gone, come))
        yield {"path": path} | dict(zip(("old", "new"), sides, strict=True))
    if was == now and (old.body, old.definitions) != (new.body, new.definitions):
        yield {"path": "body", "old": None, "new": None}


def _with_columns(columns: tuple[str, ...], cells: tuple[str, ...]) -> str:
    return " | ".join(f"{name}: {cell}" for name, cell in zip(columns, cells, strict=False))
