"""This module defines `benchwiki review`."""

from typing import TYPE_CHECKING, Annotated

import typer

from editor.cli import terminal
from editor.cli.options import (
    AllowPrivate,
    As,
    Expect,
    Format,
    KeepGoing,
    NoCommit,
    NoInput,
    at_most_one,
    pages_argument,
)
from editor.cli.paging import Limit, Offset, Shard, require_whole, show_part, window_of
from editor.cli.signing import show_signed
from editor.errors import UsageError

if TYPE_CHECKING:
    from editor.wiki.paging import Window
    from editor.wiki.wiki import Wiki
    from editor.workflow.review.decisions import Terms


def review(
    pages: Annotated[
        list[str] | None, pages_argument("[PAGE]...", "By default, the queue, most urgent first.")
    ] = None,
    name: As = None,
    approve: Annotated[bool, typer.Option("--approve", help="Approve without asking.")] = False,
    request_changes: Annotated[
        str | None, typer.Option(metavar="NOTE", help="Send the pages back with this note.")
    ] = None,
    evidence: Annotated[
        bool, typer.Option("--evidence", help="Review the evidence of these ids, not the pages.")
    ] = False,
    queue: Annotated[
        bool, typer.Option("--queue", help="Only list the pages that wait for your review.")
    ] = False,
    expect: Expect = None,
    keep_going: KeepGoing = False,
    no_commit: NoCommit = False,
    no_input: NoInput = False,
    allow_private: AllowPrivate = False,
    limit: Limit = None,
    offset: Offset = None,
    shard: Shard = None,
    output: Format = "text",
) -> None:
    """Read pages, then approve them or request changes.

    Pages with the same change are read once. With --format json and no decision, they are listed.
    """
    from editor.workflow.review import decisions

    at_most_one(approve=approve, request_changes=request_changes is not None)
    at_most_one(evidence=evidence, request_changes=request_changes is not None)
    window = window_of(limit, offset, shard)
    if approve or request_changes is not None:
        require_whole(window, "a decision")
    if queue:
        at_most_one(
            queue=queue,
            approve=approve,
            evidence=evidence,
            request_changes=request_changes is not None,
        )
        return _list_queue(pages, name, window, output)
    terms = decisions.Terms(
        name=name, expect=expect or (), keep_going=keep_going, commit=not no_commit
    )
    if evidence:
        from editor.cli.evidence_review import review_evidence

        ids = pages or []
        return review_evidence(
            ids, approve=approve, no_input=no_input, output=output, window=window, **terms
        )
    with terminal.open_wiki() as wiki:
        if not approve and request_changes is None:
            if output == "json":
                is_smooth = _list_groups(wiki, pages or [], terms, window)
            else:
                _require_terminal(no_input)
                from editor.cli.prompts.reviewing import review_each

                is_smooth = review_each(wiki, pages or [], terms, window, allow_private)
            raise typer.Exit(0 if is_smooth else 1)
        if not pages:
            fix = "Name the pages that you read. To list them: benchwiki review --format json"
            raise UsageError("a decision needs a PAGE", fix)
        if request_changes is None:
            result = decisions.approve(wiki, pages, **terms)
        else:
            result = decisions.request_changes(wiki, pages, request_changes, **terms)
    return show_signed(result, output)


def _list_queue(pages: list[str] | None, name: str | None, window: "Window", output: str) -> None:
    from editor.report.json.review import queue_json
    from editor.report.terminal.queue import queue_text
    from editor.workflow.review.briefing import list_queue

    if pages:
        raise UsageError("--queue takes no PAGE", "To see one page: benchwiki show PAGE")
    with terminal.open_wiki() as wiki:
        queue = list_queue(wiki, name, window=window)
    show_part(output, queue_text(queue), queue_json(queue), queue.extent)


def _list_groups(wiki: "Wiki", pages: list[str], terms: "Terms", window: "Window") -> bool:
    """Print what there is to read as JSON. Return False if a page was refused."""
    from editor.report.json.review import agenda_json
    from editor.workflow.review.groups import review_groups

    agenda = review_groups(
        wiki, pages, name=terms["name"], keep_going=terms["keep_going"], window=window
    )
    terminal.show_json(agenda_json(agenda))
    return not agenda.refused


def _require_terminal(no_input: bool) -> None:
    if no_input or not terminal.can_prompt():
        fix = "Give PAGE with --approve or --request-changes NOTE. --format json lists the pages."
        raise UsageError("a review needs a decision, and there is no terminal to ask on", fix)
