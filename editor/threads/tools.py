"""Defines the MCP tools for threads. A docstring is what the model is told of its tool."""

from typing import Annotated

from pydantic import Field

from editor.threads.jobs import comment as commenting
from editor.threads.jobs import threads
from editor.ui.changes import change_json
from editor.ui.tools import (
    Answer,
    Expect,
    OnField,
    OpenThreads,
    PageId,
    Quote,
    Session,
)

_Thread = Annotated[str, Field(description="The thread's id, from `show`.")]


def comment(
    session: Session,
    page: PageId,
    text: str,
    expect: Expect,
    on: OnField = None,
    quote: Quote = None,
    match: Annotated[
        int | None, Field(ge=1, description="Which place of `quote` is meant, counted from 1.")
    ] = None,
    statement: Annotated[
        str | None, Field(description="The `version` or id of the statement that you object to.")
    ] = None,
    suggest: Annotated[
        str | None, Field(description='What should stand there instead. "" deletes.')
    ] = None,
    reply: Annotated[str | None, Field(description="The id of the thread to answer.")] = None,
    resolve: bool = False,
    reopen: bool = False,
) -> Answer:
    """Object to a `statement`, comment on a page, a field (`on`) or a `quote`, or `reply`.

    Give both `on` and `quote` for some words of a field, or `suggest` replaces its whole value.
    You cannot edit a page. Add `suggest` to propose a change that its researcher can apply.
    The comment is committed, and the page keeps its digest and its state.
    """
    with session.open() as wiki:
        result = commenting.comment(
            wiki,
            page,
            text,
            on=on,
            quote=quote,
            match=match,
            statement=statement,
            suggest=suggest,
            reply=reply,
            resolve=resolve,
            reopen=reopen,
            name=session.name,
            expect=[expect],
        )
    return {"thread": result.thread.id, "commit": result.commit}


def reply(
    session: Session,
    page: PageId,
    thread: _Thread,
    text: str,
    expect: Expect,
    resolve: bool = False,
) -> Answer:
    """Answer a reviewer's thread, and commit that. `resolve` also settles it. The digest stays."""
    with session.open() as wiki:
        result = commenting.comment(
            wiki, page, text, reply=thread, resolve=resolve, name=session.name, expect=[expect]
        )
    return {"thread": result.thread.id, "commit": result.commit}


def apply_suggestion(
    session: Session, page: PageId, thread: _Thread, expect: Expect, open_threads: OpenThreads
) -> Answer:
    """Write a thread's suggestion into the page, and return the change and the new digest.

    It is refused if the thread was answered after `show` gave you `open_threads`.
    The edited page has to be signed again. You become one of its writers, and so cannot review it
    alone: if you mean to review the page, leave this to its researcher.
    """
    with session.open() as wiki:
        result = threads.apply_suggestion(
            wiki, thread, [page], name=session.name, expect=[expect], seen=open_threads or ()
        )
    return {
        "applied": result.thread.suggestion,
        "change": change_json(result.change),
        "digest": result.digest,
        "next_step": result.next_step,
        "commit": result.commit,
    }
