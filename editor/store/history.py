"""Reads every page's history in one pass of `git log`, and lists what two moments differ in.

`History.of` follows a file's content, as `log`, `adopt` and evidence need. Approvals are found in
`History.lineages`, which also has the deletions and the work that a merge threw away.
"""

import heapq
import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, starmap
from typing import NamedTuple

from editor.store.cache import Cache
from editor.store.git import MODEST_MEMORY, Repository, as_text, literal, split_nul
from editor.store.lineage import FormerNames, Node, lineages
from editor.store.snapshot import WorkTree

_SIGNERS = "%(trailers:key=Applied-by,key=Amended-by,key=Researched-by,valueonly,separator=%x0a)"
# How a forge, and `git merge --squash`, name the authors of the commits that they join.
_CO_AUTHOR = re.compile(r"^ *(?:Co-authored-by|Author): *([^<>\n]*<[^<>\n]*>)", re.I | re.M)
# Spelled out, because the user's configuration can change each of these.
_LOG = (
    *MODEST_MEMORY,
    *("log", "-z", "--topo-order", "--full-history", "--root", "--raw", "--no-abbrev"),
    *("-c", "--combined-all-paths", "--no-follow", "--no-relative", "--no-show-signature"),
    *(
        "--no-color",
        "-O/dev/null",
        "--encoding=UTF-8",
        f"--format=%H%x00%aN%x00%aI%x00%s%x00{_SIGNERS}%x00%b",
    ),
)
# Without `--sparse`, Git compares each commit's trees twice: to select it, and to list its files.
# The filter then drops the commits that wrote nothing in the folder.
_IN_ONE_FOLDER = ("--no-renames", "--sparse", "--diff-filter=d")


class Commit(NamedTuple):
    """Describes a commit as `log` shows it."""

    id: str
    author: str
    time: str
    subject: str
    signers: str = ""  # on whose behalf benchwiki made it, a line for each
    co_authors: tuple[str, ...] = ()  # each as `Name <address>`


class Version(NamedTuple):
    """Names one content of one file."""

    path: str
    blob: str


class Revision(NamedTuple):
    """Records that a commit wrote a version, and which versions it was made from."""

    order: int  # newest first, and never a parent before its child
    commit: Commit
    version: Version
    parents: tuple[Version, ...]  # none where the file was added
    is_added: bool  # one of the commit's parents has no file at this path


_Entry = tuple[Commit, Version, tuple[Version, ...]]  # a version, with those it was made from


class History:
    """Holds the history of one folder or, given none, of the repository with renames followed."""

    def __init__(
        self,
        repo: Repository,
        tip: str,
        folder: str | None = None,
        former_names: FormerNames = lambda blob: (),
        cache: Cache | None = None,
    ) -> None:
        self.repo, self.tip, self.folder = repo, tip, folder
        self._former_names, self._cache = former_names, cache

    def of(self, start: Version) -> Iterator[Revision]:
        """Yield the revisions that led to `start`, newest first, back to where the file was added.

        Following content, not commits, leaves out work that a merge threw away.
        """
        queue: list[Revision] = []
        queued: set[int] = set()
        wanted: tuple[Version, ...] = (start,)
        after = -1
        while True:
            for version in wanted:
                revision = self.origin(version, after)
                if revision and revision.order not in queued:
                    queued.add(revision.order)
                    heapq.heappush(queue, self._across_rename(revision))
            if not queue:
                return
            yield (newest := heapq.heappop(queue))
            wanted, after = newest.parents, newest.order

    def _across_rename(self, revision: Revision) -> Revision:
        """Give a file that names its former self the parents that Git's likeness may miss."""
        path, blob = revision.version
        if not (revision.is_added and self._former_names(blob)):
            return revision
        folder, name = posixpath.split(path)
        files = lineages(self.repo, revision.commit.id, folder or ".", self._former_names)
        parents = (Version(node.path, node.blob) for node in files[name][0].parents if node.blob)
        return revision._replace(parents=tuple(parents))

    def origin(self, version: Version, after: int = -1) -> Revision | None:
        """Find the newest revision that wrote `version`, of those whose order is past `after`."""
        return next((r for r in self._by_version.get(version, ()) if r.order > after), None)

    def before(self, revision: Revision) -> list[Revision]:
        """List a revision's parents or, for a restored file, what it was before its deletion."""
        if parents := self._across_rename(revision).parents:
            return [r for parent in parents if (r := self.origin(parent, revision.order))]
        versions = self.every_version(revision.version.path)
        return sorted(r for version in versions if (r := self.origin(version, revision.order)))[:1]

    def redone(self, edits: Sequence[Revision], bases: Sequence[Revision]) -> Iterator[Revision]:
        """Yield the revisions whose lines the `edits`, newest first, have brought back to `bases`.

        After a revert, the edge of a shallow clone is among them.
        """
        if not (edits and bases):
            return
        added, removed = self._changed_lines(edits[0], bases)
        is_revert = any(each.commit.subject.startswith(("Revert", "Reapply")) for each in edits)
        for revision in self.of(edits[0].version):
            if parents := self.before(revision):
                new, gone = self._changed_lines(revision, parents)
                if new & added if new else gone & removed:
                    yield revision
            elif is_revert and self.is_cut_off(revision):
                yield revision

    def _changed_lines(
        self, revision: Revision, parents: Sequence[Revision]
    ) -> tuple[set[bytes], set[bytes]]:
        new, *olds = (
            set(map(bytes.strip, self.repo.blob(each.version.blob).splitlines()))
            for each in (revision, *parents)
        )
        return new.difference(*olds), set[bytes]().union(*olds) - new

    def co_authors(self, commit: Commit) -> list[str]:
        """Name those whose commits were squashed into this one, as `.mailmap` has them."""
        lines = "".join(f"{each}\n" for each in set(commit.co_authors)).encode(errors="replace")
        mapped = self.repo.run("check-mailmap", "--stdin", stdin=lines) if lines else b""
        names = (line.partition("<")[0].strip() for line in as_text(mapped).splitlines())
        return sorted(filter(None, names))

    def every_version(self, path: str) -> list[Version]:
        """List all that `path` has held, on side branches and before a deletion too."""
        return self._by_path.get(path, [])

    @property
    def versions(self) -> list[Version]:
        """List all that any file has held, newest first."""
        return list(self._by_version)

    @cached_property
    def lineages(self) -> dict[str, list[Node]]:
        """Map the name of each file in the folder to its revisions, with their real ancestry."""
        return lineages(self.repo, self.tip, self.folder or ".", self._former_names)

    @cached_property
    def with_renames(self) -> "History":
        """Return the history of the whole repository, in which renames are followed."""
        return History(self.repo, self.tip, None, self._former_names)

    def cached_with_renames(self) -> "History":
        """Return the same, read through a cache, which a release may not trust."""
        # These two are all that can change what Git says of a commit.
        scope = ascii([sorted(self._shallow_edges), WorkTree(self.repo, "").mailmap()]).encode()
        cache = Cache(self.repo.state_dir / "history.json", scope)
        return History(self.repo, self.tip, None, self._former_names, cache)

    @cached_property
    def _by_path(self) -> dict[str, list[Version]]:
        versions: dict[str, list[Version]] = {}
        for version in self._by_version:
            versions.setdefault(version.path, []).append(version)
        return versions

    def is_cut_off(self, revision: Revision) -> bool:
        """Tell whether a shallow clone lacks what came before the revision."""
        return revision.commit.id in self._shallow_edges

    @cached_property
    def _shallow_edges(self) -> frozenset[str]:
        return self.repo.shallow_edges

    @cached_property
    def _by_version(self) -> dict[Version, list[Revision]]:
        if self.folder is None:
            entries = self._entries_with_renames()
        else:
            out = self.repo.run(*_LOG, *_IN_ONE_FOLDER, self.tip, "--", literal(self.folder))
            entries = _entries(split_nul(out))
        revisions: dict[Version, list[Revision]] = {}
        for order, (commit, version, parents) in enumerate(entries):
            present = tuple(parent for parent in parents if parent.blob.strip("0"))
            revision = Revision(order, commit, version, present, present != parents)
            revisions.setdefault(version, []).append(revision)
        return revisions

    def _entries_with_renames(self) -> Iterator[_Entry]:
        """Yield what each commit wrote. Git is asked only about those that the cache lacks."""
        repo, cache = self.repo, self._cache or Cache()
        commits = repo.line(*MODEST_MEMORY, "rev-list", "--topo-order", self.tip, "--").split()
        if new := {each: list[_Entry]() for each in commits if cache.find(each) is None}:
            log = (option for option in _LOG if option != "--topo-order")
            options = ("--find-renames", "--no-walk=unsorted", "--stdin")
            out = repo.run(*log, *options, stdin="\n".join([*new, ""]).encode())
            for entry in _entries(split_nul(out)):
                new[entry[0].id].append(entry)
            for each, entries in new.items():
                cache.put(each, entries)
            cache.save()
        for commit, version, parents in chain.from_iterable(map(cache.find, commits)):
            yield Commit(*commit), Version(*version), tuple(starmap(Version, parents))


def _entries(fields: list[str]) -> Iterator[_Entry]:
    stream = iter(fields)
    commit = Commit("", "", "", "")
    for field in stream:
        if not (field := field.lstrip("\n")):
            continue
        if not field.startswith(":"):
            author, time, subject, signers, body = islice(stream, 5)
            commit = Commit(field, author, time, subject, signers, tuple(_CO_AUTHOR.findall(body)))
            continue
        sides = len(field) - len(field.lstrip(":")) + 1
        *details, status = field.split()
        has_one_path = sides == 2 and status[0] not in "RC"
        paths = [next(stream)] * 2 if has_one_path else [next(stream) for _ in range(sides)]
        *before, after = map(Version, paths, details[sides:])
        if after.blob.strip("0"):
            yield commit, after, tuple(before)


def changed_files(
    repo: Repository, old: str, new: str | None, folders: set[str]
) -> list[tuple[str | None, str | None]]:
    """List the old and new path of each file that differs. A `new` of None is the work tree."""
    scope = ["--", *map(literal, sorted(folders))]
    options = ("-z", "--name-status", "--find-renames", "--no-relative", "--no-color")
    revisions = [old, new] if new else [old]
    # The refresh keeps a file that was only touched from counting as changed.
    diff = ("--no-optional-locks", "-c", "diff.autoRefreshIndex=true", "diff", "-O/dev/null")
    stream = iter(split_nul(repo.run(*diff, *options, *revisions, *scope)))
    pairs: list[tuple[str | None, str | None]] = []
    for status in stream:
        path = next(stream)
        after = next(stream) if status[0] in "RC" else path
        pairs.append((None if status == "A" else path, None if status == "D" else after))
    if new is None:
        for path in split_nul(repo.run("ls-files", "-z", "--others", "--exclude-standard", *scope)):
            if (path, None) in pairs:  # taken out of the index, but still there
                pairs[pairs.index((path, None))] = (path, path)
            else:
                pairs.append((None, path))
    return pairs


def commit_time(repo: Repository, commit: str) -> int:
    """Return when the commit was made, in seconds since 1970."""
    return int(repo.line("rev-list", "--max-count=1", "--timestamp", commit).split()[0])
