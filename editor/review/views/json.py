"""Formats what waits for a reviewer as JSON."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from editor.claims.batch import Quote
from editor.claims.jobs.statements import ShownQuote, ShownStatement
from editor.claims.quoting import QuoteContext, QuoteStanding
from editor.claims.tally import tally_json
from editor.claims.views.json import page_claims_json
from editor.diff.grouping import Comparison, compare, place, replacements
from editor.diff.jobs.comparison import PageDiff
from editor.diff.views.json import page_diff_json
from editor.errors import BenchwikiError
from editor.page.changes.change import Change, ChangeKind
from editor.review.jobs.briefing import Briefing, LastRound, ReviewKind, waiting_signoffs
from editor.review.jobs.checks import offers, version_with
from editor.review.jobs.groups import Agenda, Group
from editor.review.jobs.queue import Queue
from editor.review.jobs.walk import Walk
from editor.team.views import elsewhere_json
from editor.threads.views import thread_json
from editor.ui.changes import change_json
from editor.ui.errors import refused_json
from editor.ui.json import json_form
from editor.ui.paging import extent_json
from editor.watch.changes import SourceChange
from editor.watch.views import source_change_json
from editor.wiki.paging import Extent

_AROUND = 160  # characters on each side of a passage


class Listed(NamedTuple):
    """Holds a briefing as JSON, with what its group's entry is made from."""

    data: dict[str, Any]
    kind: ReviewKind
    changes: Sequence[Change] | None  # since its approval

    @classmethod
    def of(cls, page: Briefing) -> Self:
        """Format a briefing. A renewal's access dates are each page's own, and not its group's."""
        changes = page.since_approval.changes if page.since_approval else None
        return cls(briefing_json(page), page.kind, [] if page.is_renewed else changes)


@json_form.register
def agenda_json(agenda: Agenda) -> dict[str, Any]:
    """Return the groups to read, and why each other page cannot be reviewed."""
    groups = [list(map(Listed.of, group.pages)) for group in agenda.groups]
    return listing_json(agenda.name, groups, agenda.refused, agenda.extent)


def listing_json(
    name: str, groups: list[list[Listed]], refused: dict[str, BenchwikiError], extent: Extent | None
) -> dict[str, Any]:
    """Return the same, from pages that are formatted already."""
    entries = list(map(_group_json, groups))
    return {"name": name, "groups": entries, "refused": refused_json(refused)} | extent_json(extent)


@json_form.register
def queue_json(queue: Queue) -> dict[str, Any]:
    """Return each page that waits and who signed it. Its digest comes with reading it."""
    pages = [
        {
            "id": page.id,
            "name": page.summary.name,
            "category": page.summary.category,
            "state": page.state,
            "signed": [signoff._asdict() for signoff in waiting_signoffs(page)],
        }
        for page in queue.pages
    ]
    away = elsewhere_json(queue.elsewhere)
    return {"name": queue.name, "pages": pages, "elsewhere": away} | extent_json(queue.extent)


@json_form.register
def group_json(group: Group) -> dict[str, Any]:
    """Return the changes that a group's pages share, and each page with its digest."""
    return _group_json(list(map(Listed.of, group.pages)))


def _group_json(pages: list[Listed]) -> dict[str, Any]:
    changes = {page.data["id"]: page.changes for page in pages if page.changes is not None}
    shared = _shared_changes(compare(changes)) if changes else None
    return {"kind": pages[0].kind, "changes": shared, "pages": [page.data for page in pages]}


@json_form.register
def briefing_json(page: Briefing) -> dict[str, Any]:
    """Return one page's digest, its signers, and its changes with their own context."""
    return {
        "id": page.id,
        "state": page.assessment.state,
        "digest": page.digest,
        "signed": [signoff._asdict() for signoff in page.signed],
        "jointly_with": list(page.partners),
        "changes": changes_json(page.since_approval) if page.since_approval else None,
        "sent_back": sent_back_json(page.last_round),
        "statements": tally_json(page.tally),
        "claims": page_claims_json(page.claims.latest) if page.claims else None,
        "source_changes": source_changes_json(page.source_changes),
        "threads": list(map(thread_json, page.threads)),
        "unsourced": page.unsourced,
        "caveat": page.caveat,
        "findings": [finding._asdict() for finding in page.assessment.findings],
    }


@json_form.register
def walk_json(walk: Walk) -> dict[str, Any]:
    """Return what is left of a walk, with each passage once."""
    return {
        "id": walk.page,
        "digest": walk.digest,
        "statements": tally_json(walk.tally),
    } | steps_json(walk, walk.left)


def steps_json(walk: Walk, steps: Sequence[ShownStatement]) -> dict[str, Any]:
    """Return these statements and, by name, their passages and sources. Empty keys are left out."""
    names: dict[Quote, str] = {}
    urls: dict[str, str] = {}
    passages: dict[str, dict[str, Any]] = {}

    def name_of(shown: ShownQuote, *, is_quoted: bool) -> str:
        name = names.setdefault(quote := shown.quote, f"p{len(names) + 1}")
        around = walk.context(quote) if is_quoted else QuoteContext(under=quote.under)
        about = {
            "source": urls.setdefault(quote.source, f"s{len(urls) + 1}"),
            "under": " > ".join(around.under),
            "before": " ".join(around.before)[-_AROUND:],
            "passage": quote.passage,
            "after": " ".join(around.after)[:_AROUND],
            "standing": is_quoted and shown.standing,
            "by_hand": quote.by_hand or shown.is_copy_by_hand,
        }
        passages[name] = passages.get(name, {}) | _filled(about)
        return name

    def proposal(quote: Quote) -> str:
        return name_of(ShownQuote(quote, QuoteStanding.CONFIRMED), is_quoted=False)

    def step(shown: ShownStatement) -> dict[str, Any]:
        statement, backing = shown.backed.statement, shown.backed.backing
        own, *proposed = offers(shown)
        said = {
            "id": shown.id,
            "path": statement.path,
            "columns": " | ".join(statement.columns),
            "text": statement.text,
            "doubtful": shown.is_doubtful,
            "cannot_be_checked": shown.fault,
            "backing": backing.kind if backing else "unbacked",
            "threads": list(map(thread_json, walk.objected.get(shown.id, ()))),
        }
        if backing:
            quotes = [name_of(each, is_quoted=True) for each in shown.quotes]
            more = {"derived": backing.derived, "quotes": quotes, "version": shown.backed.version}
            return _filled(said | more | {"see_also": list(map(proposal, walk.rivals(shown)))})
        choices = {proposal(each.quotes[0]): each for each in proposed} | {"own": own}
        return _filled(said) | {"take": {k: version_with(shown, v) for k, v in choices.items()}}

    items = list(map(step, steps))
    return {"items": items, "passages": passages, "sources": {v: k for k, v in urls.items()}}


def _filled(parts: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in parts.items() if value}


def sent_back_json(last: LastRound | None) -> dict[str, Any] | None:
    """Return the last request for changes, all those of its round, and what was changed since."""
    if last is None:
        return None
    requests = [each._asdict() for each in last.requests]
    return last.request._asdict() | {"requests": requests, "changes": changes_json(last.since)}


def source_changes_json(changes: Sequence[SourceChange]) -> list[dict[str, Any]]:
    """Return what each source has changed since the approval."""
    return list(map(source_change_json, changes))


def changes_json(diff: PageDiff) -> list[dict[str, Any]]:
    """Return the changes of a page's words, without those of its sign-offs."""
    return list(page_diff_json(diff)["changes"])


def _shared_changes(changes: Comparison) -> list[dict[str, Any]]:
    """List each change that all pages have, and then a table for each place where they differ."""
    shared = [_replaced([each]) or change_json(each) for each in changes.shared]
    for rows in changes.tables:
        head = {"kind": ChangeKind.CHANGED, "path": place(rows[0].change)}
        table = [{"ids": row.ids} | change_json(row.change) for row in rows]
        shared.append(head | _replaced([row.change for row in rows]) | {"rows": table})
    return shared


def _replaced(changes: Sequence[Change]) -> dict[str, Any]:
    """Return the words of prose that each of these changes replaces, if they are the same."""
    first, *others = map(replacements, changes)
    if not first or any(each != first for each in others):
        return {}
    replaced = [each._asdict() for each in first]
    return {"kind": changes[0].kind, "path": changes[0].path, "replaced": replaced}
