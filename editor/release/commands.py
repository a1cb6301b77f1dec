"""Defines `release`, `verify` and `retract`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from editor.ui import terminal
from editor.ui.options import As, AsOf, DryRun, Evidence, Expect, Format, NoCommit, Page


def release(
    ref: Annotated[str, typer.Option(metavar="REV", help="The commit to publish.")] = "HEAD",
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write; release/ by default.")
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Refuse if any page is behind or left out.")
    ] = False,
    stale: Annotated[
        Literal["block", "withhold", "publish"] | None,
        typer.Option(help="What to do with stale pages, in place of the setting."),
    ] = None,
    tag: Annotated[
        str | None, typer.Option(metavar="NAME", help="Tag the commit with the release's stamp.")
    ] = None,
    rebuild: Annotated[
        str | None,
        typer.Option(metavar="TAG", help="Write a tagged release again, byte for byte."),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="REV", help="Write the notes against REV, not the last tag."),
    ] = None,
    notes: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to write the notes; DIR-notes.md by default."),
    ] = None,
    dry_run: DryRun = False,
    as_of: AsOf = None,
    output: Format = "text",
) -> None:
    """Publish the approved pages as JSON records. Each is of its page's last approved revision."""
    from editor.release.jobs import release as job
    from editor.release.views import notes_markdown, release_json, release_text
    from editor.ui.errors import warning_line

    notes_file = None

    def save_notes(result: job.Released) -> None:
        nonlocal notes_file
        if result.notes:
            notes_file = job.save_notes(result, notes_markdown(result.notes), notes)

    with terminal.open_wiki() as wiki:
        result = job.release(
            wiki,
            ref=ref,
            out=out,
            as_of=as_of,
            stale=stale,
            strict=strict,
            tag=tag,
            since=since,
            rebuild=rebuild,
            dry_run=dry_run,
            then=save_notes,
        )
    terminal.tell(map(warning_line, result.warnings))
    terminal.show_as(output, release_text(result, notes_file), release_json(result))


def verify(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A release's folder.")],
    tag: Annotated[
        str | None, typer.Option(metavar="NAME", help="The tag that the release has to match.")
    ] = None,
    output: Format = "text",
) -> None:
    """Prove a release by building it again. Each file that differs is named."""
    from editor.release.jobs import verify as job
    from editor.release.views import verify_json, verify_text

    with terminal.open_wiki() as wiki:
        result = job.verify(wiki, folder, tag=tag)
    terminal.show_as(output, verify_text(result, terminal.width()), verify_json(result))
    if not result.is_sound:
        raise typer.Exit(1)


def retract(
    page: Page,
    reason: Annotated[
        str, typer.Option(metavar="TEXT", help="What is wrong. The next release publishes this.")
    ],
    evidence: Evidence = False,
    name: As = None,
    expect: Expect = None,
    no_commit: NoCommit = False,
    output: Format = "text",
) -> None:
    """Pull a page from publication. New research and review bring it back."""
    from editor.release.jobs import retract as job
    from editor.release.views import retracted_json, retracted_text

    with terminal.open_wiki() as wiki:
        result = job.retract(
            wiki,
            page,
            reason,
            evidence=evidence,
            name=name,
            expect=expect or (),
            commit=not no_commit,
        )
    terminal.show_as(output, retracted_text(result), retracted_json(result))
