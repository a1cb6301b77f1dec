"""Defines the MCP tools for reviewing. A docstring is what the model is told of its tool."""

from typing import Annotated, Literal

from pydantic import Field

from editor.claims.report import tally
from editor.review.jobs import decisions
from editor.review.jobs import show as showing
from editor.review.jobs.queue import list_queue
from editor.review.jobs.signing import Signed
from editor.review.views.json import briefing_json
from editor.review.views.signed import other_half, warnings_of
from editor.threads.views import thread_json
from editor.ui.tools import (
    Answer,
    Limit,
    Offset,
    OpenThreads,
    PageId,
    Session,
    Shard,
    bounded,
    marked,
    paged,
    paged_text,
)
from editor.wiki.paging import Window

_AsRead = Annotated[
    str,
    Field(description="The `review_digest` from `show`. It covers the words and who signed them."),
]
_Part = Literal[
    "approved",
    "body",
    "file",
    "findings",
    "changes",
    "changes_since_sent_back",
    "source_changes",
    "threads",
]


def queue(session: Session, shard: Shard = None, offset: Offset = 0, limit: Limit = 20) -> Answer:
    """List the pages that wait for your review, most urgent first.

    Your own work is left out, unless another writer's half of a joint approval waits for yours.
    """
    with session.open() as wiki:
        waiting = list_queue(wiki, session.name, window=Window(shard=shard)).pages
    rows = [{"id": page.id, "name": page.summary.name, "state": page.state} for page in waiting]
    return paged(rows, offset, limit)


def approve(
    session: Session,
    page: PageId,
    expect: _AsRead,
    open_threads: OpenThreads = None,
    jointly: Annotated[
        bool, Field(description="You wrote some of it, and vouch for another writer's words.")
    ] = False,
) -> Answer:
    """Sign and commit that you checked the page against its sources, so that it is published.

    Read all of `show` and `claims` first. Of an `amended` page, this approves only the changes.
    It is refused while a thread is open that `open_threads` lacks. Other people's stay open.
    If `show` gives `jointly_with`, you can only approve `jointly`, and one of them has to as well.
    """
    with session.open() as wiki:
        result = decisions.approve(
            wiki,
            [page],
            name=session.name,
            expect=[expect],
            expect_signers=True,
            seen=open_threads or (),
            jointly=jointly,
        )
    return signed(result)


def request_changes(
    session: Session,
    page: PageId,
    note: Annotated[str, Field(description="What has to change, in one line.")],
    expect: _AsRead,
) -> Answer:
    """Send a page back to its researcher or amender, and commit that. Put details in comments."""
    with session.open() as wiki:
        result = decisions.request_changes(
            wiki, [page], note, name=session.name, expect=[expect], expect_signers=True
        )
    return signed(result)


def show(
    session: Session,
    page: PageId,
    part: Annotated[
        _Part | None,
        Field(description="Only this part. `file` is the whole file, `approved` the approved one."),
    ] = None,
    offset: Offset = 0,
) -> Answer:
    """Read a page: its state, `digest`, fields, body, findings, changes since approval and threads.

    Where a part has a `next_offset`, ask for that `part` with it as `offset` to read on.
    """
    with session.open() as wiki:
        if part == "approved":
            words = showing.show_approved(wiki, page)
            return {"id": words.id, part: paged_text(words.text, offset)}
        shown = showing.show(wiki, page, session.name)
    session.threads_shown.update(thread.version for thread in shown.threads)
    # Claims have a tool of their own, and are slow to judge.
    briefing = briefing_json(shown.briefing._replace(claims=None)) if shown.briefing else {}
    sent_back = briefing.get("sent_back") or {}
    lists = {
        "findings": [finding._asdict() for finding in shown.assessment.findings],
        "changes": briefing.get("changes"),
        "changes_since_sent_back": sent_back.pop("changes", None),
        "source_changes": marked(briefing.get("source_changes")) or None,
        "threads": list(map(thread_json, shown.threads)),
    }
    parts = {name: paged(items, offset) for name, items in lists.items() if items is not None}
    parts["body"] = paged_text(shown.page.document.body if shown.page else shown.text, offset)
    head = {"id": shown.id, "state": shown.assessment.state, "digest": shown.digest}
    if part:
        return head | {part: paged_text(shown.text, offset) if part == "file" else parts.get(part)}
    fields = shown.page.data if shown.page else {}
    return head | {
        "next_step": str(shown.assessment.step or ""),
        "review_digest": shown.review_digest,
        "writers": shown.writers,
        "jointly_with": list(shown.partners),
        "half_approved_by": shown.half_approved_by,
        "open_threads": [each.version for each in shown.threads if not each.is_resolved],
        "caveat": briefing.get("caveat"),
        "sent_back": sent_back or None,
        "unsourced": briefing.get("unsourced"),
        "fields": {name: bounded(value) for name, value in fields.items()},
        **parts,
    }


def signed(result: Signed) -> Answer:
    """Return who signed what, and any count of claims, open threads or half of an approval."""
    if_any = {
        "claims": result.claims and tally(result.claims),
        "left_open": [thread.id for each in result.left_open.values() for thread in each],
        "half_approved": list(result.half_approved),
        "warnings": list(warnings_of(result)),
        "next_step": result.half_approved and other_half(result.half_approved),
    }
    always = {"name": result.name, "signed": result.pages, "commit": result.commit}
    return always | {key: value for key, value in if_any.items() if value}
