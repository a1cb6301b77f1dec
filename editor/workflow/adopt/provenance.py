"""Finds the revision in which a typed sign-off was typed."""

import re
from contextlib import suppress
from functools import cache
from itertools import takewhile

from editor.errors import Refused
from editor.page.reader import read_sound_page
from editor.schema.schema import Schema
from editor.signoff.reading import signoffs_in
from editor.signoff.stamps import Role, Stamp
from editor.store.history import History, Revision


class Provenance:
    """Traces one page's typed sign-offs to the revisions that they were given for.

    Of two possible revisions it takes the earlier, as the later may hold unreviewed words.
    """

    def __init__(self, history: History, newest: Revision) -> None:
        self._history, self._newest = history, newest
        # Neither refers to `self`: a cycle would keep each page's revisions in memory.
        self._content = content = cache(lambda revision: history.repo.blob(revision.version.blob))
        self._signoffs = cache(lambda revision: signoffs_in(content(revision)))

    def carriers(self, role: Role, stamp: Stamp) -> list[Revision]:
        """List the revisions that have carried the stamp since it was typed, oldest first."""
        found: list[Revision] = []
        waiting, seen = [self._newest], set()
        while waiting:
            if (revision := waiting.pop()) in seen:
                continue
            seen.add(revision)
            if self.carries(revision, role, stamp):
                found.append(revision)
                waiting = []
            elif self._signoffs(revision):
                continue
            waiting += reversed(self._history.before(revision))
        return found[::-1]

    def carries(self, revision: Revision, role: Role, stamp: Stamp) -> bool:
        """Tell whether a revision has the stamp, even if bad YAML hides it or cuts it short."""
        signoffs = self._signoffs(revision)
        if signoffs and signoffs.stamp(role).typed == stamp.typed:
            return True
        if signoffs and signoffs.stamp(role).date != stamp.date:
            return False
        name = " ".join([role.keys[1], *_words(stamp.name)])
        is_cut = not signoffs or len(signoffs.stamp(role).name) < len(stamp.name)
        return is_cut and f" {name} " in f" {' '.join(self._words_in(revision))} "

    def signed_revision(self, carriers: list[Revision], schema: Schema) -> Revision:
        """Return the first carrier or, if quotes alone later mended its errors, the mended one."""
        first = carriers[0]
        same_text = takewhile(lambda each: self._bare(each) == self._bare(first), carriers[1:])
        if not (mends := list(same_text)):
            return first
        for revision in (first, *mends):
            with suppress(Refused):
                read_sound_page(self._content(revision), "", schema)
                return revision
        return first

    def _bare(self, revision: Revision) -> bytes:
        return bytes(self._content(revision).translate(None, b"\"' \t\r\n"))

    def _words_in(self, revision: Revision) -> list[str]:
        return _words(self._content(revision).decode(errors="replace"))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)
