"""Reads and sets the fields of pages, without disturbing their layout."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from editor.diff.page import meaning_changes
from editor.errors import BenchwikiError, Code, Refused, UsageError
from editor.page.changes.change import Change
from editor.page.reader import Page, read_page, read_sound_page
from editor.page.schema.answers import Answers
from editor.rules.permission import edit_would_bar
from editor.rules.state import Assessment, assess
from editor.rules.summary import Summary, summarize
from editor.text import canonical_json, counted
from editor.wiki.arguments import job
from editor.wiki.expectation import require_unchanged
from editor.wiki.signing import Signer, signer_name
from editor.wiki.transaction import Edit, Transaction, transaction
from editor.wiki.wiki import Wiki

_NUMBERED = re.compile(r"(.+?)[.\[]\d+(?:[.\]]|$)")


class EditedPage(NamedTuple):
    """What an edit changes in one page, and where the page then stands."""

    id: str
    changes: Sequence[Change]
    assessment: Assessment
    bars_review: bool  # Git's user becomes one more writer of someone else's signed page


class Edited(NamedTuple):
    """The outcome of setting fields on some pages."""

    pages: list[EditedPage]
    unchanged: list[str]  # the pages that had these values already
    dry_run: bool
    commit: str | None = None  # only on a branch that is not checked out


class _Revision(NamedTuple):
    """A page with its new values, before it is written."""

    edit: Edit
    summary: Summary
    changes: Sequence[Change]


@job
def read_fields(wiki: Wiki, page: str) -> dict[str, Any]:
    """Return every field as plain data, with its empty value where the page leaves it out."""
    view = wiki.working()
    (page_id,) = view.resolve([page])
    return read_sound_page(view.content(page_id), view.path_of(page_id), view.schema).data


@job
def edit(
    wiki: Wiki,
    pages: Sequence[str],
    values: Mapping[str, object] | Iterable[tuple[str, object]],
    *,
    expect: Collection[str] = (),
    dry_run: bool = False,
) -> Edited:
    """Replace fields, given by dotted name, on all of these pages or on none.

    A list is replaced whole. Nothing is committed.
    """
    pairs = list(values.items() if isinstance(values, Mapping) else values)
    with transaction(wiki) as tx:
        revisions = _revise(tx, pages, pairs, expect)
        changed = [each for each in revisions if each.edit.new != each.edit.old]
        commit = None if dry_run else tx.write(each.edit for each in changed)
        view, person = tx.working(), None
        with suppress(UsageError):  # an edit needs no name
            person = Signer(view, signer_name(tx, None), tx.today)
        context = view.context(tx.today)
        edited = [
            EditedPage(
                page.id,
                changes,
                assess(page, context, warnings=False),
                bool(changes and person and edit_would_bar(page.signoffs, person)),
            )
            for _, page, changes in changed
        ]
    unchanged = [each.summary.id for each in revisions if each.edit.new == each.edit.old]
    return Edited(edited, unchanged, dry_run, commit)


@job
def update_page(
    wiki: Wiki, page: str, values: Mapping[str, object], *, expect: Collection[str] = ()
) -> None:
    """Replace one page's fields as `edit` does, even its `id`, for a caller who moves the file.

    `expect` holds the digest of the page as the caller read it.
    """
    with transaction(wiki) as tx:
        (revision,) = _revise(tx, [page], list(values.items()), expect, keeps_id=False)
        tx.write([revision.edit])


@job
def set_fields(
    wiki: Wiki, page: str, values: Mapping[str, object], *, expect: Collection[str] = ()
) -> str | None:
    """Replace one page's fields as `edit` does, and return its digest for the next `expect`."""
    with transaction(wiki) as tx:
        (revision,) = _revise(tx, [page], list(values.items()), expect)
        tx.write([revision.edit])
    return revision.summary.digest


def _revise(
    tx: Transaction,
    pages: Sequence[str],
    values: Sequence[tuple[str, object]],
    expect: Collection[str],
    *,
    keeps_id: bool = True,
) -> list[_Revision]:
    """Give each page the values, or raise one error that names every page which fails."""
    view = tx.working()
    ids, answers = view.resolve(pages), Answers(tx.today, view.schema)
    for field, value in values:
        answers.add(field, value)
    answers.require_whole_items()
    revisions, failures = [], list[BenchwikiError]()
    for page_id in tx.progress(ids, len(ids), "Editing"):
        if keeps_id and answers.get("id") not in (None, page_id):
            message = f"the id of {page_id} has to stay the name of its file"
            fix = f"Leave out `id`. To change it, someone runs: benchwiki rename {page_id} NEW"
            raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
        try:
            old = view.page(page_id)
            if expect:
                require_unchanged(summarize(old, warnings=False), expect)
            if lost := _lost_items(old, (field for field, _ in values), answers):
                failures.append(lost)
            else:
                revisions.append(_with_values(old, answers))
        except Refused as error:
            failures.append(error)
    if failures and len(ids) == 1:
        raise failures[0]
    if failures:
        message = f"{len(failures):,} of {counted(len(ids), 'page')} cannot be edited, so none was"
        raise Refused(message, "Mend them, or leave them out.", causes=failures)
    return revisions


def _with_values(old: Page, answers: Answers) -> _Revision:
    """Splice the values in. They may mend a page's flaws, but none may be left."""
    splicer = old.splicer()
    for path, value in answers.by_path.items():
        is_known = old.is_written(path) and not old.flaws
        if not is_known or canonical_json(_value_at(old, path)) != canonical_json(value):
            splicer.set(path, value)
    data = old.document._replace(front=splicer.text).text.encode()
    new = read_page(data, old.path, old.schema)
    if new.flaws:  # their places are to be those in the file as it stays
        left = {flaw.field for flaw in new.flaws}
        flaws = [flaw for flaw in old.flaws if flaw.field in left] or new.flaws
        raise Refused(f"{old.path} has errors", findings=flaws)
    changes = meaning_changes(old.meaning, new.meaning)
    edit = Edit(old.path, old.document.text.encode(), data)
    return _Revision(edit, summarize(new, warnings=False), changes)


def _lost_items(page: Page, fields: Iterable[str], answers: Answers) -> UsageError | None:
    """Refuse a name like `sources[0].url`, meant for one item, where it would drop the others."""
    for match in filter(None, map(_NUMBERED.match, fields)):
        name, path = match[1], tuple(match[1].split("."))
        new = answers.get(name)
        if isinstance(new, list) and len(new) < len(_value_at(page, path) or ()):
            place = f"{page.path}:{page.place_of(path).line}"
            message = f"{match.string} would drop the other items of {name} at {place}"
            fix = f"A list is replaced whole: give {name} with all of its items."
            return UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    return None


def _value_at(page: Page, path: Iterable[str]) -> Any:
    value: Any = page.data
    for step in path:
        value = value.get(step)  # an optional field is there only if it is written
    return value
