"""Reads and edits the threads of pages. Each comment is the file `THREADS/PAGE/ID.json`."""

import posixpath
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from editor.errors import Code, Refused, Unreadable, UsageError
from editor.findings import Finding, Place, Severity
from editor.page.reader import Page
from editor.rules import objections
from editor.rules.state import Assessment
from editor.store.history import History
from editor.text import listed, quoted, size_limit
from editor.threads.comment import Comment, read_comment
from editor.threads.thread import Thread, threads_of
from editor.wiki.evidence import evidence_name, is_evidence_name
from editor.wiki.transaction import Edit
from editor.wiki.view import View

_SUFFIX = ".json"


class PageThreads(NamedTuple):
    """The threads of one page, and the faults of those files that could not be read."""

    id: str
    threads: list[Thread]
    findings: list[Finding]

    @property
    def unresolved(self) -> list[Thread]:
        """List the threads that are open or outdated."""
        return [thread for thread in self.threads if not thread.is_resolved]


def read_threads(view: View, page_id: str) -> PageThreads:
    """Return a page's threads with their states. The note of `--request-changes` is one."""
    comments, findings = _read(view, _files(view, page_id))
    if page_id in view.paths and (note := view.summary(page_id).signoffs.sent_back).note:
        comment = Comment.from_note(note)
        comments.setdefault(comment.new_id(page_id), comment)
    page: Page | None = None
    if comments and page_id in view.paths:
        try:
            page = view.page(page_id)
        except Unreadable as error:
            findings.append(error.finding)
    return PageThreads(page_id, threads_of(comments, page), findings)


def pages_with_threads(view: View) -> list[str]:
    """List the pages that have comments, and the ids with comments that lead to no page."""
    names = (each for each in _names_with_threads(view) if not is_evidence_name(each))
    return sorted({view.page_for(each) or each for each in names})


def evidence_with_threads(view: View) -> list[str]:
    """List the names under which comments on evidence are filed."""
    return sorted(filter(is_evidence_name, _names_with_threads(view)))


def _names_with_threads(view: View) -> set[str]:
    return set(filter(None, (_page_of(view, path) for path in _all_files(view))))


def open_threads(view: View, pages: Iterable[Assessment]) -> dict[str, list[Thread]]:
    """Map pages to their unresolved threads, without the requests that their state tells of."""
    discussed, found = set(pages_with_threads(view)), {}
    for page in (page for page in pages if page.id in discussed):
        asked = {(each.by, each.note) for each in page.objections}
        threads = read_threads(view, page.id).unresolved
        found[page.id] = [each for each in threads if (each.first.by, each.first.text) not in asked]
    return {page_id: threads for page_id, threads in found.items() if threads}


def require_seen(page_id: str, threads: Iterable[Thread], seen: Collection[str] | None) -> None:
    """Refuse to act on an open thread whose `version` is not in `seen`, unless that is None."""
    if seen is not None and any(not t.is_resolved and t.version not in seen for t in threads):
        message = f"there is a new comment on {page_id}, which you have not read"
        fix = "Read the open threads, and decide again."
        raise Refused(message, fix, code=Code.CHANGED_MEANWHILE)


def find_thread(pages: Iterable[PageThreads], typed: str) -> tuple[str, Thread]:
    """Return the page's id and the one thread whose id starts with what was typed."""
    start = typed.strip().lower()
    threads = [(page.id, thread) for page in pages for thread in page.threads]
    found = [each for each in threads if start and each[1].id.startswith(start)]
    if len(found) == 1:
        return found[0]
    names = listed([f"{thread.id} ({page_id})" for page_id, thread in found])
    message = f"{quoted(typed)} starts the id of {'more than one' if found else 'no'} thread"
    fix = f"Give more of it: {names}." if found else "List them: benchwiki threads"
    raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)


def clearing_edits(view: View, page_id: str, threads: Collection[str]) -> list[Edit]:
    """Return the edits that clear these threads of a page away.

    A damaged or uncommitted file stays, since history could not tell what it said.
    """
    snapshot, edits = view.snapshot, []
    for folder, paths in groupby(_files(view, page_id) if threads else (), posixpath.dirname):
        unsaved = snapshot.repo.uncommitted(snapshot.in_repo(folder), ignored=True)
        for path in paths:
            for name, comment in _read(view, [path])[0].items():
                if snapshot.in_repo(path) not in unsaved and (comment.reply_to or name) in threads:
                    edits.append(Edit(path, snapshot.read(path), None))
    return edits


def moving_edits(view: View, old_id: str, new_id: str) -> list[Edit]:
    """Return the edits that move a page's threads to a new id, or join them to another page's."""
    edits = {}
    for path in _files(view, old_id):
        data, target = (
            view.snapshot.read(path),
            f"{_folder(view, new_id)}/{posixpath.basename(path)}",
        )
        if path != target:
            edits[path] = Edit(path, data, None, is_moved=True)
        if view.snapshot.read(target) is None:  # one name is one comment, so it is there already
            edits[target] = Edit(target, None, data, limit=size_limit(target))
    return list(edits.values())


def past_threads(committed: View, page_id: str, former_ids: Iterable[str] = ()) -> list[Thread]:
    """Return the threads that a page had in a commit's history and has no longer, oldest first."""
    snapshot, comments = committed.snapshot, {}
    for each in dict.fromkeys([*former_ids, page_id]):
        folder = snapshot.in_repo(_folder(committed, each))
        for version in History(snapshot.repo, committed.commit, folder).versions:
            with suppress(Unreadable):
                comment = read_comment(snapshot.repo.blob(version.blob), version.path)
                comments[_name(version.path)] = comment
    present = set(map(_name, _files(committed, page_id)))
    past = [thread for thread in threads_of(comments, None) if thread.id not in present]
    return sorted(past, key=lambda thread: thread.first.time)


def thread_findings(view: View) -> Iterator[Finding]:
    """Yield an error for each damaged comment, and a warning for each page that is missing."""
    try:
        paths = [path for path in _all_files(view) if _page_of(view, path)]
    except Unreadable as error:
        yield error.finding._replace(rule="thread")
        return
    yield from _read(view, paths)[1]
    for page_id, path in {_page_of(view, path): path for path in reversed(paths)}.items():
        if not is_evidence_name(page_id) and view.page_for(page_id) is None:
            message = f"this is a comment on {quoted(page_id)}, and there is no such page"
            fix = f"Move the files of {_folder(view, page_id)}/ to the page's id, or delete them."
            yield Finding(path, *Place(), Severity.WARNING, "thread", "", message, fix)


def next_comment(page: PageThreads, by: str, text: str, now: datetime) -> Comment:
    """Return a comment that is made now, after all that the page has."""
    turn = max((each.turn for thread in page.threads for each in thread.comments), default=0)
    return Comment(by=by, time=now.isoformat(timespec="seconds"), turn=turn + 1, text=text)


def saving_edits(view: View, page_id: str, comments: Iterable[Comment]) -> list[Edit]:
    """Return the edits that write those of these comments which are new."""
    edits = {}
    for comment in comments:
        suffix = objections.SUFFIX if comment.objection else _SUFFIX
        path = f"{_folder(view, page_id)}/{comment.new_id(page_id)}{suffix}"
        if view.snapshot.read(path) is None:
            edits[path] = Edit(path, None, comment.content, limit=size_limit(path))
    return list(edits.values())


def _read(view: View, paths: Iterable[str]) -> tuple[dict[str, Comment], list[Finding]]:
    comments, findings = {}, []
    for path in paths:
        try:
            if (data := view.snapshot.read(path)) is not None:
                comments[_name(path)] = read_comment(data, path)
        except Unreadable as error:
            findings.append(error.finding._replace(rule="thread"))
    return comments, findings


def _all_files(view: View) -> list[str]:
    return view.snapshot.files(view.settings.threads, _SUFFIX, deep=True)


def _files(view: View, page_id: str) -> list[str]:
    """List a page's comments, with those that a merge has brought in under an earlier id."""
    earlier_ids = view.summary(page_id).earlier_ids if page_id in view.paths else ()
    return [
        path
        for each in dict.fromkeys([page_id, *earlier_ids])
        for path in view.snapshot.files(_folder(view, each), _SUFFIX)
        if each == page_id or view.page_for(each) == page_id
    ]


def _folder(view: View, page_id: str) -> str:
    return posixpath.normpath(f"{view.settings.threads}/{page_id}")


def _name(path: str) -> str:
    return posixpath.basename(path).removesuffix(objections.SUFFIX).removesuffix(_SUFFIX)


def _page_of(view: View, path: str) -> str:
    """Return the name that a file is filed under, or nothing if it is no page's or evidence's."""
    folder = posixpath.dirname(path)
    page_id = posixpath.basename(folder)
    names = (page_id, evidence_name(page_id))
    return next((each for each in names if folder == _folder(view, each)), "")
