"""Remembers which facts moved at this clone's last watch, so that `status` reads no source."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from editor.claims.batch import checksum
from editor.claims.jobs.ledger import read_ledger
from editor.claims.statement import statements_of
from editor.errors import BenchwikiError
from editor.sources.jobs.library import cited_urls
from editor.store.files import read_file, write_whole
from editor.wiki.view import View

_MOST_BYTES = 1 << 26


class MovedFact(NamedTuple):
    """A value of a page with what a source says in its place, or a statement that lost a quote."""

    url: str
    path: str
    value: str  # empty, as is `now`, for a lost quote
    now: str
    statement: str = ""  # its id
    text: str = ""  # its words

    @property
    def phrase(self) -> str:
        """Say in a few words what happened."""
        return (
            f"{self.path} {self.value} → {self.now}" if self.value else f"{self.path} lost a quote"
        )


_Notes = dict[str, list[tuple[str, MovedFact]]]  # by page, each fact after what it rested on


def moved_at_last_watch(view: View) -> dict[str, list[MovedFact]]:
    """Return the moved facts by page, but for those that were recorded or backed again since."""
    moved = {}
    for page_id, notes in _read(view).items():
        with suppress(BenchwikiError):
            present = (
                _noted(view, page_id, [fact for _, fact in notes]) if page_id in view.paths else []
            )
            moved[page_id] = [fact for grounds, fact in present if (grounds, fact) in notes]
    return {page_id: facts for page_id, facts in moved.items() if facts}


def remember_watch(view: View, moved: Mapping[str, Sequence[MovedFact]]) -> None:
    """Note the moved facts of the pages that were watched. The caller must hold a lock."""
    notes = {page_id: note for page_id, note in _read(view).items() if page_id not in moved}
    notes |= {each: _noted(view, each, facts) for each, facts in moved.items() if facts}
    write_whole(_file(view), json.dumps(notes).encode())


def _read(view: View) -> _Notes:
    with suppress(BenchwikiError, OSError, ValueError, TypeError):  # the next watch writes it anew
        pages = dict(json.loads(read_file(_file(view), _MOST_BYTES)))
        return {
            page_id: [(grounds, MovedFact(*map(str, fact))) for grounds, fact in notes]
            for page_id, notes in pages.items()
        }
    return {}


def _noted(view: View, page_id: str, facts: Sequence[MovedFact]) -> list[tuple[str, MovedFact]]:
    """Put before each fact what it rests on: its source's record, or else its lost quotes."""
    ledger, notes = read_ledger(view, view.summary(page_id))[0], []
    page = view.page(page_id)
    urls, stated = cited_urls(page), {each.id for each in statements_of(page.meaning)}
    for fact in (each for each in facts if not each.statement or each.statement in stated):
        record, backing = ledger.record(fact.url), ledger.backing(fact.statement, urls)
        grounds = record.hash if record and fact.value else ""
        notes.append((grounds + (checksum(backing.model_dump_json()) if backing else ""), fact))
    return notes


def _file(view: View) -> Path:
    return view.snapshot.repo.state_dir / "watch.json"
