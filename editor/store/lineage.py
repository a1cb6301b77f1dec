"""Reads how each file of a folder descends from its earlier revisions, by real ancestry.

Only commits and trees are read: no commit time, no rename detection and no setting plays a part.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from editor.store.git import MODEST_MEMORY, Repository, literal, split_nul

_DIFF_TREE = ("diff-tree", "--stdin", "-r", "-z", "--root", "--raw", "--no-abbrev", "--no-renames")
_REVERTS = re.compile(r"This reverts commit ([0-9a-f]{40,64})")

FormerNames = Callable[[str], Collection[str]]  # from a blob to the file names that it says it had


class Write(NamedTuple):
    """Says what a commit did to a path, against its first parent. No file is an empty blob id."""

    path: str
    before: str
    after: str


Writes = dict[str, list[Write]]  # by commit


@dataclass(eq=False, slots=True)
class Node:
    """Stands for a commit that wrote or deleted a file, or that merged two courses of it."""

    commit: str
    message: str
    blobs: dict[str, str]  # by path; more than one only while a moved file has a copy
    path: str  # empty where the file is deleted
    blob: str  # likewise
    parents: tuple["Node", ...] = field(repr=False)
    is_merge: bool
    is_cut_off: bool  # a shallow clone lacks what came before
    reverts: list[Write]  # what the commits that `git revert` names had done to the file
    number: int  # among the file's nodes; a parent's is lower than its child's
    ancestors: int  # a bit for each number, its own included

    def descends_from(self, other: "Node") -> bool:
        """Tell whether `other` is this node or one of its ancestors."""
        return bool(self.ancestors >> other.number & 1)


class _Commit(NamedTuple):
    id: str
    parents: list[str]
    message: str

    @property
    def with_first_parent(self) -> str:
        return " ".join([self.id, *self.parents[:1]])


def lineages(
    repo: Repository, tip: str, folder: str, former_names: FormerNames
) -> dict[str, list[Node]]:
    """List the nodes of each file by its name, children first, starting with the one at `tip`.

    A file was moved if one commit added it and deleted a file of the same name elsewhere. It was
    renamed if one commit added it and deleted a file that has one of its former names. From
    then on, what any merged branch did under either name belongs to the file.
    """
    commits = _commits(repo, tip)
    former: set[str] = set()
    while True:
        folders = {folder} | {_folder_of(path) for path in former}
        inside = _writes(repo, commits, "--", *map(literal, sorted(folders)))
        writes = {
            commit: [w for w in found if _folder_of(w.path) == folder or w.path in former]
            for commit, found in inside.items()
        }
        if not (more := set(_moved_from(repo, commits, writes, inside, folders)) - former):
            return _Weaver(folder, writes, repo.shallow_edges, former_names).weave(commits)
        former |= more


def _folder_of(path: str) -> str:
    return posixpath.dirname(path) or "."


def _commits(repo: Repository, tip: str) -> list[_Commit]:
    """List the commits, parents first, in an order that the graph alone decides."""
    out = repo.run(*MODEST_MEMORY, "log", "-z", "--no-color", "--format=%H %P%n%B", tip, "--")
    by_id = {}
    for entry in split_nul(out):
        ids, _, message = entry.partition("\n")
        commit, *parents = ids.split()
        by_id[commit] = _Commit(commit, parents, message)
    children = Counter(parent for commit in by_id.values() for parent in commit.parents)
    ordered, ready = [], [tip]
    while ready:
        ordered.append(by_id[ready.pop()])
        for parent in ordered[-1].parents:
            children[parent] -= 1
            if not children[parent]:
                ready.append(parent)
    return ordered[::-1]


def _ask_git(repo: Repository, commits: list[_Commit], *scope: str) -> Writes:
    if not commits:
        return {}
    pairs = "".join(f"{commit.with_first_parent}\n" for commit in commits)
    stream = iter(split_nul(repo.run(*MODEST_MEMORY, *_DIFF_TREE, *scope, stdin=pairs.encode())))
    writes: Writes = {}
    current: list[Write] = []
    for entry in stream:
        if entry.startswith(":"):
            blobs = (blob if blob.strip("0") else "" for blob in entry.split()[2:4])
            current.append(Write(next(stream), *blobs))
        else:
            current = writes.setdefault(entry, [])
    return writes


def _writes(repo: Repository, commits: list[_Commit], *scope: str) -> Writes:
    found = _ask_git(repo, commits, *scope)
    return {commit.id: found.get(commit.id, []) for commit in commits}


def _moved_from(
    repo: Repository,
    commits: list[_Commit],
    writes: Writes,
    inside: Writes,
    folders: set[str],
) -> Iterator[str]:
    """Yield each path that was deleted as one of `writes` added a file of the same name.

    `inside` has all that happened in the folders, whose long trees Git need not compare again.
    """
    added = {
        commit: {posixpath.basename(write.path) for write in found if not write.before}
        for commit, found in writes.items()
    }
    adding = [commit for commit in commits if commit.parents and added.get(commit.id)]
    elsewhere = (f":(exclude,literal){folder}" for folder in sorted(folders))
    outside = _writes(repo, adding, "--diff-filter=D", "--", *elsewhere)
    for commit in adding:
        for write in (*inside[commit.id], *outside.get(commit.id, ())):
            if not write.after and posixpath.basename(write.path) in added[commit.id]:
                yield write.path


def _joined_by_renames(writes: Writes, former_names: FormerNames) -> dict[str, frozenset[str]]:
    """Map each name that took part in a rename to all the names that renames join it with."""
    joined: dict[str, frozenset[str]] = {}
    for found in writes.values():
        deleted = {posixpath.basename(write.path) for write in found if not write.after}
        for write in (each for each in found if deleted and not each.before):
            new = posixpath.basename(write.path)
            for old in deleted.intersection(() if new in deleted else former_names(write.after)):
                names = frozenset({old, new, *joined.get(old, ()), *joined.get(new, ())})
                joined |= dict.fromkeys(names, names)
    return joined


class _Weaver:
    """Carries each file's newest node along the commits, and adds nodes where it changes."""

    def __init__(
        self,
        folder: str,
        writes: Writes,
        edges: frozenset[str],
        former_names: FormerNames,
    ) -> None:
        self._folder, self._writes, self._edges = folder, writes, edges
        self._former_names = former_names
        self._joined = _joined_by_renames(writes, former_names)
        self._nodes: dict[frozenset[str], list[Node]] = {}  # joined names share one numbering

    def weave(self, commits: list[_Commit]) -> dict[str, list[Node]]:
        children = Counter(parent for commit in commits for parent in commit.parents)
        newest: dict[str, dict[str, Node]] = {}
        for commit in commits:
            sides = []
            for parent in commit.parents:
                children[parent] -= 1
                sides.append(dict(newest[parent]) if children[parent] else newest.pop(parent))
            newest[commit.id] = self._after(commit, sides or [{}])
        return {
            name: list(filter(tip.descends_from, self._nodes[self._kin(name)][::-1]))
            for name, tip in newest[commits[-1].id].items()
        }

    def _kin(self, name: str) -> frozenset[str]:
        return self._joined.get(name) or frozenset([name])

    def _after(self, commit: _Commit, sides: list[dict[str, Node]]) -> dict[str, Node]:
        ours = sides[0]
        written: dict[str, dict[str, str]] = {
            name: {} for side in sides[1:] for name, _ in side.items() - ours.items()
        }
        for path, _, blob in self._writes.get(commit.id, ()):
            written.setdefault(posixpath.basename(path), {})[path] = blob
        if len(sides) > 1:  # the other side may have changed a file under its former name
            written = {name: {} for name in self._joined if name in ours} | written
        held = {}
        for name, changes in written.items():
            blobs = (ours[name].blobs if name in ours else {}) | changes
            held[name] = {path: blob for path, blob in blobs.items() if blob}
        gone = {name for name, blobs in held.items() if not blobs}
        made_from = {name: self._parents(name, held[name], sides, gone) for name in held}
        for name, parents in made_from.items():
            blobs = held[name]
            last = max(parents, key=lambda node: node.number, default=None)
            if last and last.blobs == blobs and all(map(last.descends_from, parents)):
                ours[name] = last
            else:
                ours[name] = self._add(name, commit, blobs, parents)
        return ours

    def _parents(
        self, name: str, blobs: dict[str, str], sides: list[dict[str, Node]], gone: set[str]
    ) -> tuple[Node, ...]:
        """Find the file on each side, under its own name or else another that it has had.

        A merge may leave the file under both names, or drop the list of them from its text.
        """
        names = [name]
        if blobs and (kin := self._joined.get(name)):
            listed = [old for blob in blobs.values() for old in self._former_names(blob)]
            if len(sides) > 1:
                names += [old for old in listed if old in kin] + sorted(gone & kin)
            else:
                names += [old for old in listed if old in gone & kin]
        on_each_side = ([side[each] for each in names if each in side] for side in sides)
        found = (
            next((node for node in nodes if node.blob), side.get(name))
            for side, nodes in zip(sides, on_each_side, strict=True)
        )
        return tuple(dict.fromkeys(filter(None, found)))

    def _add(
        self, name: str, commit: _Commit, blobs: dict[str, str], parents: tuple[Node, ...]
    ) -> Node:
        nodes = self._nodes.setdefault(self._kin(name), [])
        ancestors = 1 << len(nodes)
        for parent in parents:
            ancestors |= parent.ancestors
        path = min(blobs, key=lambda path: (_folder_of(path) != self._folder, path), default="")
        named = (w for each in _REVERTS.findall(commit.message) for w in self._writes.get(each, ()))
        node = Node(
            commit=commit.id,
            message=commit.message,
            blobs=blobs,
            path=path,
            blob=blobs.get(path, ""),
            parents=parents,
            is_merge=len(commit.parents) > 1,
            is_cut_off=commit.id in self._edges,
            reverts=[write for write in named if posixpath.basename(write.path) in self._kin(name)],
            number=len(nodes),
            ancestors=ancestors,
        )
        nodes.append(node)
        return node
