"""Formats the results of `release`, `verify` and `retract`, and writes a release's notes."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from editor.diff.views.json import page_diff_json
from editor.diff.views.markdown import page_sections
from editor.diff.views.text import page_lines
from editor.release.jobs.notes import DispositionChange, Notes, ScoreChange
from editor.release.jobs.release import Released
from editor.release.jobs.retract import Retracted
from editor.release.jobs.verify import Verified
from editor.rules.steps import Command, Step
from editor.text import counted
from editor.ui.json import json_form
from editor.ui.lines import NOT_UPGRADED, Line, Span, commit_span, table
from editor.ui.markdown import code, escape, heading_row, row
from editor.wiki.evidence import is_evidence_name


def release_text(result: Released, notes_file: Path | None) -> Iterator[Line]:
    """Yield the release's stamp, and the pages that are behind or left out."""
    edition = result.edition
    pages, folder = counted(len(edition.pages), "page"), os.path.relpath(result.out)
    done = (
        f"Would publish {pages} to {folder}/"
        if result.dry_run
        else f"Published {pages} to {folder}/"
    )
    yield Span(done, "bold")
    stamp = edition.build.as_published()
    yield from table([[key, value] for key, value in stamp.items()], "  ")
    if unreviewed := sum(not page.is_reviewed for page in edition.pages.values()):
        yield f"{unreviewed:,} of them never had a review, and the manifest says so."
    for title, omissions in (("Behind", edition.behind), ("Left out", edition.left_out)):
        if omissions:
            yield Span(f"{title} ({len(omissions):,})", "yellow")
            yield from table(omissions, "  ")
    tag = edition.options.tag
    if result.is_rebuilt:
        yield f"These are the very bytes that the tag {tag} describes."
    elif tag and not result.dry_run:
        yield f"Tagged {tag}. To share the tag: git push origin {tag}"
    if notes_file:
        yield f"The release notes are in {os.path.relpath(notes_file)}"
    if not result.is_upgraded:
        yield NOT_UPGRADED
    if result.dry_run and result.notes:
        yield from ("", *notes_markdown(result.notes).splitlines())


@json_form.register
def release_json(result: Released) -> dict[str, Any]:
    """Return the release's stamp, what became of each page, and the notes."""
    edition = result.edition
    return {
        "build": edition.build.as_published(),
        "out": str(result.out),
        "dry_run": result.dry_run,
        "rebuilt": result.is_rebuilt,
        "tag": edition.options.tag,
        "published": list(edition.pages),
        "stale": [page.id for page in edition.stale],
        "behind": [omission._asdict() for omission in edition.behind],
        "left_out": [omission._asdict() for omission in edition.left_out],
        "warnings": result.warnings,
        "notes": result.notes and notes_markdown(result.notes),
    }


def notes_markdown(notes: Notes) -> str:
    """Return the notes, with a section for each kind of change that the release holds."""
    return "\n\n".join(_parts(notes)) + "\n"


def _parts(notes: Notes) -> Iterator[str]:
    build = notes.build
    yield f"# Release {escape(notes.tag or build.commit[:10])}"
    since = (
        f"Changes since {code(notes.since)}." if notes.since else "No earlier release is tagged."
    )
    yield f"Built from {code(build.commit)}, with eligibility as of {build.as_of}. {since}"
    if notes.added:
        yield from (f"## Added ({len(notes.added):,})", ", ".join(map(code, notes.added)))
    if reviewed := notes.first_reviewed:
        yield from (f"## Now reviewed ({len(reviewed):,})", ", ".join(map(code, reviewed)))
    if notes.withdrawn:
        yield f"## Withdrawn ({len(notes.withdrawn):,})"
        yield "\n".join(f"- {code(name)}: {escape(reason)}" for name, reason in notes.withdrawn)
    if notes.changed:
        yield from (f"## Changed ({len(notes.changed):,})", *page_sections(notes.changed, "###"))
    if notes.scores:
        yield "## Scores"
        yield "\n".join([heading_row("Page", "Score", "Before", "Now"), *map(_score, notes.scores)])
    if notes.dispositions:
        yield from ("## Dispositions", "\n".join(map(_disposition, notes.dispositions)))
    pages = notes.added or notes.first_reviewed or notes.withdrawn or notes.changed
    if not (pages or notes.scores or notes.dispositions):
        yield "No page, score or disposition changed."


def _score(change: ScoreChange) -> str:
    scores = ("none" if score is None else str(score) for score in (change.old, change.new))
    return row(code(change.page), escape(change.what), *scores)


def _disposition(change: DispositionChange) -> str:
    cause = ", by the passing of time alone" if change.by_time_alone else ""
    reasons = f" ({escape('; '.join(change.reasons))})" if change.reasons else ""
    return f"- {code(change.page)}: {change.old} → {change.new}{cause}{reasons}"


def verify_text(result: Verified, width: int) -> Iterator[Line]:
    """Yield each difference and problem, then the verdict."""
    for path, kind, diff in result.differences:
        yield [Span(f"{kind}: ", "red"), Span(path, "bold")]
        if diff and diff.is_empty:
            yield "  Its bytes differ, but not its meaning."
        elif diff:
            yield from page_lines(diff, width)
    for problem in result.problems:
        yield [Span("problem: ", "red"), problem]
    source = f"commit {result.build.commit} as of {result.build.as_of}"
    if result.differences:
        yield Span(f"This is not the release of {source}.", "bold")
    elif result.problems:
        yield Span(f"Not verified, though the files are those of {source}.", "bold")
    if not result.is_sound:
        return
    yield [Span("Verified. ", "green"), f"All {result.files:,} files are those of {source}."]
    if result.tag:
        yield f"The tag {result.tag} holds the same stamp and manifest; {result.tag_signature}."
    else:
        yield "No tag was checked, so nothing shows that a maintainer chose this commit."


@json_form.register
def verify_json(result: Verified) -> dict[str, Any]:
    """Return the verdict, with each difference and problem."""
    return {
        "verified": result.is_sound,
        "build": result.build.as_published(),
        "differences": [
            {"path": path, "kind": kind, "diff": diff and page_diff_json(diff)}
            for path, kind, diff in result.differences
        ],
        "problems": result.problems,
        "tag": result.tag,
        "tag_signature": result.tag_signature,
    }


def retracted_text(result: Retracted) -> Iterator[Line]:
    """Yield what the retraction bars, the next step and the way back."""
    entry = result.entry
    barred = f": {result.path} now bars {counted(len(entry.digests), 'sign-off')}"
    yield [Span("Retracted ", "green"), entry.page, barred, commit_span(result.commit)]
    first = "" if result.commit else f"commit {result.path}, then "
    if is_evidence_name(entry.page):
        yield f"Next: {first}benchwiki release, in which the benchmark is unverified."
        yield "To bring it back, correct it, and have it reviewed: benchwiki review --evidence"
        return
    yield f"Next: {first}benchwiki release, which will leave the page out."
    yield f"To bring it back, correct it, then: {Step(Command.RESEARCH, entry.page)}"


@json_form.register
def retracted_json(result: Retracted) -> dict[str, Any]:
    """Return the retraction, with the file and the commit that hold it."""
    return result.entry._asdict() | {"path": result.path, "commit": result.commit}
