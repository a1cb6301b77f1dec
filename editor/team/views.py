"""Formats the work on other branches, and the result of `sync`, for a terminal and as JSON."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from editor.team.jobs.elsewhere import Elsewhere, on_branch
from editor.team.jobs.sync import Synced, Transfer
from editor.text import counted, listed
from editor.ui.errors import error_json, note_lines
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, table

_MOST_PAGES = 5


def elsewhere_text(rows: Sequence[Elsewhere]) -> Iterator[Line]:
    """Yield a table of the pages on other branches, after an empty line, if there are any."""
    if rows:
        titles = [Span(each, "dim") for each in ("page", "branch", "state", "next step")]
        cells = (
            [row.id, row.branch, row.state, row.next_step or "merge the branch"] for row in rows
        )
        yield from ("", Span("On other branches", "bold"), *table([titles, *cells]))


def elsewhere_json(rows: Iterable[Elsewhere]) -> list[dict[str, Any]]:
    """Return each page's id, branch, state and next step."""
    return [
        {key: getattr(row, key) for key in ("id", "branch", "state", "next_step")} for row in rows
    ]


def next_on_branches(rows: Sequence[Elsewhere]) -> Iterator[Line]:
    """Yield what one person can do on other branches, each kind with its first command."""
    theirs = [row for row in rows if row.is_own and row.next_step and not row.needs_review]
    to_review = [row for row in rows if row.is_for_reviewer]
    ready = sorted({row.branch for row in rows} - {row.branch for row in rows if row.next_step})
    switch = f"git switch {shlex.quote(theirs[0].branch)} && benchwiki" if theirs else ""
    for heading, names, command in (
        ("Yours to mend", [f"{row.id} (on {row.branch})" for row in theirs], switch),
        (
            "For your review",
            [f"{row.id} (on {row.branch})" for row in to_review],
            "benchwiki review",
        ),
        ("Approved, and ready to merge", ready, ""),
    ):
        if names:
            yield ""
            yield [Span(f"{heading}: ", "bold"), listed(names, _MOST_PAGES)]
            yield from [Span(f"  {command}", "cyan")] if command else ()


def overlap_warnings(rows: Iterable[Elsewhere]) -> Iterator[str]:
    """Yield a sentence for each page that another branch is at work on too."""
    for row in rows:
        signed = f", signed by {listed(row.signers)}" if row.signers else ""
        yield (
            f"The branch {row.branch} already has work on {row.id} ({row.state}{signed}). "
            "Agree on whose goes ahead, or the two will have to be merged."
        )


def other_versions(rows: Iterable[Elsewhere]) -> Iterator[str]:
    """Yield a sentence for each version of a page that `review` may mean in place of this one."""
    for row in (row for row in rows if row.needs_review):
        command = on_branch(row.branch, f"benchwiki show {shlex.quote(row.id)}")
        yield f"Another version waits for review on {row.branch}. To read that one: {command}"


def transfer_phrase(transfer: Transfer) -> str:
    """Count the commits that came or went, and name their pages."""
    pages = f": {listed(transfer.pages, _MOST_PAGES)}" if transfer.pages else ""
    return counted(transfer.commits, "commit") + pages


def directions(result: Synced) -> dict[str, list[Transfer]]:
    """Map the heading of each direction in which something moved to its branches."""
    both = {f"Came from {result.remote}": result.came, f"Went to {result.remote}": result.went}
    return {heading: transfers for heading, transfers in both.items() if transfers}


def synced_text(result: Synced) -> Iterator[Line]:
    """Yield what came and went, what is left to see to, and what now waits for a review."""
    for heading, transfers in directions(result).items():
        yield Span(heading, "green")
        yield from table([[each.branch, transfer_phrase(each)] for each in transfers], "  ")
    if not (result.came or result.went or result.problems):
        yield f"Nothing came from {result.remote}, and nothing went."
    yield from note_lines(result.notes)
    yield from next_on_branches(result.elsewhere)


@json_form.register
def synced_json(result: Synced) -> dict[str, Any]:
    """Return what came and went, the notes and problems, and the work on other branches."""
    return {
        "remote": result.remote,
        "came": [each._asdict() for each in result.came],
        "went": [each._asdict() for each in result.went],
        "notes": result.notes,
        "problems": [{"branch": name} | error_json(each) for name, each in result.problems.items()],
        "elsewhere": elsewhere_json(result.elsewhere),
    }
