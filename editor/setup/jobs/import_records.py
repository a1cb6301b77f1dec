"""Turns published records into pages again, and binds the sign-offs that they carry."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from editor.errors import Code, Refused
from editor.findings import Finding
from editor.page.reader import read_page
from editor.page.record import MAX_RECORD_BYTES, Record, read_record
from editor.page.schema.freshness import AmendmentEntry, Stamp
from editor.page.schema.values import is_page_id
from editor.rules.copies import ApprovedCopy, plain_text
from editor.rules.signoffs.digest import Digests, Version
from editor.rules.signoffs.stamps import Amendment, Signoffs
from editor.rules.signoffs.writing import with_signoffs
from editor.rules.summary import summarize_file
from editor.store.files import read_file
from editor.text import counted
from editor.wiki.arguments import job
from editor.wiki.copy_edits import copy_edit
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


class ImportedPage(NamedTuple):
    """A page that was made from a record."""

    id: str
    path: str
    signoffs: Signoffs
    was_there: bool  # the very same file, from an earlier import


@job
def import_records(wiki: Wiki, records: Sequence[str | os.PathLike[str]]) -> list[ImportedPage]:
    """Write a page for each record, all or none. Nothing is overwritten or committed."""
    with transaction(wiki) as tx:
        view = tx.working()
        view.policy.refuse_if_signed("import")
        pages: dict[str, tuple[ImportedPage, Edit]] = {}
        refusals = []
        for record in tx.progress(records, len(records), "Importing"):
            try:
                data = read_file(tx.start / record, MAX_RECORD_BYTES)
                page, edit = _convert(view, data, Path(record).as_posix())
                if pages.setdefault(page.id, (page, edit)) != (page, edit):
                    raise Refused(f"{record} is a second record of {page.id}", "Give one of them.")
            except Refused as error:
                refusals.append(error)
        if refusals and len(records) == 1:
            raise refusals[0]
        if refusals:
            message = f"{counted(len(refusals), 'record')} cannot be imported, so none was"
            raise Refused(message, causes=refusals)
        tx.write(edit for each in pages.values() for edit in _with_copy(view, *each))
    return [page for page, _ in pages.values()]


def _with_copy(view: View, page: ImportedPage, edit: Edit) -> list[Edit]:
    """Add the approved copy of a page that is new and reviewed."""
    if page.was_there or not page.signoffs.approval or not edit.new:
        return [edit]
    words = summarize_file(edit.new, page.path, view.schema).digest or ""
    earlier = {review.digest for review in page.signoffs.reviews} - {page.signoffs.approval}
    copy = ApprovedCopy(
        page.signoffs.approval, words, tuple(sorted(earlier)), text=plain_text(edit.new)
    )
    return [edit, copy_edit(view, page.id, copy)]


def _convert(view: View, data: bytes, shown_as: str) -> tuple[ImportedPage, Edit]:
    record = read_record(data, shown_as)
    page_id = record.fields.get("id")
    if not isinstance(page_id, str) or not is_page_id(page_id):
        fix = "Use 2 to 81 of a-z, 0-9 and _, not starting with _."
        finding = record.file.finding(("page", "id"), "page.id is not a page id", fix)
        raise Refused(f"{shown_as} has errors", findings=[finding])
    path = view.path_of(page_id)
    page = read_page(record.as_page(), path, view.schema)
    if page.flaws:
        findings = [record.file.finding(_place(f), f.message, f.fix) for f in page.flaws]
        raise Refused(f"{shown_as} has errors", findings=findings)
    typed = Signoffs.of(page.fields.freshness).unamended
    signoffs = _bound(typed, _amendments(record, shown_as), Digests.of(page))
    new, old = with_signoffs(page, signoffs), view.snapshot.read(path)
    if old not in (None, new):
        fix = f"Compare the two: benchwiki diff --files {path} {shown_as}"
        raise Refused(f"{path} exists, and is never overwritten", fix, code=Code.ALREADY_EXISTS)
    return ImportedPage(page_id, path, signoffs, old is not None), Edit(path, old, new)


def _amendments(record: Record, shown_as: str) -> list[Amendment]:
    entries = record.file.data.get("amendments", [])
    with suppress(ValidationError, TypeError):
        found = [Amendment.of(AmendmentEntry.model_validate(entry)) for entry in entries]
        if all(all(each.as_published().values()) for each in found):
            return found
    fix = "Write a list of entries, each with date, by, reason, reviewed and reviewed_by."
    finding = record.file.finding(("amendments",), "these are not approved amendments", fix)
    raise Refused(f"{shown_as} has errors", findings=[finding])


def _bound(typed: Signoffs, amendments: list[Amendment], digests: Digests) -> Signoffs:
    """Bind a record's sign-offs to its words. It lacks the earlier words, which get stand-ins."""
    earlier = [
        Digests(*(version.of_parts("imported", digests.v2, str(number)) for version in Version))
        for number in range(1, len(amendments) + 1)
    ]
    researched, *later = *earlier, digests
    signoffs = typed.bound_to(researched)
    for each, after in zip(amendments, later, strict=True):
        link = Amendment(Stamp(*each.stamp.typed), each.reason, after.v2)
        link = link if signoffs.amendments else link._replace(before=researched)
        signoffs = signoffs.with_amendment(link).with_amendments_approved(each.review)
    return signoffs


def _place(flaw: Finding) -> tuple[str | int, ...]:
    steps = flaw.field.replace("[", ".").replace("]", "").split(".")
    return "page", *(int(step) if step.isdecimal() else step for step in steps)
