"""Defines `eligibility` and `review --evidence`."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from editor.errors import UsageError
from editor.ui import terminal
from editor.ui.errors import error_lines
from editor.ui.options import AsOf, Format, Limit, Offset, Shard, pages_argument, window_of
from editor.ui.paging import extent_json, show_part, tell_extent

if TYPE_CHECKING:
    from editor.wiki.paging import Extent, Window
    from editor.wiki.wiki import Wiki


def eligibility(
    ids: Annotated[
        list[str] | None, pages_argument("[ID]...", "By default, all that have evidence.")
    ] = None,
    as_of: AsOf = None,
    limit: Limit = None,
    offset: Offset = None,
    shard: Shard = None,
    output: Format = "text",
) -> None:
    """Show which benchmarks still tell today's models apart."""
    from editor.evidence.jobs import eligibility as job
    from editor.evidence.views.eligibility import eligibility_json, eligibility_text

    with terminal.open_wiki() as wiki:
        result = job.eligibility(
            wiki, ids or (), as_of=as_of, window=window_of(limit, offset, shard)
        )
    lines = eligibility_text(result, terminal.width())
    show_part(output, lines, eligibility_json(result), result.extent)


def review_evidence(
    ids: Sequence[str],
    *,
    name: str | None = None,
    approve: bool = False,
    note: str | None = None,
    jointly: bool = False,
    expect: Collection[str] = (),
    keep_going: bool = False,
    commit: bool = True,
    no_input: bool = False,
    output: str = "text",
    window: "Window",
) -> None:
    """Decide on evidence, or ask about each file. Without a terminal, only show them."""
    from editor.evidence.jobs.review import (
        approve_evidence,
        evidence_queue,
        request_evidence_changes,
    )
    from editor.evidence.views.review import signed_evidence_json, signed_evidence_text

    is_decided = approve or note is not None
    with terminal.open_wiki() as wiki:
        if output == "ids":
            waiting, extent = window.cut(evidence_queue(wiki, name))
            terminal.show_ids(waiting)
            tell_extent(extent)
            return
        if not is_decided and (no_input or output == "json" or not terminal.can_prompt()):
            _show(wiki, *window.cut(ids or evidence_queue(wiki, name)), name, output, jointly)
            return
        if not is_decided:
            from editor.evidence.prompts import review_each_evidence

            is_smooth = review_each_evidence(wiki, ids, name, expect, commit, window, jointly)
            raise typer.Exit(0 if is_smooth else 1)
        if not ids:
            fix = "Name the evidence that you read. To read it: benchwiki review --evidence"
            raise UsageError("a decision needs an ID", fix)
        decide = (
            partial(approve_evidence, wiki, ids, jointly=jointly)
            if note is None
            else partial(request_evidence_changes, wiki, ids, note)
        )
        result = decide(name=name, expect=expect, keep_going=keep_going, commit=commit)
    terminal.show_as(output, signed_evidence_text(result), signed_evidence_json(result))
    for error in result.refused.values():
        terminal.tell(error_lines(error))
    if result.refused:
        raise typer.Exit(1)


def _show(
    wiki: "Wiki",
    ids: Sequence[str],
    extent: "Extent | None",
    name: str | None,
    output: str,
    jointly: bool,
) -> None:
    from editor.evidence.jobs.review import brief_evidence
    from editor.evidence.views.review import evidence_brief_json, evidence_brief_text

    briefings = [brief_evidence(wiki, each, name, jointly=jointly) for each in ids]
    width = terminal.width()
    lines = [line for shown in briefings for line in (*evidence_brief_text(shown, width), "")]
    sign = "Nothing was signed. To sign: benchwiki review --evidence ID --approve --expect DIGEST"
    lines.append(sign if ids else "No evidence waits for your review.")
    data = {"evidence": list(map(evidence_brief_json, briefings))} | extent_json(extent)
    show_part(output, lines, data, extent)
