"""Defines `new-page`, `research`, `amend`, `renew` and `rename`."""

from pathlib import Path
from typing import Annotated

import typer

from editor.errors import UsageError
from editor.review.commands import show_signed
from editor.text import counted, decode, quoted
from editor.ui import terminal
from editor.ui.options import (
    AllowPrivate,
    As,
    DryRun,
    Expect,
    Format,
    KeepGoing,
    ListFormat,
    NoCommit,
    NoInput,
    Offline,
    Pages,
    pages_argument,
)


def new_page(
    page_id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="The file's name: a-z, 0-9 and _.")
    ] = None,
    template: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="benchmark, family, subset, or one of the wiki's own."),
    ] = None,
    assignments: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="FIELD=VALUE",
            help="Such as dataset.size=1319 or sources=URL. Repeatable.",
        ),
    ] = None,
    body_file: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Markdown to use as the body; - for standard input."),
    ] = None,
    prefill_from: Annotated[
        list[str] | None,
        typer.Option(
            "--from",
            metavar="FILE",
            help="Pre-fill from a README, eval.yaml, lm-eval task or dataset card, or from the "
            "copy of a URL. It also fills the empty fields of an existing draft. Repeatable.",
        ),
    ] = None,
    no_input: NoInput = False,
    output: Format = "text",
) -> None:
    """Start a draft of a page, from questions, flags, files and its entry in the backlog."""
    from editor.author.jobs import new_page as job
    from editor.author.jobs.draft import Draft
    from editor.author.views import created_json, created_text
    from editor.ui.errors import note_lines

    values = list(map(_assignment, assignments or ()))
    body = _body(body_file) if body_file else None
    with terminal.open_wiki() as wiki:
        is_filling = prefill_from and page_id in wiki.working().paths
        if terminal.can_prompt() and not (no_input or is_filling):
            from editor.author.prompts.interview import Interview

            draft = Draft(wiki)
            draft.start(page_id, template, values, body, prefill_from or ())
            created = Interview(draft).run()
        else:
            created = job.new_page(
                wiki, page_id, values, template=template, body=body, prefill_from=prefill_from or ()
            )
            terminal.tell(note_lines(created.notes))
    terminal.show_as(output, created_text(created, terminal.width()), created_json(created))


def _body(file: Path) -> str:
    from editor.store.files import read_file

    return terminal.read_input() if str(file) == "-" else decode(read_file(file), str(file))


def _assignment(typed: str) -> tuple[str, str]:
    field, equals, value = typed.partition("=")
    if not equals:
        raise UsageError(f"--set {quoted(typed)} has no value", "Write --set FIELD=VALUE.")
    return field, value


def edit(
    pages: Pages,
    assignments: Annotated[
        list[str],
        typer.Option("--set", metavar="FIELD=VALUE", help="A list is replaced whole. Repeatable."),
    ],
    expect: Expect = None,
    dry_run: DryRun = False,
    output: ListFormat = "text",
) -> None:
    """Set fields on pages, and keep their layout. It changes all or none, and commits nothing."""
    from editor.author.jobs import fields as job
    from editor.author.views import edited_json, edited_text

    values = list(map(_assignment, assignments))
    with terminal.open_wiki() as wiki:
        result = job.edit(wiki, pages, values, expect=expect or (), dry_run=dry_run)
    terminal.show_as(output, edited_text(result, terminal.width()), edited_json(result))


def research(
    pages: Pages,
    name: As = None,
    expect: Expect = None,
    keep_going: KeepGoing = False,
    no_commit: NoCommit = False,
    no_input: NoInput = False,
    allow_private: AllowPrivate = False,
    output: Format = "text",
) -> None:
    """Sign pages as their researcher. They are committed with the passages that back them.

    In a terminal, it first offers to fetch their sources, and shows their claims.
    """
    from editor.author.jobs import research as job

    with terminal.open_wiki() as wiki:
        if is_asked := terminal.can_prompt() and not no_input:
            from editor.author.prompts.research import (
                confirm_becoming_a_writer,
                confirm_research,
                offer_to_fetch,
            )

            expect = job.digests_as_they_stand(wiki, pages, expect or ())
            confirm_becoming_a_writer(wiki, pages, name)
            if output == "text":
                offer_to_fetch(wiki, pages, allow_private=allow_private)
            confirm_research(wiki, pages, shows_claims=output == "text")
        result = job.research(
            wiki, pages, name=name, expect=expect or (), keep_going=keep_going, commit=not no_commit
        )
    show_signed(result, output, with_claims=not is_asked)


def amend(
    pages: Pages,
    reason: Annotated[
        str, typer.Option(metavar="TEXT", help="Why the pages were changed. It is published.")
    ],
    name: As = None,
    expect: Expect = None,
    keep_going: KeepGoing = False,
    no_commit: NoCommit = False,
    no_input: NoInput = False,
    output: Format = "text",
) -> None:
    """Sign an edit to approved pages. They keep their researcher, reviewer and expiry."""
    from editor.author.jobs import amend as job

    with terminal.open_wiki() as wiki:
        if terminal.can_prompt() and not no_input:
            from editor.author.jobs.research import digests_as_they_stand
            from editor.author.prompts.research import confirm_becoming_a_writer

            expect = digests_as_they_stand(wiki, pages, expect or ())
            confirm_becoming_a_writer(wiki, pages, name)
        result = job.amend(
            wiki,
            pages,
            reason,
            name=name,
            expect=expect or (),
            keep_going=keep_going,
            commit=not no_commit,
        )
    show_signed(result, output)


def renew(
    pages: Annotated[
        list[str] | None, pages_argument("[PAGE]...", "An id, an alias or a path.")
    ] = None,
    due: Annotated[
        int | None,
        typer.Option(
            metavar="DAYS", help="Take what has expired, or will in DAYS, and keep going."
        ),
    ] = None,
    name: As = None,
    expect: Expect = None,
    offline: Offline = False,
    allow_private: AllowPrivate = False,
    keep_going: KeepGoing = False,
    no_commit: NoCommit = False,
    output: Format = "text",
) -> None:
    """Research again the approved pages whose sources all still hold."""
    from editor.author.jobs import renew as job

    if not pages and due is None:
        raise UsageError("there is nothing to renew", "Give PAGE, or --due DAYS.")
    with terminal.open_wiki() as wiki:
        result = job.renew(
            wiki,
            pages or (),
            due=due,
            name=name,
            expect=expect or (),
            offline=offline,
            allow_private=allow_private,
            keep_going=keep_going,
            commit=not no_commit,
        )
    if due is not None and output == "text" and not (result.pages or result.refused):
        terminal.show([f"No page has expired, or will within {counted(due, 'day')}."])
    show_signed(result, output)


def rename(
    old: Annotated[str, pages_argument("OLD", "The page: an id, an alias or a path.")],
    new: Annotated[
        str | None, typer.Argument(metavar="[NEW]", help="Its new id.", show_default=False)
    ] = None,
    into: Annotated[
        str | None,
        typer.Option(metavar="EXISTING", help="Delete OLD as a duplicate of this page."),
    ] = None,
    name: As = None,
    expect: Expect = None,
    dry_run: DryRun = False,
    no_commit: NoCommit = False,
    output: Format = "text",
) -> None:
    """Give a page a new id. All that points to it follows."""
    from editor.author.jobs import rename as job
    from editor.author.views import renamed_json, renamed_text

    with terminal.open_wiki() as wiki:
        result = job.rename(
            wiki,
            old,
            new,
            into=into,
            name=name,
            expect=expect or (),
            dry_run=dry_run,
            commit=not no_commit,
        )
    terminal.show_as(output, renamed_text(result), renamed_json(result))
