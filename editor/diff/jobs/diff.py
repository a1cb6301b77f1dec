"""Compares two Git revisions or two files, and pairs the pages on their two sides."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from editor.diff.jobs.comparison import (
    PageDiff,
    PageFile,
    PageStatus,
    compare_files,
    compare_with_approval,
)
from editor.diff.jobs.other_files import FileDiff, file_diffs
from editor.diff.jobs.records import compare_contents
from editor.errors import Refused, Unreadable
from editor.page.matching import likeness, words_of
from editor.page.reader import Page, read_sound_page
from editor.page.record import MAX_RECORD_BYTES
from editor.rules.copies import Withdrawal
from editor.rules.standing import standing_of
from editor.store.files import read_file
from editor.store.git import needs_history
from editor.store.history import changed_files
from editor.wiki.arguments import job
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, schema_around, today

_RENAMED_IF_ALIKE = 0.8
_MAX_RENAME_COMPARISONS = 2500
_Pair = tuple[PageFile | None, PageFile | None]


class Diff(NamedTuple):
    """Holds the pages that differ between two sides."""

    old: str  # what the two sides are called
    new: str
    pages: list[PageDiff]
    never_approved: Sequence[str] = ()
    files: Sequence[FileDiff] = ()  # evidence, the reference set and model cards

    @property
    def everything(self) -> list[PageDiff]:
        """List the pages, and then the other files."""
        return [*self.pages, *self.files]

    @property
    def edited_ids(self) -> list[str]:
        """List the pages whose meaning differs, and that still exist."""
        return [p.id for p in self.pages if p.changes and p.status is not PageStatus.DELETED]


@job
def diff(wiki: Wiki, revisions: str | None = None, pages: Sequence[str] = ()) -> Diff:
    """Compare two revisions by meaning: the named pages, or all pages, evidence and scores.

    `revisions` is REV, A..B or A...B. REV, or else HEAD, is compared with the working tree.
    """
    old, new, labels = _sides(wiki, revisions)
    ids = new.resolve(pages, *filter(None, [old]))
    schema = new.schema | old.schema if old else new.schema
    context = new.context_without_neighbours(today())
    pairs = _pairs(old, new, ids)
    found = (
        compare_files(before, after, schema, context)
        for before, after in wiki.progress(pairs, len(pairs), "Comparing")
    )
    changed = sorted((page for page in found if not page.is_empty), key=_by_id)
    return Diff(*labels, changed, files=[] if ids else list(file_diffs(old, new)))


@job
def diff_since_review(wiki: Wiki, pages: Sequence[str] = ()) -> Diff:
    """Compare each page in the working tree with its last approved revision."""
    view = wiki.working()
    ids, context = view.resolve(pages) or list(view.summaries), view.context(today())
    found, never_approved = [], []
    for page_id in wiki.progress(ids, len(ids), "Comparing"):
        page = view.summary(page_id)
        standing = standing_of(page, view.approvals.last(page), context)
        if standing.withdrawal is Withdrawal.CUT_OFF:
            raise needs_history(f"the last approved revision of {page_id}")
        if not (standing.approval and standing.base):
            never_approved.append(page_id)
        elif not standing.is_current:
            change = compare_with_approval(view, standing.approval, _file(view, page_id))
            found += [] if change.is_empty else [change]
    return Diff("last approval", "working tree", found, never_approved)


def split_arguments(wiki: Wiki, arguments: Sequence[str]) -> tuple[str | None, Sequence[str]]:
    """Split a command line into revisions and pages. As in Git, `A B` means `A..B`."""
    revisions = list(takewhile(lambda word: _names_revisions(wiki, word), arguments[:2]))
    if len(revisions) == 2 and ".." in "".join(revisions):
        revisions.pop()
    return "..".join(revisions) or None, arguments[len(revisions) :]


def _names_revisions(wiki: Wiki, word: str) -> bool:
    """Tell whether a word names revisions. A page wins over a branch of the same name."""
    if word.endswith(".md") or word.startswith(("./", "../", "/")) or word in wiki.working().paths:
        return False
    looks_like_one = any(sign in word for sign in ("..", "~", "^", "@{", "/", "HEAD"))
    return looks_like_one or wiki.repo.find_commit(word) is not None


def _by_id(page: PageDiff) -> str:
    return page.id


def _sides(wiki: Wiki, revisions: str | None) -> tuple[View | None, View, tuple[str, str]]:
    repo = wiki.repo
    if revisions is None:
        head = repo.find_commit("HEAD")
        return wiki.at(head) if head else None, wiki.working(), ("HEAD", "working tree")
    first, dots, second = revisions.partition("..." if "..." in revisions else "..")
    if not dots:
        return wiki.at(repo.commit_of(first)), wiki.working(), (first, "working tree")
    first, second = first or "HEAD", second or "HEAD"
    old, new = repo.commit_of(first), repo.commit_of(second)
    if dots == "...":
        old = repo.merge_base(old, new)
    return wiki.at(old), wiki.at(new), (first, second)


def _file(view: View, page_id: str) -> PageFile:
    path = view.path_of(page_id)
    try:
        return PageFile(page_id, path, view.content(page_id))
    except Unreadable as error:
        return PageFile(page_id, path, f"({error.finding.message})".encode())


def _pairs(old: View | None, new: View, ids: list[str]) -> list[_Pair]:
    if old is None:
        return [(None, _file(new, page_id)) for page_id in ids or new.paths]
    if ids and all(page_id in old.paths and page_id in new.paths for page_id in ids):
        return [(_file(old, page_id), _file(new, page_id)) for page_id in ids]
    names = dict.fromkeys(_changed_ids(old, new))
    pairs = [(_file(old, a) if a else None, _file(new, b) if b else None) for a, b in names]
    return [
        pair
        for pair in _with_renames(_by_former_ids(pairs, new))
        if not ids or any(file and file.id in ids for file in pair)
    ]


def _changed_ids(old: View, new: View) -> Iterator[tuple[str | None, str | None]]:
    snapshot = new.snapshot
    folders = {snapshot.in_repo(view.folder) for view in (old, new)}
    tip = None if new.is_working else new.commit
    for paths in changed_files(snapshot.repo, old.commit, tip, folders):
        before, after = (
            view.id_at(path.removeprefix(snapshot.prefix)) if path else None
            for view, path in zip((old, new), paths, strict=True)
        )
        if either := after or before:
            is_kept = either in old.paths and either in new.paths
            yield (either, either) if is_kept else (before, after if after in new.paths else None)


def _by_former_ids(pairs: list[_Pair], view: View) -> list[_Pair]:
    """Pair each deleted page with the added one that names it as its former self."""
    gone = {old.id: old for old, new in pairs if old and not new}
    for page in [new for old, new in pairs if new and not old and gone]:
        for former in view.summary(page.id).former_ids:
            if (None, page) in pairs and (old := gone.pop(former, None)):
                pairs = [*(p for p in pairs if p not in ((old, None), (None, page))), (old, page)]
    return pairs


def _with_renames(pairs: list[_Pair]) -> list[_Pair]:
    """Pair each deleted page with an added one that has nearly the same words.

    Git sees no rename until both files are staged, nor through a re-wrapping.
    """
    gone = [old for old, new in pairs if old and not new]
    come = [new for old, new in pairs if new and not old]
    if len(gone) * len(come) > _MAX_RENAME_COMPARISONS:
        return pairs
    words = {file: words_of(file.data.decode(errors="replace")) for file in gone + come if gone}
    scored = sorted(
        ((likeness(words[a], words[b]), a, b) for a in gone for b in come), reverse=True
    )
    for score, old, new in scored:
        if score >= _RENAMED_IF_ALIKE and (old, None) in pairs and (None, new) in pairs:
            pairs = [
                *(pair for pair in pairs if pair not in ((old, None), (None, new))),
                (old, new),
            ]
    return pairs


@job
def diff_files(old: Path, new: Path, folder: Path = Path()) -> Diff:
    """Compare two files, each a page or a record. `folder` gives a wiki's settings, if any."""
    contents = [(str(path), read_file(folder / path, MAX_RECORD_BYTES)) for path in (old, new)]
    change = compare_contents(contents[0], contents[1], schema_around(folder))
    return Diff(str(old), str(new), [] if change.is_empty else [change])


@job
def page_or_bytes(path: Path, folder: Path = Path()) -> Page | bytes:
    """Return the file as a page if it is a sound one, and else as it is."""
    data = read_file(folder / path, MAX_RECORD_BYTES)
    try:
        return read_sound_page(data, path.name, schema_around(folder))
    except Refused:
        return data
