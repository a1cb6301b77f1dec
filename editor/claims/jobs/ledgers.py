"""Works through the ledgers of a whole wiki, and keeps each result until its inputs change."""

import posixpath
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from editor.errors import Unreadable
from editor.rules.summary import Summary
from editor.store.cache import content_key
from editor.store.many_files import work_through_new
from editor.wiki.view import View


class Ledgers:
    """Knows which pages have backings or checks, from one listing of their folder."""

    def __init__(self, view: View) -> None:
        self._view, self._files = view, dict[str, list[str]]()
        folder = view.settings.citations
        start = len(posixpath.normpath(f"{folder}/_")) - 1
        with suppress(Unreadable):  # `check` reports a folder that is a link
            for path in view.snapshot.files(folder, "", deep=True):
                name = path[start:].partition("/")[0].partition(".")[0]
                self._files.setdefault(name, []).append(path)

    def __bool__(self) -> bool:
        return any(self._files)

    def files(self, page: Summary) -> list[str]:
        """List the files that are kept under any of a page's ids."""
        return [path for name in (page.id, *page.former_ids) for path in self._files.get(name, ())]

    def cached(
        self, name: str, pages: Iterable[Summary], work: Callable[[Summary], Any], *, keep: bool
    ) -> dict[str, Any]:
        """Map each page's id to `work(page)`, as JSON data, or to what the cache `name` has.

        `keep` saves the values in place of all that it held.
        """
        view = self._view
        cache, shown = view.cache(name, view.policy.inputs), view.shown_as("Reading statements")
        keys = {page.id: self._key(page) for page in pages}
        found = work_through_new(keys, lambda each: work(view.summary(each)), shown, cache)
        if keep:
            cache.save()
        return found

    def _key(self, page: Summary) -> str:
        view, parts = self._view, [page.id, page.text_hash]
        parts += [str(each in view.paths) for each in page.former_ids]
        if page.signoffs.pending and (approval := view.approvals.last(page)):
            parts.append(approval.copy.approval)
        for path in self.files(page):
            parts += [path, self._version(path)]
        return content_key(ascii(parts).encode())

    def _version(self, path: str) -> str:
        snapshot = self._view.snapshot
        with suppress(Unreadable):
            return snapshot.fingerprint(path) or content_key(snapshot.read(path) or b"")
        return ""
