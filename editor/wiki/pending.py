"""Keeps the writers of each sign-off that waits for review in a file of its own.

A merge keeps only one side's sign-offs, and a squash leaves no history to find the other's in.
"""

import json
import posixpath
from functools import cached_property

from pydantic import TypeAdapter, ValidationError

from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page.schema.freshness import Stamp
from editor.rules import copies
from editor.rules.permission import unreviewed
from editor.rules.signoffs.stamps import Signoffs
from editor.rules.summary import Summary
from editor.text import decode
from editor.wiki.transaction import Edit
from editor.wiki.view import View

FOLDER = f"{copies.FOLDER}/pending"


class PendingFiles:
    """Reads and replaces the files `.approved/pending/PAGE.SIGNOFF.json`."""

    def __init__(self, view: View) -> None:
        self._view = view

    def paths(self, page: Summary) -> list[str]:
        """List the files that are kept under any of a page's ids."""
        earlier = (each for each in page.earlier_ids if each not in self._view.paths)
        return [path for name in {page.id, *earlier} for path in self._by_page.get(name, ())]

    def lacks(self, page: Summary) -> bool:
        """Tell whether the page waits under a sign-off whose writers were never written down."""
        last = unreviewed(page.signoffs)[-1:]
        return any(
            not (stamp.writers or any(path.endswith(_suffix(stamp)) for path in self.paths(page)))
            for stamp in last
        )

    def writers(self, path: str) -> list[str]:
        """Read the names in one file."""
        text = decode(self._view.snapshot.read_listed(path), path)
        try:
            return TypeAdapter(tuple[str, list[str]]).validate_json(text)[1]
        except ValidationError:
            message, fix = "this list of writers is damaged", "Restore it from Git's history."
            raise Unreadable(Finding.error(path, Place(), "file", message, fix)) from None

    def edits(self, page: Summary, page_id: str, signoffs: Signoffs) -> list[Edit]:
        """Return the edits that leave one file for these sign-offs, or none if nothing waits."""
        wanted: dict[str, bytes | None] = dict.fromkeys(self.paths(page))
        for stamp in unreviewed(signoffs)[-1:] if self._view.own_settings.is_upgraded else ():
            # The digest keeps Git from taking one file for another that was renamed.
            text = json.dumps([stamp.digest, stamp.authors], ensure_ascii=False)
            wanted[f"{FOLDER}/{page_id}{_suffix(stamp)}"] = f"{text}\n".encode()
        read = self._view.snapshot.read
        return [Edit(path, read(path), new, is_moved=True) for path, new in wanted.items()]

    @cached_property
    def _by_page(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._view.snapshot.files(FOLDER, ".json"):
            found.setdefault(posixpath.basename(path).rsplit(".", 2)[0], []).append(path)
        return found


def _suffix(stamp: Stamp) -> str:
    return f".{stamp.digest[-12:]}.json"
