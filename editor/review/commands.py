"""Defines `review` and `show`, and the ending of every command that signs pages."""

from typing import TYPE_CHECKING, Annotated

import typer

from editor.errors import UsageError
from editor.ui import terminal
from editor.ui.lines import Span
from editor.ui.options import (
    AllowPrivate,
    As,
    Expect,
    Format,
    KeepGoing,
    Limit,
    ListFormat,
    NoCommit,
    NoInput,
    Offset,
    Page,
    Shard,
    at_most_one,
    pages_argument,
    require_whole,
    window_of,
)
from editor.ui.paging import show_part

if TYPE_CHECKING:
    from editor.review.jobs.decisions import Terms
    from editor.review.jobs.signing import Signed
    from editor.wiki.paging import Window
    from editor.wiki.wiki import Wiki


def review(
    pages: Annotated[
        list[str] | None, pages_argument("[PAGE]...", "By default, the queue, most urgent first.")
    ] = None,
    name: As = None,
    approve: Annotated[bool, typer.Option("--approve", help="Approve without asking.")] = False,
    jointly: Annotated[
        bool,
        typer.Option("--jointly", help="As one of its writers, vouch for another writer's words."),
    ] = False,
    request_changes: Annotated[
        str | None, typer.Option(metavar="NOTE", help="Send the pages back with this note.")
    ] = None,
    checked: Annotated[
        list[str] | None,
        typer.Option(metavar="ID,ID…", help="Record that you checked these statements."),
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
    output: ListFormat = "text",
) -> None:
    """Read pages, then approve them or request changes.

    Pages with the same change are read once. With --format json and no decision, they are listed.
    """
    from editor.review.jobs import decisions

    at_most_one(approve=approve, request_changes=request_changes is not None)
    window = window_of(limit, offset, shard)
    decides = approve or request_changes is not None or checked is not None
    if decides:
        require_whole(window, "a decision")
    if output == "ids" and (decides or pages):
        fix = "Leave out the pages and the decision, or use --format json."
        raise UsageError("--format ids only lists what waits", fix)
    at_most_one(checked=checked is not None, evidence=evidence, queue=queue)
    if queue or (output == "ids" and not evidence):
        at_most_one(
            queue=queue,
            approve=approve,
            evidence=evidence,
            request_changes=request_changes is not None,
        )
        return _list_queue(pages, name, jointly, window, output)
    terms = decisions.Terms(
        name=name, expect=expect or (), keep_going=keep_going, commit=not no_commit
    )
    if evidence:
        from editor.evidence.commands import review_evidence

        ids = pages or []
        return review_evidence(
            ids,
            approve=approve,
            note=request_changes,
            jointly=jointly,
            no_input=no_input,
            output=output,
            window=window,
            **terms,
        )
    with terminal.open_wiki() as checkout:
        wiki = _where_they_wait(checkout, pages or [], name)
        if not decides:
            if output == "json":
                is_smooth = _list_groups(wiki, pages or [], terms, jointly, window)
            else:
                _require_terminal(no_input)
                from editor.review.prompts.session import review_each

                is_smooth = review_each(wiki, pages or [], terms, window, allow_private, jointly)
            raise typer.Exit(0 if is_smooth else 1)
        if not pages:
            fix = "Name the pages that you read. To list them: benchwiki review --format json"
            raise UsageError("a decision needs a PAGE", fix)
        ids = [each for given in checked or () for each in given.replace(",", " ").split()]
        if approve:
            result = decisions.approve(wiki, pages, jointly=jointly, checked=ids, **terms)
        elif request_changes is not None:
            result = decisions.request_changes(
                wiki, pages, request_changes, jointly=jointly, checked=ids, **terms
            )
        elif len(pages) > 1:
            raise UsageError("statements are checked a page at a time", "Give one PAGE.")
        else:
            result = decisions.check_statements(
                wiki,
                pages[0],
                ids,
                name=name,
                expect=expect or (),
                jointly=jointly,
                commit=not no_commit,
            )
    return show_signed(result, output)


def _where_they_wait(wiki: "Wiki", pages: list[str], name: str | None) -> "Wiki":
    from editor.team.jobs.elsewhere import branch_to_review

    if terminal.chosen_branch.get():
        return wiki
    if not (branch := branch_to_review(wiki, pages, name)):
        return wiki
    terminal.tell([Span(f"On the branch {branch}. Your checkout stays as it is.", "dim")])
    return wiki.on(branch)


def _list_queue(
    pages: list[str] | None, name: str | None, jointly: bool, window: "Window", output: str
) -> None:
    from editor.review.jobs.queue import list_queue
    from editor.review.views.json import queue_json
    from editor.review.views.text import queue_text

    if pages:
        raise UsageError("--queue takes no PAGE", "To see one page: benchwiki show PAGE")
    with terminal.open_wiki() as wiki:
        queue = list_queue(wiki, name, jointly=jointly, window=window)
    show_part(output, queue_text(queue), queue_json(queue), queue.extent)


def _list_groups(
    wiki: "Wiki", pages: list[str], terms: "Terms", jointly: bool, window: "Window"
) -> bool:
    """Print what there is to read as JSON. Return False if a page was refused."""
    from editor.review.jobs.groups import gather
    from editor.review.jobs.queue import ReviewQueue
    from editor.review.views.json import Listed, listing_json

    queue = ReviewQueue(wiki, terms["name"], jointly)
    groups, refused, extent = gather(
        queue, pages, terms["keep_going"], window, Listed.of, on_all_cores=True
    )
    terminal.show_json(listing_json(queue.signer.name, groups, refused, extent))
    return not refused


def _require_terminal(no_input: bool) -> None:
    if no_input or not terminal.can_prompt():
        fix = "Give PAGE with --approve or --request-changes NOTE. --format json lists the pages."
        raise UsageError("a review needs a decision, and there is no terminal to ask on", fix)


def show(
    page: Page,
    name: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="Say whether NAME may review it."),
    ] = None,
    approved: Annotated[
        bool, typer.Option("--approved", help="Show its approved words, whatever it says now.")
    ] = False,
    output: Format = "text",
) -> None:
    """Show one page with its state, changes, claims, threads and digest."""
    from editor.review.jobs import show as job
    from editor.review.views.show import approved_json, approved_text, shown_json, shown_text
    from editor.team.jobs.elsewhere import others_at_work
    from editor.team.views import other_versions
    from editor.ui.errors import note_lines

    with terminal.open_wiki() as wiki:
        if approved:
            words = job.show_approved(wiki, page)
            terminal.show_as(output, approved_text(words, terminal.width()), approved_json(words))
            return
        shown = job.show(wiki, page, name)
        if output == "json":
            terminal.show_json(shown_json(shown))
        else:
            terminal.show(shown_text(shown, terminal.width()))
        terminal.tell(note_lines(other_versions(others_at_work(wiki, [shown.id]))))


def show_signed(result: "Signed", output: str, *, with_claims: bool = True) -> None:
    """Show the result, and exit with 1 if any page was refused."""
    tell_signed(result, output, with_claims=with_claims)
    if result.refused:
        raise typer.Exit(1)


def tell_signed(result: "Signed", output: str, *, with_claims: bool = True) -> None:
    """Show what was signed and what was refused."""
    from editor.review.views.signed import signed_json, signed_text
    from editor.ui.errors import error_lines

    lines = signed_text(result, terminal.width(), with_claims=with_claims)
    terminal.show_as(output, lines, signed_json(result))
    for error in result.refused.values():
        terminal.tell(error_lines(error))
