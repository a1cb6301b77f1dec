"""Remembers which facts moved at this clone's last watch, so that `status` reads no source."""

import json
from collections.abc import Iterator, Mapping, Sequence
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


class _Note(NamedTuple):
    """The moved facts of one page."""

    grounds: list[str]  # of each fact
    facts: list[MovedFact]


def moved_at_last_watch(view: View) -> dict[str, list[MovedFact]]:
    """Return the moved facts by page, but for those that were mended or recorded again since."""
    moved = {}
    for page_id in (notes := _read(view)).keys() & view.paths.keys():
        with suppress(BenchwikiError):
            then, facts = notes[page_id]
            every = zip(facts, then, _grounds(view, page_id, facts), strict=False)
            moved[page_id] = [fact for fact, was, now in every if was == now]
    return {page_id: facts for page_id, facts in sorted(moved.items()) if facts}


def remember_watch(view: View, moved: Mapping[str, Sequence[MovedFact]]) -> None:
    """Note the moved facts of the pages that were watched. The caller must hold a lock."""
    notes = {page_id: note for page_id, note in _read(view).items() if page_id not in moved}
    for page_id, facts in moved.items():
        if facts:
            notes[page_id] = _Note(list(_grounds(view, page_id, facts)), list(facts))
    write_whole(_file(view), json.dumps(notes).encode())


def _read(view: View) -> dict[str, _Note]:
    notes = {}
    with suppress(BenchwikiError, OSError, ValueError, TypeError):  # the next watch writes it anew
        pages = dict(json.loads(read_file(_file(view), _MOST_BYTES)))
        for page_id, (grounds, facts) in pages.items():
            each = grounds if isinstance(grounds, list) else [""] * len(facts)  # an old record's
            notes[page_id] = _Note(each, [MovedFact(*map(str, fact)) for fact in facts])
    return notes


def _grounds(view: View, page_id: str, facts: Sequence[MovedFact]) -> Iterator[str]:
    """Yield what each fact rests on: its statement's backing, and for a value the record too."""
    ledger, page = read_ledger(view, view.summary(page_id))[0], view.page(page_id)
    urls, stated = cited_urls(page), {each.id for each in statements_of(page.meaning)}
    for fact in facts:
        record, backing = ledger.record(fact.url), ledger.backing(fact.statement, urls)
        recorded = record.hash if record and record.checksums and fact.value else ""
        backed = checksum(backing.model_dump_json()) if backing else ""
        yield recorded + backed + (fact.statement if fact.statement in stated else "")


def _file(view: View) -> Path:
    return view.snapshot.repo.state_dir / "watch.json"
