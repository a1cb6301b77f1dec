"""Defines the MCP tools for reviewing. A docstring is what the model is told of its tool."""

from bisect import bisect_right
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from editor.claims.jobs.statements import PageStatements
from editor.claims.report import tally
from editor.claims.tally import tally_json
from editor.review.jobs import decisions
from editor.review.jobs import show as showing
from editor.review.jobs import walk as walking
from editor.review.jobs.queue import list_queue
from editor.review.jobs.signing import Signed
from editor.review.views.json import briefing_json, steps_json
from editor.review.views.signed import other_half, warnings_of
from editor.sources.jobs.library import Library
from editor.team.views import elsewhere_json
from editor.threads.jobs.comment import comment
from editor.threads.views import thread_json
from editor.ui.tools import (
    MOST_CHARACTERS,
    Answer,
    Expect,
    Limit,
    Offset,
    OpenThreads,
    PageId,
    Session,
    Shard,
    as_text,
    bounded,
    marked,
    paged,
    paged_text,
)
from editor.wiki.expectation import require_as_read
from editor.wiki.paging import Window
from editor.wiki.wiki import Wiki

_AsRead = Annotated[
    str,
    Field(description="The `review_digest` from `show`. It covers the words and who signed them."),
]
_Checked = Annotated[
    list[str] | None,
    Field(description="From `walk`: the `version`, or a value of `take`, of each you agree with."),
]
_Jointly = Annotated[
    bool, Field(description="You wrote some of it, and vouch for another writer's words.")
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


class Objection(BaseModel):
    """What is wrong with one statement."""

    model_config = ConfigDict(extra="forbid")
    statement: str = Field(description="Its `id`, from `walk`.")
    text: str = Field(description="What is wrong, and what the source says.")


_Objections = Annotated[list[Objection] | None, Field(description="Each opens a thread.")]


def queue(session: Session, shard: Shard = None, offset: Offset = 0, limit: Limit = 20) -> Answer:
    """List the pages that wait for your review, most urgent first.

    Your own work is left out, unless another writer's half of a joint approval waits for yours.
    `elsewhere` has the first of those that wait on other branches, which you review like any other.
    """
    with session.open() as wiki:
        found = list_queue(wiki, session.name, window=Window(shard=shard))
    rows = [{"id": page.id, "name": page.summary.name, "state": page.state} for page in found.pages]
    return paged(rows, offset, limit) | {"elsewhere": elsewhere_json(found.elsewhere[:limit])}


def walk(
    session: Session,
    page: PageId,
    offset: Offset = 0,
    limit: Limit = 200,
    jointly: _Jointly = False,
) -> Answer:
    """List the statements of a page that lack a check, doubtful ones first, with their passages.

    Call fetch_sources first. Judge every item against `passages`, word by word: each number, name,
    date, unit and split, each "not", and who did what to whom. `doubtful` is only a hint, and most
    errors lack it. By its `backing`:
    - `quoted`, `derived`: agree if its `quotes` show all of it, and keep its `version`. A
      `standing` of `unconfirmed` means that you have no copy, or that it has the words elsewhere;
      `not-in-copy` cannot be agreed with.
    - `own`: it cites nothing. Agree only with a judgement or "not established", never a fact.
    - `unbacked`: `take` maps each proposed passage, and `own`, to a version. Keep those of the
      passages which together show all of it. If they do not, search with read_source before you
      decide. That the sources say nothing of a matter is `own`.
    Object to what a source contradicts or no source shows. Leave out what you cannot tell, or
    what may rest on a source in `without_copy`. Names of passages hold for one answer.
    Read to the last `next_offset`, then send all in one call: `checked` and `objections` of
    request_changes or check_statements, or `checked` of approve. A check shortens this list.
    `only_jointly` counts the statements that are left out because you are among their writers.
    """
    with session.open() as wiki:
        found = walking.walk(wiki, page, session.name, jointly=jointly)
        steps = found.left[offset : offset + limit]

        def size(count: int) -> int:
            return len(as_text(marked(steps_json(found, steps[:count]))))

        count = max(bisect_right(range(1, len(steps) + 1), MOST_CHARACTERS, key=size), 1)
        part = marked(steps_json(found, steps[:count]))
    return {
        "id": found.page,
        "digest": found.digest,
        "statements": tally_json(found.tally),
        "only_jointly": 0 if jointly else len(found.own.intersection(found.steps)),
        "items": list(map(bounded, part["items"])),
        "passages": {name: bounded(each) for name, each in part["passages"].items()},
        "sources": part["sources"],
        "without_copy": list(found.without_copy),
        **({"not_read_in_full": dict(found.gaps)} if found.gaps else {}),
        "total": len(found.left),
        "next_offset": offset + count if offset + count < len(found.left) else None,
    }


def check_statements(
    session: Session,
    page: PageId,
    expect: Expect,
    checked: _Checked = None,
    objections: _Objections = None,
    jointly: _Jointly = False,
) -> Answer:
    """Commit your checks of statements and your objections to others, and decide nothing.

    Name only what you read beside its passage: a check is published under your name, as an agent's.
    No sign-off is touched, so the page may be approved already. Sending it twice does no harm.
    """
    with session.open() as wiki:
        threads = _object(wiki, session, page, expect, objections)
        result = decisions.check_statements(
            wiki,
            page,
            checked or (),
            name=session.name,
            expect=[expect],
            jointly=jointly,
            agent=True,
        )
    return signed(result) | {"signed": [], "threads": threads}


def _object(
    wiki: Wiki, session: Session, page: str, expect: str, objections: list[Objection] | None
) -> list[str]:
    """Open a thread for each objection, unless the page has changed or lacks a statement."""
    if not objections:
        return []
    view = wiki.working()
    (page_id,) = view.resolve([page])
    require_as_read(view.summary(page_id), [expect])
    statements = PageStatements(view, Library(wiki), view.page(page_id))
    ids = [statements.named(each.statement.partition(":")[0]).statement.id for each in objections]
    return [
        comment(wiki, page, each.text, statement=statement, name=session.name).thread.id
        for statement, each in zip(ids, objections, strict=True)
    ]


def approve(
    session: Session,
    page: PageId,
    expect: _AsRead,
    open_threads: OpenThreads = None,
    checked: _Checked = None,
    jointly: _Jointly = False,
) -> Answer:
    """Sign and commit that you checked the page against its sources, so that it is published.

    Read all of `show` and `walk` first. Only the statements in `checked` are published as checked.
    Of an `amended` page, this approves only the changes.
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
            checked=checked or (),
            agent=True,
        )
    return signed(result)


def request_changes(
    session: Session,
    page: PageId,
    note: Annotated[str, Field(description="What has to change, in one line.")],
    expect: _AsRead,
    checked: _Checked = None,
    objections: _Objections = None,
    jointly: _Jointly = False,
) -> Answer:
    """Send a page back to its researcher or amender, and commit that.

    Put each wrong statement in `objections`, and the sound ones in `checked`: the next round then
    walks only what changed. After an error, mend the call and send all of it again.
    """
    with session.open() as wiki:
        threads = _object(wiki, session, page, expect, objections)
        result = decisions.request_changes(
            wiki,
            [page],
            note,
            name=session.name,
            expect=[expect],
            expect_signers=True,
            jointly=jointly,
            checked=checked or (),
            agent=True,
        )
    return signed(result) | ({"threads": threads} if threads else {})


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
        "statements": briefing.get("statements"),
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
        "checked": sum(map(len, result.checked.values())),
        "left_open": [thread.id for each in result.left_open.values() for thread in each],
        "half_approved": list(result.half_approved),
        "warnings": list(warnings_of(result)),
        "next_step": result.half_approved and other_half(result.half_approved),
    }
    always = {"name": result.name, "signed": result.pages, "commit": result.commit}
    return always | {key: value for key, value in if_any.items() if value}
