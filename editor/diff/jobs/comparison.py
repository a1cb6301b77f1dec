"""Compares two revisions of a page, and says what the change does to its sign-offs."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple, Self

from editor.diff.page import line_changes, meaning_changes, signoff_changes
from editor.errors import Refused
from editor.findings import Finding
from editor.page.changes.change import Change
from editor.page.meaning import NOTHING, Meaning
from editor.page.reader import Page, read_sound_page
from editor.page.schema.schema import Schema
from editor.rules.context import Context
from editor.rules.signoffs.digest import Digests, Version
from editor.rules.signoffs.stamps import Signoffs, version_of
from editor.rules.standing import Approval
from editor.rules.state import Assessment, State, assess
from editor.rules.steps import Command
from editor.rules.summary import Summary, summarize
from editor.wiki.view import View
from editor.wiki.wiki import today


class PageStatus(StrEnum):
    """Says what happened to a page's file between two revisions."""

    ADDED = auto()
    DELETED = auto()
    RENAMED = auto()
    MODIFIED = auto()


class PageFile(NamedTuple):
    """Holds the unparsed bytes of one revision of a page."""

    id: str
    path: str
    data: bytes


class PageDiff(NamedTuple):
    """Holds all that differs between two revisions of a page."""

    id: str
    status: PageStatus
    changes: Sequence[Change]
    signoff: Sequence[Change] = ()
    carries: Signoffs = Signoffs()  # the new revision's sign-offs
    effect: str = ""
    old_id: str | None = None  # of a renamed page
    unparsed: str = ""  # why the changes are those of lines
    derived: Sequence[Change] = ()  # between two records: disposition, coverage and stamp
    meanings: tuple[Meaning, Meaning] | None = None  # old and new, to show changes in place

    @property
    def is_empty(self) -> bool:
        """Tell whether there is nothing to show."""
        is_in_place = self.status is PageStatus.MODIFIED
        return is_in_place and not (self.changes or self.signoff or self.derived or self.effect)


class Side(NamedTuple):
    """Holds one side of a comparison: what a page or a record says, and who signed it."""

    id: str
    meaning: Meaning
    signoffs: Signoffs


def compare(old: Side | None, new: Side | None) -> PageDiff:
    """Compare two sides that are already read. None stands for a page that is not there."""
    was, now = (side or Side("", NOTHING, Signoffs()) for side in (old, new))
    return _outline(old, new)._replace(
        changes=meaning_changes(was.meaning, now.meaning),
        signoff=signoff_changes(was.signoffs, now.signoffs),
        carries=now.signoffs,
        meanings=(was.meaning, now.meaning),
    )


def compare_files(
    old: PageFile | None, new: PageFile | None, schema: Schema, context: Context | None
) -> PageDiff:
    """Compare two files by meaning, or by lines if one of them has errors.

    Without a context, the effect on sign-offs is left unsaid.
    """
    if old and new and old.data == new.data and old.id == new.id:
        return _outline(old, new)
    try:
        before = _read(old, schema) if old else None
    except Refused as error:
        return _compare_lines(old, new, "old", error.findings[0])
    return _compare_with(before, old, new, schema, context)


def compare_with_approval(view: View, approval: Approval, new: PageFile) -> PageDiff:
    """Compare a file with its page's approved copy."""
    assert approval.page
    old = PageFile(new.id, new.path, view.approvals.with_text(approval).text.encode())
    context = view.context_without_neighbours(today()) if approval.page.digests else None
    return compare_files(old, new, view.schema, context)


def compare_read(view: View, old: Page, was: Summary, new: Page, now: Summary) -> PageDiff:
    """Compare two revisions of a page that are read and summarized already, and have no flaws."""
    before = _ReadPage.of(now.id, old, was.signoffs)._replace(summary=was)
    after = _ReadPage.of(now.id, new, now.signoffs)._replace(summary=now)
    return _compare_read(before, after, view.context_without_neighbours(today()))


class _ReadPage(NamedTuple):
    page: Page
    side: Side
    summary: Summary | None = None  # if it is at hand

    @classmethod
    def of(cls, page_id: str, page: Page, signoffs: Signoffs) -> Self:
        return cls(page, Side(page_id, page.meaning, signoffs))

    def assessed(self, context: Context) -> Assessment:
        summary = self.summary or summarize(self.page)._replace(signoffs=self.side.signoffs)
        return assess(summary, context, warnings=False)


def _read(file: PageFile, schema: Schema) -> _ReadPage:
    page = read_sound_page(file.data, file.path, schema)
    return _ReadPage.of(file.id, page, Signoffs.of(page.fields.freshness))


def _compare_with(
    before: _ReadPage | None,
    old: PageFile | None,
    new: PageFile | None,
    schema: Schema,
    context: Context | None,
) -> PageDiff:
    try:
        after = _read(new, schema) if new else None
    except Refused as error:
        diff = _compare_lines(old, new, "new", error.findings[0])
        return diff._replace(effect="An invalid page has no sign-off that counts.")
    return _compare_read(before, after, context)


def _compare_read(
    before: _ReadPage | None, after: _ReadPage | None, context: Context | None
) -> PageDiff:
    diff = compare(before.side if before else None, after.side if after else None)
    if context is None:
        return diff
    if diff.is_empty:
        return diff._replace(effect=_effect_of_layout(before, after))
    return diff._replace(effect=_effect(before, after, diff, context))


def _compare_lines(
    old: PageFile | None, new: PageFile | None, label: str, error: Finding
) -> PageDiff:
    reason = f"the {label} revision does not parse (line {error.line}: {error.message})"
    texts = (file.data.decode(errors="replace") if file else "" for file in (old, new))
    return _outline(old, new)._replace(changes=line_changes(*texts), unparsed=reason)


def _outline(old: Side | PageFile | None, new: Side | PageFile | None) -> PageDiff:
    if not (old and new):
        only = old or new
        assert only
        return PageDiff(only.id, PageStatus.DELETED if old else PageStatus.ADDED, [])
    if old.id != new.id:
        return PageDiff(new.id, PageStatus.RENAMED, [], old_id=old.id)
    return PageDiff(new.id, PageStatus.MODIFIED, [])


def _effect_of_layout(old: _ReadPage | None, new: _ReadPage | None) -> str:
    """Warn of a change of layout that the diff does not show, but that voids v1 sign-offs."""
    if not (old and new) or version_of(new.side.signoffs.research) is not Version.V1:
        return ""
    was_void, is_void = (
        each.side.signoffs.mismatched(Digests.of(each.page)) for each in (old, new)
    )
    if was_void or not is_void:
        return ""
    return "Only the layout changed, but that voids its v1 sign-offs: undo it, or sign it again."


def _effect(old: _ReadPage | None, new: _ReadPage | None, diff: PageDiff, context: Context) -> str:
    if new is None:
        return "Its sign-offs go with it: the next release will not have it."
    after = new.assessed(context)
    if old is None:
        return f"Its state is {after.state}."
    before = old.assessed(context)
    if not after.summary.signoffs.present() and not before.summary.signoffs.present():
        return "It has no sign-offs yet."
    if after.state is State.UNBOUND and diff.changes and not diff.signoff:
        return "Its typed sign-offs stay as they were, and do not cover this change."
    if after.summary.mismatched:
        if before.summary.mismatched:
            return "Its sign-offs were void already."
        if after.needs(Command.AMEND):
            return "This voids its approval: it has to be amended and reviewed."
        voided = "approval" if before.summary.signoffs.review.is_present else "research sign-off"
        return f"This voids its {voided}: it has to be researched and reviewed again."
    if after.summary.has_unseen_edit(before.summary):
        return "Its v1 sign-offs cannot see this change, and do not cover it: sign it again."
    if before.state is after.state:
        return f"Its state stays {after.state}."
    return f"Its state goes from {before.state} to {after.state}."
