"""Works through the ledgers of a whole wiki, and keeps each result until its inputs change."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from editor.claims.statement import Statement, statements_of
from editor.errors import Unreadable
from editor.findings import Finding
from editor.page.reader import read_page
from editor.page.schema.schema import Schema
from editor.rules.summary import Summary
from editor.sources.jobs.library import cited_urls
from editor.store.cache import Cache, content_key
from editor.store.many_files import read_each
from editor.wiki.view import View

Divided = tuple[list[Statement], list[str]]  # a page's statements, and the sources that it cites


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
        self,
        name: str | None,
        pages: Mapping[str, tuple[Summary, ...]],
        work_out: Callable[[list[str]], Iterable[Any]],
        *,
        keep: bool = True,
    ) -> dict[str, Any]:
        """Return a value for each name in `pages`, given the revisions that it depends on.

        `work_out` yields the values, as JSON data, for those that the cache `name` lacks. `keep`
        saves them in place of all that it held.
        """
        file = self._view.snapshot.repo.state_dir / f"{name}.json" if name else None
        cache = Cache(file, self._rules)
        keys = {each: self._key(*pages[each]) if file else each for each in pages}
        missing = [each for each, key in keys.items() if cache.find(key) is None]
        for each, value in zip(missing, work_out(missing), strict=True):
            cache.put(keys[each], value)
        if keep:
            cache.save()
        return {each: cache.find(key) for each, key in keys.items()}

    def _key(self, *pages: Summary) -> str:
        view, parts = self._view, [f"{page.id} {page.text_hash}" for page in pages]
        for page in pages:
            parts += [str(each in view.paths) for each in page.former_ids]
            if page.signoffs.pending and (approval := view.approvals.last(page)):
                parts.append(approval.copy.approval)
        for path in dict.fromkeys(path for page in pages for path in self.files(page)):
            parts += [path, self._version(path)]
        return content_key(ascii(parts).encode())

    def _version(self, path: str) -> str:
        snapshot = self._view.snapshot
        with suppress(Unreadable):
            return snapshot.fingerprint(path) or content_key(snapshot.read(path) or b"")
        return ""

    @cached_property
    def _rules(self) -> bytes:
        """Return all else that decides whether a check counts."""
        policy = self._view.policy
        paths = policy.settings_file, policy.settings.signers, policy.settings.unsigned_signoffs
        files = [policy.snapshot.mailmap(), *(policy.snapshot.read(each) for each in paths if each)]
        return repr(files).encode()


def divide_pages(view: View, ids: list[str]) -> Iterator[Divided]:
    """Yield the statements and sources of each page. One that cannot be read has none."""
    paths, read = list(map(view.path_of, ids)), partial(_divide, schema=view.schema)
    for each in read_each(view.snapshot, paths, read, view.shown_as("Reading statements")):
        yield ([], []) if isinstance(each, Finding) else each


def _divide(data: bytes, path: str, schema: Schema) -> Divided:
    page = read_page(data, path, schema)
    return statements_of(page.meaning), cited_urls(page)
