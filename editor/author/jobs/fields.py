"""Reading and changing a page's fields from a program, without disturbing its layout."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import reduce
from operator import getitem
from typing import Any

from editor.errors import Code, UsageError
from editor.page.reader import Page, read_sound_page
from editor.page.schema.answers import Answers
from editor.rules.summary import summarize
from editor.wiki.arguments import job
from editor.wiki.expectation import require_unchanged
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

_NUMBERED = re.compile(r"(.+?)[.\[]\d+(?:[.\]]|$)")


@job
def read_fields(wiki: Wiki, page: str) -> dict[str, Any]:
    """Return every field as plain data, with its empty value where the page leaves it out."""
    return _sound_page(wiki.working(), page).data


@job
def update_page(
    wiki: Wiki, page: str, values: Mapping[str, object], *, expect: Collection[str] = ()
) -> None:
    """Replace fields, given by dotted name. A list is replaced whole. Nothing is committed.

    `expect` holds the digest of the page as the caller read it.
    """
    _write_fields(wiki, page, values, expect)


@job
def set_fields(
    wiki: Wiki, page: str, values: Mapping[str, object], *, expect: Collection[str] = ()
) -> str | None:
    """Replace fields as `update_page` does, and return the new digest for the next `expect`.

    This is for a caller who cannot move files, so it refuses an `id` that is not the file's name.
    """
    (page_id,) = wiki.working().resolve([page])
    if values.get("id", page_id) != page_id:
        message = f"the id of {page_id} has to stay the name of its file"
        fix = f"Leave out `id`. To change it, someone runs: benchwiki rename {page_id} NEW"
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    return _write_fields(wiki, page, values, expect)


def _write_fields(
    wiki: Wiki, page: str, values: Mapping[str, object], expect: Collection[str]
) -> str | None:
    with transaction(wiki) as tx:
        view = tx.working()
        old = _sound_page(view, page)
        require_unchanged(summarize(old), expect)
        answers = Answers(tx.today, view.schema)
        for field, value in values.items():
            answers.add(field, value)
        answers.require_whole_items()
        _require_no_item_lost(old, values, answers)
        splicer = old.splicer()
        for path, value in answers.by_path.items():
            splicer.set(path, value)
        new = old.document._replace(front=splicer.text).text.encode()
        written = read_sound_page(new, old.path, view.schema)
        tx.write([Edit(old.path, old.document.text.encode(), new)])
    return summarize(written).digest


def _require_no_item_lost(page: Page, fields: Iterable[str], answers: Answers) -> None:
    """Refuse a name like `sources[0].url`, meant for one item, where it would drop the others."""
    for match in filter(None, map(_NUMBERED.match, fields)):
        name = match[1]
        if isinstance(new := answers.get(name), list):
            old: Any = reduce(getitem, name.split("."), page.data)
            if len(new) < len(old):
                message = f"{match.string} would drop the other items of {name}"
                fix = f"A list is replaced whole: give {name} with all of its items."
                raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)


def _sound_page(view: View, name: str) -> Page:
    (page_id,) = view.resolve([name])
    return read_sound_page(view.content(page_id), view.path_of(page_id), view.schema)
