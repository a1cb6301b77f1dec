"""Remembers which facts moved at this clone's last watch, so that `status` reads no source."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from editor.claims.jobs.citations import citations_path
from editor.errors import BenchwikiError
from editor.store.cache import content_key
from editor.store.files import read_file, write_whole
from editor.wiki.view import View

_MOST_BYTES = 1 << 26


class MovedFact(NamedTuple):
    """A value of a page, and what one of its sources says in its place."""

    url: str
    path: str
    value: str
    now: str


def moved_at_last_watch(view: View) -> dict[str, list[MovedFact]]:
    """Return the moved facts by page. A page that was recorded again since has none."""
    with suppress(BenchwikiError):
        return {
            page_id: facts
            for page_id, (record, facts) in _read(view).items()
            if page_id in view.paths and record == _record_key(view, page_id)
        }
    return {}


def remember_watch(view: View, moved: Mapping[str, Sequence[MovedFact]]) -> None:
    """Note the moved facts of the pages that were watched. The caller must hold a lock."""
    notes = {page_id: note for page_id, note in _read(view).items() if page_id not in moved}
    notes |= {each: (_record_key(view, each), [*facts]) for each, facts in moved.items() if facts}
    write_whole(_file(view), json.dumps(notes).encode())


def _read(view: View) -> dict[str, tuple[str, list[MovedFact]]]:
    with suppress(BenchwikiError, OSError, ValueError, TypeError):  # the next watch writes it anew
        notes = dict(json.loads(read_file(_file(view), _MOST_BYTES)))
        return {
            page_id: (record, [MovedFact(*map(str, fact)) for fact in facts])
            for page_id, (record, facts) in notes.items()
        }
    return {}


def _record_key(view: View, page_id: str) -> str:
    return content_key(view.snapshot.read(citations_path(view, page_id)) or b"")


def _file(view: View) -> Path:
    return view.snapshot.repo.state_dir / "watch.json"
