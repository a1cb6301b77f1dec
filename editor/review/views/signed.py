"""Formats the results of `research`, `amend` and `review`, for a terminal and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from editor.claims.views.json import page_claims_json
from editor.claims.views.text import no_copies, overview
from editor.review.jobs.signing import LATELY_DAYS, Signed
from editor.rules.steps import Command, Step
from editor.team.views import elsewhere_json, overlap_warnings
from editor.text import counted, listed
from editor.threads.thread import Thread
from editor.threads.views import thread_json, thread_lines
from editor.ui.errors import refused_json
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, commit_span, wrap
from editor.watch.views import lost_and_added, source_change_json
from editor.wiki.commit_messages import Act


def signed_text(result: Signed, width: int, *, with_claims: bool = True) -> Iterator[Line]:
    """Yield who signed which pages, what became of their threads, and the next step."""
    if with_claims and result.claims:
        yield from (*overview(result.claims, width, named=len(result.pages) > 1), "")
    for page_id, ids in result.checked.items():
        made = commit_span(result.commit) if result.act is Act.CHECK else ""
        how_many = f"{counted(len(ids), 'statement')} of {page_id} as {result.name}"
        yield [Span("Checked ", "green"), how_many, made]
    if result.act is Act.CHECK:
        yield from () if result.checked else ["Nothing was checked."]
        return
    restored = result.restored
    if restored:
        back = f"{listed(restored)}: the approved words are back, and no amendment is pending"
        yield [Span("Restored ", "green"), back, commit_span(result.commit)]
    if halves := result.half_approved:
        gave = f"{listed(halves)} as {result.name}"
        yield [Span("Half approved ", "yellow"), gave, commit_span(result.commit)]
        yield f"Nothing is published until {other_half(halves)}"
    whole = [page for page in result.pages if page not in halves]
    if not (pages := result.amended if restored else whole):
        return
    page = pages[0] if len(pages) == 1 else "PAGE"
    role, mend = ("amender", Command.AMEND) if result.amended else ("researcher", Command.RESEARCH)
    merging = f"have {result.side_branch} merged" if result.side_branch else ""
    done, next_step = {
        Act.RESEARCH: ("Researched", f"someone else runs {Step(Command.REVIEW, page)}"),
        Act.RENEW: ("Renewed", "someone else runs benchwiki review"),
        Act.AMEND: ("Amended", f"someone else runs {Step(Command.REVIEW, page)}"),
        Act.APPROVE: ("Approved", merging or "benchwiki release, to publish"),
        Act.REQUEST_CHANGES: (
            "Sent back",
            f"its {role} mends it and runs {Step(mend, page)}",
        ),
    }[result.act]
    yield [
        Span(f"{done} ", "green"),
        f"{listed(pages)} as {result.name}",
        commit_span(result.commit),
    ]
    for page_id, threads in result.cleared.items():
        waiting = [thread for thread in threads if not thread.is_resolved]
        unresolved = f", {len(waiting):,} unresolved:" if waiting else "."
        yield f"Cleared {counted(len(threads), 'thread')} on {page_id}{unresolved}"
        for thread in waiting:
            yield from thread_lines(thread, width, "  ")
    for page_id, threads in result.left_open.items():
        yield f"Left {counted(len(threads), 'thread')} open on {page_id}:"
        for thread in threads:
            yield from thread_lines(thread, width, "  ")
    for warning in warnings_of(result):
        yield from wrap(Span(warning, "yellow"), width)
    for page_id, changes in result.source_changes.items():
        yield Span(f"Read what has changed in the sources of {page_id}:", "yellow")
        for change in changes:
            yield from (Span(f"  {change.url}", "cyan"), *lost_and_added(change, width))
    yield f"Next: {'benchwiki sync, and then ' * result.has_remote}{next_step}"


def warnings_of(result: Signed) -> Iterator[str]:
    """Yield what a signer should know of what they have just signed."""
    page = result.pages[0] if len(result.pages) == 1 else "PAGE"
    if result.amendable:
        yield (
            f"You are now the researcher of all of {listed(result.amendable)}. An edit alone "
            f"keeps researcher, reviewer and expiry if signed with: {Step(Command.AMEND, page)}"
        )
    if result.unopened:
        yield (
            f"No source of {listed(result.unopened)} was accessed in the last {LATELY_DAYS} days."
            " Research vouches that the page is true today: open them, and update their dates."
        )
    if result.unrecorded:
        yield (
            f"The passages behind {listed(result.unrecorded)} are over the size limit of 1 MiB, so"
            " they were not recorded and `sources watch` cannot follow them. Split the page in two."
        )
    yield from overlap_warnings(result.elsewhere)
    judged = {each.id for each in result.claims}
    if result.act is Act.RESEARCH and (bare := [p for p in result.pages if p not in judged]):
        yield from no_copies(bare)


def other_half(pages: Sequence[str]) -> str:
    """Say what completes a joint approval of these pages."""
    page = pages[0] if len(pages) == 1 else "PAGE"
    return f"another of its writers runs {Step(Command.REVIEW, page)} --approve --jointly"


@json_form.register
def signed_json(result: Signed) -> dict[str, Any]:
    """Return the pages that were signed, and why each of the others was refused.

    The keys after `commit` appear only if they hold something.
    """
    claims = list(map(page_claims_json, result.claims))
    extras = {
        "cleared": _threads_json(result.cleared),
        "left_open": _threads_json(result.left_open),
        "half_approved": list(result.half_approved),
        "checked": [{"id": each, "statements": list(ids)} for each, ids in result.checked.items()],
        "claims": claims,
        "elsewhere": elsewhere_json(result.elsewhere),
        "unopened": list(result.unopened),
        "unrecorded": list(result.unrecorded),
        "source_changes": [
            {"id": page_id} | source_change_json(change)
            for page_id, changes in result.source_changes.items()
            for change in changes
        ],
    }
    return {
        "name": result.name,
        "signed": result.pages,
        **({"restored": restored} if (restored := result.restored) else {}),
        "refused": refused_json(result.refused),
        "commit": result.commit,
    } | {key: value for key, value in extras.items() if value}


def _threads_json(pages: Mapping[str, Sequence[Thread]]) -> list[dict[str, Any]]:
    return [{"id": each, "threads": list(map(thread_json, pages[each]))} for each in pages]
