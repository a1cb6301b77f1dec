"""Finds the threads, citations, scores and evidence that are filed under a page's id."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from editor.errors import Refused
from editor.records.redirects import Redirects
from editor.store.edits import Edit
from editor.wiki import citations, threads
from editor.wiki.cards import card_paths, read_cards
from editor.wiki.evidence import read_evidence
from editor.wiki.view import View

if TYPE_CHECKING:
    from editor.eligibility.gate import Verdict


class PageFiles(NamedTuple):
    """A kind of file that is kept under a page's id, and so has to move with the page."""

    name: str
    owners: Callable[[View], Collection[str]]  # the ids that have such files
    moving_edits: Callable[[View, str, str], list[Edit]]  # from an old id to a new or existing one


PAGE_FILES = (
    PageFiles("threads", threads.pages_with_threads, threads.moving_edits),
    PageFiles("citations", citations.pages_with_citations, citations.moving_edits),
)


def in_present_ids(view: View, verdicts: dict[str, "Verdict"]) -> dict[str, "Verdict"]:
    """File each verdict on an earlier id under the page that the id leads to."""
    named = {each for verdict in verdicts.values() for each in (verdict.id, verdict.canonical_id)}
    if named <= view.paths.keys():
        return verdicts
    redirects = Redirects({name: page.earlier_ids for name, page in view.summaries.items()})
    ids = sorted({redirects.targets.get(each, each) for each in verdicts})
    return {each: found for each in ids if (found := redirects.verdict(each, verdicts))}


def models_scored(view: View, ids: Collection[str]) -> int:
    """Count the model cards that have a score under any of these ids, and can be read."""
    count = 0
    for path in card_paths(view):
        with suppress(Refused):
            data = view.snapshot.read(path) or b""
            if any(page_id.encode() in data for page_id in ids):
                count += any(map(read_cards(view, [path]).rows, ids))
    return count


def evidence_naming(view: View, ids: Collection[str]) -> list[str]:
    """List the benchmarks whose evidence is about one of these ids, or makes them its alias."""
    with suppress(Refused):  # `check` reports evidence that cannot be read
        if dossier := read_evidence(view):
            items = dossier.evidence.items()
            return [name for name, item in items if name in ids or item.canonical_id in ids]
    return []
