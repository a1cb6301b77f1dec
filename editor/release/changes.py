"""Says what changed between two editions, in the form that a release publishes.

`verify` has to give the same bytes years later. So this rests on stored formats alone, a page's
meaning and its statements, and not on the diff, which is free to improve.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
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
    former = _former_ids(new)
    for was in old.pages:
        if (now := former.get(was)) and now not in old.pages:
            yield now, was


def changes_since(
    old: Edition | None, new: Edition, retracted: list[Json], returned: dict[str, Content]
) -> Json:
    """Return the pages that were added, corrected, retracted and otherwise withdrawn.

    `returned` holds what readers last had of the pages that `old` left out.
    """
    before = old.pages if old else {}
    renamed, barred = dict(renames(old, new) if old else ()), {each["id"] for each in retracted}
    old_ids = {name: name for name in before.keys() - renamed.values()} | renamed
    # Retracted words are not repeated, so a page that replaces them counts as new.
    kept = {now: before[was].content for now, was in old_ids.items() if was not in barred}
    had = kept | returned
    gone = before.keys() - new.pages.keys()
    return {
        "tag": new.options.tag,
        "since": old and old.options.tag,
        "built_at": new.build.built_at.isoformat(),
        "added": [name for name in new.pages if name not in kept],
        "corrected": [
            {"id": name} | correction
            for name, page in new.pages.items()
            if name in had and (correction := _correction(had[name], page.content))
        ],
        "retracted": retracted,
        "withdrawn": sorted(gone - new.redirects.targets.keys() - barred),
        "vacated": sorted({*gone.difference(dict(new.left_out)), *renamed.values()}),
    }


def of_published_pages(history: list[Json], edition: Edition) -> Iterator[Json]:
    """Yield the changes of all but the latest release, by today's ids.

    A page's past ends where it was retracted, or where its id was still another page's.
    """
    former = _former_ids(edition)
    today = former | {name: name for name in edition.pages}
    for later, changes in pairwise(history):
        for name in later["vacated"]:
            today.pop(name, None)
            today |= {name: former[name]} if name in former else {}
        for each in later["retracted"]:
            today.pop(each["id"], None)
            former.pop(each["id"], None)
        corrected = (each for each in changes["corrected"] if each["id"] in today)
        yield changes | {
            "added": [today[name] for name in changes["added"] if name in today],
            "corrected": [each | {"id": today[each["id"]]} for each in corrected],
        }


def _former_ids(edition: Edition) -> dict[str, str]:
    """Map the ids that pages had to theirs. A duplicate leads to a page too, but was never it."""
    moved = (page for page in edition.pages.values() if page.earlier_ids)
    return {was: page.id for page in moved for was in page.content.fields().get("former_ids", ())}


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
