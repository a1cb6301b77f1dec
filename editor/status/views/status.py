"""Formats the result of `status`: for a terminal, as a reminder in Markdown and as JSON."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from editor.claims.tally import tally_json
from editor.rules.permission import waiting_halves
from editor.rules.state import SOON_DAYS, Assessment, State
from editor.status.jobs.status import Overview
from editor.team.views import elsewhere_json, elsewhere_text
from editor.text import counted, listed, shorten
from editor.threads.views import thread_json
from editor.ui.json import json_form
from editor.ui.lines import NOT_UPGRADED, Line, Span, Style, table
from editor.ui.markdown import code, escape, heading_row, row
from editor.ui.paging import extent_json
from editor.ui.signoffs import amendment_phrase

_STYLES: dict[State, Style] = {
    State.APPROVED: "green",
    State.RESEARCHED: "cyan",
    State.AMENDED: "cyan",
    State.DRAFT: "dim",
    State.INVALID: "red",
    State.CHANGED: "red",
    State.RETRACTED: "red",
}
STATE_MEANINGS = {
    State.APPROVED: "Researched and reviewed as it stands, and still fresh.",
    State.RESEARCHED: "Signed by its researcher, and waits for a review.",
    State.STALE: "A sign-off has expired, and has to be given again.",
    State.AMENDED: "Corrected after its approval. Only the correction needs a review.",
    State.CHANGES_REQUESTED: "A reviewer sent it back with a note.",
    State.RETRACTED: "Its approval was withdrawn. It needs new research.",
    State.UNBOUND: "A sign-off lacks its digest or signature, so it approves nothing.",
    State.CHANGED: "Edited since it was signed.",
    State.DRAFT: "Nobody has signed its research yet.",
    State.INVALID: "It has errors, which benchwiki check lists.",
}
_MOST_ROWS_IN_A_REMINDER = 50
_MOVED = "Facts moved"
_DISCUSSED = "Approved, with open threads"
_TITLES = {State.RESEARCHED: "Waiting for review", State.AMENDED: "Amended, waiting for review"}


def status_text(overview: Overview) -> Iterator[Line]:
    """Yield the summary, then a table with a row for each page."""
    yield Span(summary(overview), "bold")
    if not overview.evidence_is_sound:
        yield "The evidence has errors, so no disposition is shown. See: benchwiki check"
    if not overview.context.signatures and any(
        page.state is State.UNBOUND for page in overview.pages
    ):
        yield "To keep typed sign-offs instead of signing anew, see: benchwiki adopt --dry-run"
    if overview.total and not overview.context.settings.is_upgraded:
        yield NOT_UPGRADED
    if not (overview.total or overview.elsewhere):
        yield "Start one: benchwiki new-page"
    yield from _page_table(overview) if overview.pages else ()
    yield from elsewhere_text(overview.elsewhere)


def _page_table(overview: Overview) -> Iterator[Line]:
    progress = ("backed", "checked") if overview.tallies else ()
    titles = ("page", "state", "disposition", "expires", *progress, "next step")
    rows: list[list[str | Span]] = [[Span(title, "dim") for title in titles]]
    for page in overview.pages:
        state = Span(page.state, _STYLES.get(page.state, "yellow"))
        day = str(overview.first_expiry(page) or "-")
        expires = Span(day, "yellow" if overview.expires_soon(page) else "")
        disposition, step = overview.disposition(page) or "?", str(page.step or "")
        rows.append([page.id, state, disposition, expires, *_progress(overview, page), step])
    header, *lines = table(rows)
    yield from ("", header)
    for page, line in zip(overview.pages, lines, strict=True):
        yield line
        for note in remarks(overview, page):
            yield Span(f"  {note}", "italic")


def _progress(overview: Overview, page: Assessment) -> list[str]:
    tally = overview.tallies.get(page.id)
    return [f"{each}/{tally.statements}" for each in (tally.backed, tally.checked)] if tally else []


def tally_sentence(overview: Overview) -> str:
    """Return how far the pages have come, or an empty string if that is not counted."""
    if not (tally := overview.tally) or not tally.statements:
        return ""
    statements = counted(tally.statements, "statement")
    return f"{statements}: {tally.backed:,} backed, {tally.checked:,} checked."


def state_counts(pages: list[Assessment]) -> dict[State, int]:
    """Count the pages in each state that occurs."""
    counts = Counter(page.state for page in pages)
    return {state: counts[state] for state in reversed(State) if counts[state]}


def summary(overview: Overview) -> str:
    """Return the sentences that count the pages by state, and those that expire."""
    pages = counted(overview.total, "page")
    if len(overview.pages) < overview.total:
        pages = f"{len(overview.pages):,} of {pages}"
    states = ", ".join(
        f"{count:,} {state}" for state, count in state_counts(overview.pages).items()
    )
    sentence = f"{pages} on {overview.as_of}{': ' if states else ''}{states}."
    stale = list(filter(overview.is_published_stale, overview.pages))
    if any(page.state is not State.STALE for page in stale):
        sentence += f" A release would find {counted(len(stale), 'stale page')}."
    if soon := sum(map(overview.expires_soon, overview.pages)):
        sentence += f" {soon:,} will expire within {SOON_DAYS} days."
    if overview.moved:
        sentence += f" The last watch saw facts of {counted(len(overview.moved), 'page')} move."
    if overview.threads:
        sentence += f" Threads are open on {counted(len(overview.threads), 'page')}."
    if overview.cut_off:
        sentence += (
            f" This shallow clone cannot show the last approval of"
            f" {counted(len(overview.cut_off), 'page')}."
        )
    return f"{sentence} {tally_sentence(overview)}".rstrip()


def remark(page: Assessment) -> str:
    """Return why a page was retracted, sent back or amended, or else an empty string."""
    if page.state is State.RETRACTED and page.retraction:
        return f"retracted by {page.retraction.name}: {page.retraction.reason}"
    if page.objections:
        return "; ".join(f"{each.by} asks: {each.note}" for each in page.objections)
    return "; ".join(map(amendment_phrase, page.summary.signoffs.pending))


def moved_remark(overview: Overview, page: Assessment) -> str:
    """Return which of a page's facts the last watch saw move, or else an empty string."""
    facts = (each.phrase for each in overview.moved.get(page.id, ()))
    moved = listed(list(dict.fromkeys(facts)), 3)
    return moved and f"moved: {moved}"


def _threads_remark(overview: Overview, page: Assessment) -> str:
    if not (threads := overview.threads.get(page.id)):
        return ""
    said = (f"{each.first.by}: {shorten(' '.join(each.first.text.split()))}" for each in threads)
    return f"{counted(len(threads), 'open thread')}, by {listed(list(said), 3)}"


def _joint_remarks(page: Assessment) -> Iterator[str]:
    signoffs = page.summary.signoffs
    for half in waiting_halves(page):
        yield f"half approved by {half.name}; it waits for another writer's --jointly"
    if page.state is State.APPROVED and signoffs.latest_review.jointly:
        yield f"approved jointly by {signoffs.reviewers(signoffs.latest_review)}"


def remarks(overview: Overview, page: Assessment) -> list[str]:
    """Return the page's remarks, and a word on its published revision if its state hides that."""
    found = [moved_remark(overview, page), remark(page), *_joint_remarks(page)]
    found.append(_threads_remark(overview, page))
    if overview.is_published_stale(page) and page.state is not State.STALE:
        found.append(
            f"its last approved revision expired after {overview.published[page.id].expires}"
        )
    if overview.falls_to_owner(page):
        found.append(f"looked after by {page.summary.owner}")
    return list(filter(None, found))


def status_markdown(overview: Overview) -> str:
    """Return the pages that need someone, by state, with the most urgent first."""
    groups = {_MOVED: [page for page in overview.pages if page.id in overview.moved]}
    others = [page for page in overview.pages if page.id not in overview.moved]
    for state in sorted(State, key=lambda state: state is State.DRAFT):
        pages = [page for page in others if page.state is state]
        if state is State.APPROVED:
            filtered = len(overview.pages) < overview.total
            groups["Approved, but expiring"] = [p for p in pages if p.expires_soon]
            fresh = [p for p in pages if not p.expires_soon]
            groups[_DISCUSSED] = [p for p in fresh if p.id in overview.threads]
            groups["Approved"] = [p for p in fresh if filtered and p.id not in overview.threads]
        else:
            groups[_TITLES.get(state, state.capitalize())] = pages
    parts = ["## Freshness desk", summary(overview)]
    for title, pages in groups.items():
        if pages:
            parts += [f"### {title} ({len(pages):,})", _reminder_table(overview, pages)]
    return "\n\n".join(parts) + "\n"


def _reminder_table(overview: Overview, pages: list[Assessment]) -> str:
    progress = ("Backed", "Checked") if overview.tallies else ()
    lines = [heading_row("Page", "Researcher", "Expires", *progress, "Next step")]
    by_urgency = sorted(
        pages, key=lambda page: (str(overview.first_expiry(page) or "never"), page.id)
    )
    for page in by_urgency[:_MOST_ROWS_IN_A_REMINDER]:
        step = str(page.step or "")
        steps = filter(None, [step and code(step), *map(escape, remarks(overview, page))])
        researcher = escape(page.summary.signoffs.research.name)
        expires = str(overview.first_expiry(page) or "")
        cells = code(page.id), researcher, expires, *_progress(overview, page)
        lines.append(row(*cells, "<br>".join(steps)))
    if (more := len(pages) - _MOST_ROWS_IN_A_REMINDER) > 0:
        only = "" if pages[0].id in overview.moved else f" --state {pages[0].state}"
        lines.append(f"\nAnd {more:,} more: `benchwiki status{only}`")
    return "\n".join(lines)


@json_form.register
def status_json(overview: Overview) -> dict[str, Any]:
    """Return the day, the count of each state, and every page."""
    return {
        "as_of": overview.as_of.isoformat(),
        "counts": state_counts(overview.pages),
        "pages": [page_json(overview, page) for page in overview.pages],
        "statements": tally_json(overview.tally),
        "elsewhere": elsewhere_json(overview.elsewhere),
        "cut_off": overview.cut_off,
    } | extent_json(overview.extent)


def page_json(overview: Overview, page: Assessment) -> dict[str, Any]:
    """Return one page's state, sign-offs, expiry and next step."""
    research, review, *_ = signoffs = page.summary.signoffs
    published, first_expiry = overview.published.get(page.id), overview.first_expiry(page)
    return {
        "id": page.id,
        "state": page.state,
        "digest": page.summary.digest,
        "expires": page.expires and page.expires.isoformat(),
        "path": page.summary.path,
        "name": page.summary.name,
        "category": page.summary.category,
        "owner": page.summary.owner,
        "disposition": overview.disposition(page),
        "researched": research.date,
        "researched_by": research.name,
        "reviewed": review.date,
        "reviewed_by": signoffs.reviewers(review),
        "half_approved_by": [half.name for half in waiting_halves(page)],
        "amendments": [
            entry | {"digest": each.stamp.digest}
            for entry, each in zip(
                signoffs.published_amendments(), signoffs.amendments, strict=True
            )
        ],
        "next_step": str(page.step or ""),
        "note": remark(page),
        "statements": tally_json(overview.tallies.get(page.id)),
        "open_threads": list(map(thread_json, overview.threads.get(page.id, ()))),
        "moved": [fact._asdict() for fact in overview.moved.get(page.id, ())],
        "first_expiry": first_expiry and first_expiry.isoformat(),
        "published": published
        and {
            "expires": published.expires.isoformat(),
            "stale": published.is_stale,
            "commit": published.commit,
        },
    }
