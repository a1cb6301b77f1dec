"""The wiki at one moment: its settings, its pages, and what they are judged against."""

import os
import posixpath
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from editor.errors import Code, Unreadable, UsageError
from editor.findings import Finding
from editor.page.reader import FrontMatter, Page, read_front_matter, read_page
from editor.rules.context import Context, Neighbours
from editor.rules.summary import Summary, is_page_name, summarize, summarize_file, text_hash
from editor.store.cache import Cache
from editor.store.history import History, Version
from editor.store.many_files import Shown, read_changed
from editor.store.snapshot import CommitSnapshot, Snapshot, WorkTree
from editor.text import did_you_mean, lookup_key, quoted
from editor.wiki.approvals import Approvals
from editor.wiki.policy import Policy

Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]


class View:
    """The pages of the working tree or of one commit, read when they are asked for."""

    def __init__(
        self,
        snapshot: Snapshot,
        start: Path,
        progress: Progress,
        policy: Policy | None = None,
        head: Callable[[], str | None] = lambda: None,  # the commit that a working tree rests on
        *,
        lent: Policy | None = None,  # the main branch's rules, which replace the snapshot's own
        caches: str | None = None,  # what the names of its caches start with, if it has any
    ) -> None:
        self._head_commit, self._lent, self._caches = head, lent, caches
        self.snapshot = snapshot
        self.progress = progress
        self._start = start
        self._own_policy = lent or Policy(snapshot)
        self.policy = policy or self._own_policy
        self.settings = self.policy.settings
        self.schema = self.settings.page_schema
        self.own_settings = self._own_policy.settings  # which say where its files lie
        self.folder = self.own_settings.pages
        self.approvals = Approvals(self)
        self._summaries: dict[str, Summary] = {}
        # Work on a page comes back to the same few revisions: its own, HEAD's and the approved.
        self.parse = lru_cache(3)(partial(read_page, schema=self.schema))

    def under(self, policy: Policy) -> "View":
        """Return the same pages, judged by the rules of another moment."""
        if policy is self.policy:
            return self  # with all that it has read
        parts = self.snapshot, self._start, self.progress, policy, self._head_commit
        return View(*parts, lent=self._lent, caches=self._caches)

    @property
    def is_working(self) -> bool:
        """Tell whether this is the working tree, and not a commit."""
        return isinstance(self.snapshot, WorkTree)

    @property
    def commit(self) -> str:
        """Return the id of the commit that this is a view of."""
        assert isinstance(self.snapshot, CommitSnapshot)
        return self.snapshot.commit

    def committed(self) -> "View | None":
        """Return the commit that this view rests on, under the same rules, if there is one."""
        return self._head if self.is_working else self

    @cached_property
    def _head(self) -> "View | None":
        repo, prefix = self.snapshot.repo, self.snapshot.prefix
        if not (commit := self._head_commit()):
            return None
        return View(CommitSnapshot(repo, prefix, commit), self._start, self.progress, self.policy)

    @property
    def has_read_all(self) -> bool:
        """Tell whether every page has been summarized, in a view that has caches."""
        return self._caches is not None and "summaries" in vars(self)

    def version(self, page_id: str) -> Version:
        """Return the path and blob at which a committed page's history starts."""
        assert isinstance(self.snapshot, CommitSnapshot)
        path = self.path_of(page_id)
        return Version(self.snapshot.in_repo(path), self.snapshot.blob_id(path))

    def history(self) -> History:
        """Return the history of the folder of pages, up to this commit."""
        folder = self.snapshot.in_repo(self.folder)
        return History(self.snapshot.repo, self.commit, folder, cache(self._former_names))

    def _former_names(self, blob: str) -> list[str]:
        if b"former_ids" in (data := self.snapshot.repo.blob(blob)):
            with suppress(Unreadable):
                fields = read_front_matter(data, "", self.schema).fields
                return [f"{page_id}.md" for page_id in fields.former_ids]
        return []

    @cached_property
    def paths(self) -> dict[str, str]:
        """Map each page's id to its path in the wiki."""
        found = {self.id_at(path): path for path in self.snapshot.files(self.folder, ".md")}
        return {page_id: found[page_id] for page_id in sorted(filter(None, found))}

    def path_of(self, page_id: str) -> str:
        """Return the path that a page of this id has or would have."""
        return posixpath.normpath(f"{self.folder}/{page_id}.md")

    def id_at(self, path: str) -> str | None:
        """Return the id of the page that would lie at `path`, if that is a place for a page."""
        folder, _, name = path.rpartition("/")
        stem = name.removesuffix(".md")
        is_page = (folder or ".") == self.folder and stem != name and is_page_name(stem)
        return stem if is_page and stem else None

    def content(self, page_id: str) -> bytes:
        """Read a page's bytes."""
        return self.snapshot.read_listed(self.path_of(page_id))

    def page(self, page_id: str) -> Page:
        """Read and parse a page."""
        return self.parse(self.content(page_id), self.path_of(page_id))

    def front_matter(self, page_id: str) -> FrontMatter:
        """Read a page's fields, without the cost of parsing its body."""
        return read_front_matter(self.content(page_id), self.path_of(page_id), self.schema)

    def summary(self, page_id: str) -> Summary:
        """Summarize one page. An unreadable page's summary holds just that finding."""
        if page_id not in self._summaries:
            try:
                summary = summarize(self.page(page_id))
            except Unreadable as error:
                summary = Summary.unreadable(error.finding)
            self._summaries[page_id] = summary
        return self._summaries[page_id]

    def summary_of(self, page: Page) -> Summary:
        """Summarize a page that is read already, unless this view has done so for that text."""
        known = self._summaries.get(self.id_at(page.path) or "")
        is_known = known and known.text_hash == text_hash(page.document.text.encode())
        return known if known and is_known else summarize(page)

    @cached_property
    def summaries(self) -> dict[str, Summary]:
        """Summarize every page."""
        read = partial(summarize_file, schema=self.schema)
        cache, shown = self.cache("pages", self.schema.fingerprint), self.shown_as("Reading pages")
        paths = list(self.paths.values())
        found = read_changed(self.snapshot, paths, read, shown, cache, Summary.from_json)
        self._summaries = {
            page_id: Summary.unreadable(each) if isinstance(each, Finding) else each
            for page_id, each in zip(self.paths, found.values(), strict=True)
        }
        return dict(self._summaries)

    def cache(self, name: str, scope: bytes = b"") -> Cache:
        """Open one of the caches of work in progress. A release's view has none to trust."""
        file = self.snapshot.repo.state_dir / f"{self._caches}{name}.json"
        return Cache(None if self._caches is None else file, scope)

    def shown_as(self, label: str) -> Shown:
        """Return what shows the progress of a long task under this label."""
        return lambda items, total: self.progress(items, total, label)

    @cached_property
    def neighbours(self) -> Neighbours:
        """Return the pages as the wiki-wide rules see them."""
        return Neighbours(self.paths, self.summary, lambda: self.summaries.values())

    def context(self, as_of: date) -> Context:
        """Return what these pages are judged against on one day."""
        return self.policy.context(as_of, self.neighbours, self.approvals)

    def context_without_neighbours(self, as_of: date) -> Context:
        """Return a context in which judging a page costs no reading of other pages."""
        return self.policy.context(as_of, Neighbours.among({}))

    def resolve(self, names: Iterable[str], *elsewhere: "View") -> list[str]:
        """Return the ids of pages named by any id, an alias or a path, here or in other views."""
        return list(dict.fromkeys(self._resolve(name, (self, *elsewhere)) for name in names))

    def page_for(self, page_id: str) -> str | None:
        """Return the page that has this id, or else the one that it leads to since a rename."""
        return page_id if page_id in self.paths else self.neighbours.heir_of(page_id)

    def pages_among(self, files: Iterable[str]) -> list[str]:
        """Return the ids of those files that are pages."""
        return [
            page_id for file in files if (page_id := self._id_of_file(file) or "") in self.paths
        ]

    def _resolve(self, name: str, views: tuple["View", ...]) -> str:
        for view in views:
            for page_id in (name, view._id_of_file(name)):
                if page_id and page_id in view.paths:
                    return page_id
        if heir := self.neighbours.heir_of(self._id_of_file(name) or name):
            return heir
        if name.endswith(".md") or name.startswith((".", "/")):
            fix = f"Pages are the Markdown files directly in {self.folder}/."
            stem = Path(name).stem
            raise UsageError(
                f"{quoted(name)} is not a page",
                did_you_mean(stem, self.paths, fix),
                code=Code.NO_SUCH_PAGE,
            )
        matches = self.neighbours.called(name) if lookup_key(name) else []
        if len(matches) > 1:
            fix = f"Give the id: {' or '.join(matches)}."
            raise UsageError(
                f"{quoted(name)} names more than one page", fix, code=Code.INVALID_ARGUMENT
            )
        if not matches:
            fix = did_you_mean(name, self.paths, "List the pages: benchwiki status")
            raise UsageError(f"there is no page {quoted(name)}", fix, code=Code.NO_SUCH_PAGE)
        return matches[0]

    def _id_of_file(self, name: str) -> str | None:
        if "\0" in name:
            return None
        root = self.snapshot.repo.top / self.snapshot.prefix
        for start in (self._start, root):  # findings show paths from the wiki's root
            file = start / name
            real = Path(os.path.realpath(file.parent), file.name)
            if real.drive != root.drive:  # on Windows, no relative path leads to another drive
                continue
            if page_id := self.id_at(Path(os.path.relpath(real, root)).as_posix()):
                return page_id
        return None
