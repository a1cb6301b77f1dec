"""Finds the revision of each working page that a release would publish, and when it expires."""

import os
from datetime import date
from typing import Any, NamedTuple

from editor.errors import Code, UsageError
from editor.rules.context import Context
from editor.rules.publication import (
    NONE_STANDS,
    LastReview,
    is_as_reviewed,
    is_its_own_approval,
    why_unpublished,
)
from editor.rules.state import Assessment, assess
from editor.rules.steps import Command, Step
from editor.rules.summary import Summary, summarize
from editor.store.cache import content_key
from editor.store.history import History
from editor.wiki.history.approvals import ReviewLost, last_approval
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

_NOT_AMENDABLE = NONE_STANDS.keys() - {LastReview.DISPUTED}  # an amendment settles a dispute


class Publishable(NamedTuple):
    """The revision of a page that a release would publish."""

    expires: date
    is_stale: bool
    commit: str | None  # None if it is the page as it stands


class Outlook(NamedTuple):
    """What the history adds to the assessment of some pages."""

    pages: list[Assessment]  # with `research` as the step where `amend` would be refused
    published: dict[str, Publishable]  # of the pages that a release would hold
    cut_off: list[str]  # the pages whose last approval lies beyond a shallow clone


class _Search(NamedTuple):
    review: LastReview
    summary: Summary | None = None
    commit: str | None = None


class _Kept(NamedTuple):
    """The outcome of a search, with what tells whether it still holds."""

    head: str
    lineage: str
    search: list[Any] | None


def outlook_of(wiki: Wiki, view: View, pages: list[Assessment], context: Context) -> Outlook:
    """Work out from the history what a release would publish of these pages.

    A stale revision counts whatever the setting `stale` says.
    """
    ids = [page.id for page in pages if not is_its_own_approval(page.summary)]
    searches = _searches(wiki, view, ids)
    found, unknown = {}, []
    for page in pages:
        search = searches.get(page.id, _Search(LastReview.FOUND))
        if search is None:
            unknown.append(page.id)
            continue
        if is_as_reviewed(page.summary) and not page.summary.signoffs.is_sent_back:
            # History can withdraw such a page, but has no better revision of it.
            search = _Search(search.review if search.review in NONE_STANDS else LastReview.FOUND)
        revision = assess(search.summary, context, warnings=False) if search.summary else page
        if revision.expires and not why_unpublished(revision, search.review, context, "publish"):
            is_stale = revision.expires < context.as_of
            found[page.id] = Publishable(revision.expires, is_stale, search.commit)
    pages = [_with_possible_step(page, searches.get(page.id)) for page in pages]
    return Outlook(pages, found, unknown)


def _with_possible_step(page: Assessment, search: _Search | None) -> Assessment:
    """Ask for research in place of an amendment that has no approval left to rest on."""
    if search and search.review in _NOT_AMENDABLE and page.needs(Command.AMEND):
        return page._replace(step=Step(Command.RESEARCH, page.id))
    return page


def _searches(wiki: Wiki, view: View, ids: list[str]) -> dict[str, _Search | None]:
    """Search the history of each page. An outcome is kept until a commit touches its page."""
    if not ids or not (head := wiki.repo.find_commit("HEAD")):
        return dict.fromkeys(ids, _Search(LastReview.NEVER))
    edges = " ".join(sorted(wiki.repo.shallow_edges)).encode()
    place = os.fsencode(wiki.prefix)
    scope = content_key(view.schema.fingerprint, view.snapshot.mailmap() or b"", place, edges)
    cache = view.cache("approvals", scope.encode())
    kept = {page_id: _Kept(*row) for page_id, row in (cache.find("pages") or {}).items()}
    if unsure := [each for each in ids if each not in kept or kept[each].head != head]:
        committed, compared = wiki.at(head).under(view.policy), view.cache("commits")
        history = committed.history(compared)
        for page_id in view.progress(unsure, len(unsure), "Finding approved revisions"):
            lineage = _lineage_key(committed, history, page_id)
            if page_id in kept and kept[page_id].lineage == lineage:
                row = kept[page_id].search
            else:
                row = _as_row(_search(committed, history, page_id))
            kept[page_id] = _Kept(head, lineage, row)
        cache.put("pages", {page_id: kept[page_id] for page_id in kept.keys() & view.paths.keys()})
        cache.save()
        compared.save()
    return {page_id: _from_row(kept[page_id].search) for page_id in ids}


def _lineage_key(committed: View, history: History, page_id: str) -> str:
    """Hash all that a search can depend on in the history: the page's revisions."""
    nodes = history.lineages[f"{page_id}.md"] if page_id in committed.paths else []
    links = ((node.commit, node.blobs, [each.commit for each in node.parents]) for node in nodes)
    return content_key(ascii(list(links)).encode())


def _search(committed: View, history: History, page_id: str) -> _Search | None:
    try:
        if page_id in committed.paths and (found := last_approval(committed, history, page_id)):
            summary = summarize(found.page)._replace(signoffs=found.signoffs)
            return _Search(LastReview.FOUND, summary, found.commit)
    except ReviewLost as lost:
        return _Search(lost.why)
    except UsageError as error:
        if error.code is not Code.NEEDS_HISTORY:
            raise
        return None
    return _Search(LastReview.NEVER)


def _as_row(search: _Search | None) -> list[Any] | None:
    return search and [search.review.name, search.summary, search.commit]


def _from_row(row: list[Any] | None) -> _Search | None:
    if row is None:
        return None
    review, summary, commit = row
    return _Search(LastReview[review], summary and Summary.from_json(summary), commit)
