"""Finds what a branch has changed, and the main branch lacks even in a squashed form."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, partial
from pathlib import PurePosixPath

from editor.errors import BenchwikiError
from editor.rules import copies
from editor.rules.summary import summarize_file
from editor.store.branches import Branches
from editor.store.plumbing import Blobs, changes_between, versions_since
from editor.wiki.view import View

# For each file that a branch has changed: how, and what it has held on main since they parted.
BranchChanges = dict[str, tuple[Blobs, list[str]]]


class MainBranch:
    """Holds any number of commits against the main branch, here and on the remote."""

    def __init__(self, branches: Branches) -> None:
        self._branches = branches
        self.tips = sorted({branches.main.local, branches.main.remote} - {""})
        self._versions_since = cache(partial(versions_since, branches.repo, tips=self.tips))

    def changes_of(self, commit: str) -> BranchChanges:
        """Return what was changed up to a commit, by paths from the repository's top."""
        if not (bases := self._branches.bases(commit, *self.tips)):
            return {}
        return {
            path: (blobs, sorted(self._versions_since(bases[0]).get(path, ())))
            for path, blobs in changes_between(self._branches.repo, bases[0], commit).items()
        }


def unmerged_files(changes: BranchChanges, view: View) -> list[str]:
    """List the files whose change is not on main."""
    # A copy is written with its page, which tells more.
    copies_folder = view.snapshot.in_repo(copies.FOLDER) + "/"
    return [
        path
        for path, (blobs, on_main) in changes.items()
        if not path.startswith(copies_folder) and not _is_in(view, path, blobs, on_main)
    ]


def _is_in(view: View, path: str, change: Blobs, versions: list[str]) -> bool:
    """Tell whether one of main's versions of a file has this change in it."""
    if not versions or change.new in versions:
        return bool(versions)
    if not (change.new and view.id_at(path.removeprefix(view.snapshot.prefix))):
        return False
    from editor.merge.page import merge_pages  # slow to import, and seldom needed

    read = view.snapshot.repo.blob

    def is_held(ours: bytes, theirs: bytes) -> bool:
        one, other = (summarize_file(data, path, view.schema) for data in (ours, theirs))
        has_words = (one.digest or one.text_hash) == (other.digest or other.text_hash)
        return has_words and set(one.signoffs.stamps()) <= set(other.signoffs.stamps())

    for theirs in map(read, filter(None, versions)):
        with suppress(BenchwikiError):  # the branch may have anything there, even a submodule
            ours, is_clean = read(change.new), True
            if change.old:
                ours, is_clean = merge_pages(read(change.old), theirs, ours, path, view.schema)
            if is_clean and is_held(ours, theirs):
                return True
    return False


def pages_of(view: View, files: Iterable[str]) -> list[str]:
    """List the ids of the pages that these files are, or are filed under."""
    settings, prefix, found = view.settings, view.snapshot.prefix, set()
    folders = (settings.threads, settings.citations, settings.retractions_folder)
    for path in (each.removeprefix(prefix) for each in files if each.startswith(prefix)):
        folder = PurePosixPath(path).parent
        found.add(folder.name if str(folder.parent) in folders else view.id_at(path))
    return sorted(filter(None, found))
