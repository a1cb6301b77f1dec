"""Reads and writes retractions. Each is a file of its own, so no revert of a page undoes it."""

import json
from collections.abc import Iterable

from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page.schema.freshness import Stamp
from editor.rules.signoffs import retractions_v1
from editor.rules.signoffs.digest import Digests, Version
from editor.rules.signoffs.people import People
from editor.rules.signoffs.retractions_v1 import Retraction
from editor.rules.signoffs.stamps import Signoffs

__all__ = [
    "SUFFIX",
    "Retraction",
    "Retractions",
    "new_retraction",
    "read_retraction",
    "retraction_file",
]

SUFFIX = ".json"
_ID_LENGTH = 12


class Retractions:
    """Holds a wiki's retractions, by page."""

    def __init__(self, entries: Iterable[Retraction] = ()) -> None:
        self.entries = tuple(entries)
        self._by_page: dict[str, list[Retraction]] = {}
        for entry in self.entries:
            self._by_page.setdefault(entry.page, []).append(entry)

    def of(self, *ids: str) -> list[Retraction]:
        """List the retractions under these ids, the oldest of each first."""
        return [entry for each in ids for entry in self._by_page.get(each, ())]

    def latest(self, page_id: str) -> Retraction | None:
        """Return the page's last retraction, whether or not it still bars anything."""
        return self._by_page[page_id][-1] if page_id in self._by_page else None

    def barring(
        self, page_id: str, signoffs: Signoffs, digests: Digests | None, people: People
    ) -> Retraction | None:
        """Return the last retraction that bars these sign-offs of the page."""
        for entry in reversed(self.of(page_id)):
            if not entry.id:
                if retractions_v1.bars(entry, signoffs, digests, people):
                    return entry
            elif signoffs.research.is_present and bars(
                entry, signoffs.research, digests and digests.v2
            ):
                return entry
        return None


def bars(entry: Retraction, stamp: Stamp, words: str | None) -> bool:
    """Tell whether a retraction bars a sign-off: one that does not name it, or one of its words."""
    return entry.id not in stamp.retractions or words in entry.digests


def new_retraction(
    page: str, time: str, name: str, reason: str, words: Iterable[str]
) -> Retraction:
    """Make a retraction of these words, with an id that no other gets."""
    digests = tuple(dict.fromkeys(words))
    unique = Version.V2.of_parts("retraction", page, time, name, reason, *digests)
    return Retraction(page, time[:10], name, reason, digests, unique[-_ID_LENGTH:])


def retraction_file(folder: str, entry: Retraction) -> tuple[str, bytes]:
    """Return the path and the bytes of a retraction's file."""
    said = {"date": entry.date, "name": entry.name, "reason": entry.reason, "words": entry.digests}
    data = json.dumps(said, indent=2, ensure_ascii=False) + "\n"
    return f"{folder}/{entry.page}/{entry.id}{SUFFIX}", data.encode()


def read_retraction(data: bytes, folder: str, path: str) -> Retraction:
    """Read a retraction's file, or raise `Unreadable`."""
    page, _, name = path.removeprefix(f"{folder}/").removesuffix(SUFFIX).rpartition("/")
    try:
        said = json.loads(data)
        texts, words = (said["date"], said["name"], said["reason"]), said["words"]
        if (
            page
            and isinstance(words, list)
            and all(isinstance(each, str) for each in (*texts, *words))
        ):
            return Retraction(page, *texts, tuple(words), name)
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    fix = f"Restore it from Git's history. Only `retract` writes {folder}/PAGE/ID.json."
    raise Unreadable(Finding.error(path, Place(), "retractions", "this retraction is damaged", fix))
