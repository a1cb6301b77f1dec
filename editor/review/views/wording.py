"""Describes a group of pages to its reviewer, in a terminal or at the desk."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from editor.diff.grouping import Row, place
from editor.page.changes.location import LinkDefinitions, Section
from editor.review.jobs.briefing import Briefing, PendingSignoff, ReviewKind
from editor.review.jobs.groups import Group
from editor.review.jobs.signing import Signed
from editor.rules.permission import waiting_halves
from editor.text import counted, listed
from editor.ui.changes import label
from editor.wiki.commit_messages import Act

_K = TypeVar("_K", bound=Hashable)
_CHECKLIST = (
    "Each number, date and name agrees with a source that you opened.",
    "What the sources do not say is left empty, not guessed.",
    "The words are the page's own, and fair to the benchmark.",
)
_AMENDMENT_CHECKLIST = (
    "The change is what its reason says, and no more.",
    "Each number, date and name in it agrees with a source that you opened.",
)
_RENEWAL_CHECKLIST = (
    "Each reworded passage still says what the page says.",
    "You know of nothing newer that these sources leave out.",
)
_LATE_RECORD = "Each source that was first recorded after the approval says what the page says."
UNSOURCED = "These facts changed, and no source was added or accessed again"


def group_title(group: Group) -> str:
    """Say what the pages have in common, and how many they are."""
    shared = "Renewal of" if group.pages[0].is_renewed else "One change on"
    return f"{shared} {counted(len(group.pages), 'page')}"


def joint_terms(partners: Sequence[str]) -> str:
    """Tell a writer what their approval would mean."""
    others = " or ".join(partners)
    return (
        f"You wrote some of this, so you can only approve it jointly with {others}. "
        "Each of you vouches for the other's words, and it is approved once both have."
    )


def what_remains(signed: Signed) -> Iterator[str]:
    """Yield a sentence for each thing that a decision at the desk leaves to be done."""
    if signed.half_approved:
        yield f"Your half waits for another writer of {listed(signed.half_approved)}."
    if left := sum(map(len, signed.left_open.values())):
        yield f"Left {counted(left, 'thread')} open on {listed(list(signed.left_open))}."
    if signed.has_remote:
        yield "Press Sync to share it."
    if signed.side_branch and signed.act is Act.APPROVE and not signed.half_approved:
        yield f"Have {signed.side_branch} merged."


def pending_signoffs(group: Group) -> Iterator[str]:
    """Yield a sentence for each sign-off that waits, and name its pages unless it is on all."""
    for signoff, ids in pages_by(group, lambda page: page.signed).items():
        yield _signoff_text(signoff) + on_some(ids, group)
    for half, ids in pages_by(group, lambda page: waiting_halves(page.assessment)).items():
        yield f"Half approved by {half.name} on {half.date}.{on_some(ids, group)}"


def table_title(rows: Sequence[Row]) -> str:
    """Name the field or section that a group's pages change in different ways."""
    change = rows[0].change
    return label(change) if change.is_in_body else place(change)


def row_title(row: Row, title: str) -> str:
    """Name all of a row's pages, and its place if the table's title does not."""
    return ", ".join(row.ids) + ("" if label(row.change) == title else f": {label(row.change)}")


def checklist(group: Group) -> Sequence[str]:
    """List what has to hold before the group is approved."""
    if group.pages[0].is_renewed:
        is_late = any(change.recorded_late for change in group.pages[0].source_changes)
        return (_LATE_RECORD, *_RENEWAL_CHECKLIST) if is_late else _RENEWAL_CHECKLIST
    return _AMENDMENT_CHECKLIST if group.kind is ReviewKind.AMENDMENT else _CHECKLIST


def pages_by(group: Group, of: Callable[[Briefing], Iterable[_K]]) -> dict[_K, list[str]]:
    """Map each thing that some of the pages have to the ids of those pages."""
    found: dict[_K, list[str]] = {}
    for page in group.pages:
        for thing in dict.fromkeys(of(page)):
            found.setdefault(thing, []).append(page.id)
    return found


def on_some(ids: Sequence[str], group: Group) -> str:
    """Name the pages, unless they are the whole group."""
    return "" if len(ids) == len(group.pages) else f" (on {listed(ids)})"


def _signoff_text(signoff: PendingSignoff) -> str:
    """Say who signed, when, and for an amendment why."""
    if signoff.reason:
        return f"Amended by {signoff.by} on {signoff.date}: {signoff.reason}"
    return f"Researched by {signoff.by} on {signoff.date}."


def unsourced_names(page: Briefing) -> list[str]:
    """Name, as one item, the facts that changed without a source. Without any, it is empty."""
    titles = {
        change.path: f"§ {change.location.title}"
        for change in (page.since_approval.changes if page.since_approval else ())
        if isinstance(change.location, Section | LinkDefinitions)
    }
    return [listed([titles.get(path, path) for path in page.unsourced])] if page.unsourced else []
