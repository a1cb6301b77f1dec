"""Makes every write to a wiki: under the lock, through the journal, and all or none.

    with transaction(wiki, commit=commit) as tx:
        view = tx.working()
        require_unchanged(view.summary(page_id), expect)
        made = tx.write([Edit(path, old, new)], message)

A job that was stopped after its write, and is called again with the same arguments, is shown the
files as they were before. It then makes the same edits, which are there already, and so succeeds
with the result that it could not give the first time.
"""

import json
import shlex
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from editor.errors import BenchwikiError, Code, Refused, Unreadable, UsageError
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext import tree as yamltree
from editor.rules.summary import summarize_file
from editor.store import clock
from editor.store.branches import Branches
from editor.store.commit import Landed, require_can_commit
from editor.store.files import LOCK_WAIT_SECONDS, exclusively, read_if_present
from editor.store.git import GitError
from editor.store.identity import require_identity
from editor.store.interrupts import uninterrupted
from editor.store.journal import Journal, Request
from editor.store.plumbing import commit_files, move_branch
from editor.store.snapshot import CommitSnapshot, TreeBefore, WorkTree
from editor.text import MAX_BYTES, decode, listed
from editor.wiki.arguments import running_request
from editor.wiki.wiki import Wiki

_REPEAT_WITHIN = timedelta(days=1)  # after that, the same call is a new request
_MEND_THE_HOOK = (
    "Make that change yourself first, or have the hook or filter leave it out, and try again."
    " Or use --no-commit, and commit by hand."
)


class Edit(NamedTuple):
    """Says what one file holds, and what it is to hold."""

    path: str
    old: bytes | None  # what the edit was made from; None for a new file
    new: bytes | None  # None deletes the file
    is_moved: bool = False  # of a deletion: what the file said lives on in another
    limit: int = MAX_BYTES  # the most that benchwiki reads of such a file


class _Altered(Refused):
    """A hook or a filter changed what was being committed."""


class Transaction(Wiki, ABC):
    """The wiki as the holder of its lock sees it, who may `write` to it once."""

    def __init__(self, wiki: Wiki) -> None:
        vars(self).update(vars(wiki))
        self._request = Request(running_request(), clock.now().isoformat(), wiki.head)
        self.is_repeat = False

    @property
    def now(self) -> datetime:
        """Return the moment at which the request was first made."""
        return datetime.fromisoformat(self._request.time)

    @property
    def today(self) -> date:
        """Return the day on which the request was first made."""
        return self.now.date()

    @abstractmethod
    def write(self, edits: Iterable[Edit], message: str = "") -> str | None:
        """Make all of the edits or none, and return the id of their commit if there is one."""

    def _require_sound(self, edit: Edit, present: bytes | None) -> None:
        if present != edit.old:
            message = f"{edit.path} changed while benchwiki was working on it"
            fix = "Nothing was changed. Look at the file, and try again."
            raise Refused(message, fix, code=Code.CHANGED_MEANWHILE)
        if edit.new and len(edit.new) > edit.limit:
            message = f"{edit.path} would be over the size limit of {edit.limit // MAX_BYTES} MiB"
            raise Refused(message, "Nothing was changed. Shorten the page, or split it in two.")


class _OnBranch(Transaction):
    """Writes to a branch that is not checked out. That takes one step, and so no journal."""

    def __init__(self, wiki: Wiki, commit: bool | None) -> None:
        self._branches, self._may_commit = Branches(wiki.repo), commit is not False
        self._target = self._branches.find(wiki.branch)
        wiki.repo.head = self._branches.tip(self._target)
        super().__init__(wiki)

    def write(self, edits: Iterable[Edit], message: str = "") -> str | None:
        """Commit the edits on the branch, which becomes a local one if it was only fetched."""
        snapshot, files = self.working().snapshot, {}
        for edit in edits:
            self._require_sound(edit, snapshot.read(edit.path, edit.limit))
            if edit.new != edit.old:
                files[snapshot.in_repo(edit.path)] = edit.new
        if not files:
            return None
        if not self._may_commit:
            fix = "Leave out --no-commit, or switch to the branch."
            raise UsageError(f"{self.branch} is not checked out, so a change needs a commit", fix)
        if folder := self._branches.in_use_at(self._target):
            fix = f"Nothing was changed. Run it there: benchwiki -C {shlex.quote(folder)} COMMAND"
            raise UsageError(f"{self.branch} is checked out in {folder}", fix)
        require_identity(self.repo)
        message = message or f"Edit {listed(list(files), 3)}\n"
        commit = commit_files(self.repo, self.repo.head, files, message)
        if not self._target.local:
            self._branches.record_as_shared(self.branch)
        move_branch(self.repo, self._target, commit, message.partition("\n")[0])
        self.repo.head = commit
        return commit


class _InCheckout(Transaction):
    """Writes to the working tree, through the journal."""

    def __init__(self, wiki: Wiki, journal: Journal, commits: bool) -> None:
        super().__init__(wiki)
        self._journal, self._commits = journal, commits
        self._before: dict[str, bytes | None] = {}
        self._earlier_commit: str | None = None
        earlier = journal.request
        if (
            earlier
            and earlier.key
            and earlier.key == self._request.key
            and self.now - datetime.fromisoformat(earlier.time) < _REPEAT_WITHIN
            and (before := journal.files_before()) is not None
        ):
            self.is_repeat, self._request, self._before = True, earlier, before
            self._earlier_commit = journal.commit.latest() if journal.commit else None

    @property
    def head(self) -> str | None:
        """Return the commit that was checked out when the request was first made."""
        return self._request.head

    @property
    def tree(self) -> WorkTree:
        """Return the wiki's files, without what an interrupted run of this request wrote."""
        return TreeBefore(self.repo, self.prefix, self._before) if self._before else super().tree

    def write(self, edits: Iterable[Edit], message: str = "") -> str | None:
        """Make the edits and commit only them, unless there is to be no commit. Return its id.

        On any failure every file is put back.
        """
        journal, tree, written = self._journal, super().tree, {}
        edits = sorted(edits, key=lambda edit: edit.new is None)  # a move never lacks both files
        if self.is_repeat:
            edits = [self._from_present(edit) for edit in edits]
            if all(edit.old == edit.new for edit in edits) and not journal.is_uncommitted():
                self._before = {}
                return self._earlier_commit
        try:
            journal.begin(self._request)
            for edit in edits:
                self._require_writable(tree, edit)
                if edit.new != edit.old or self._commits:  # a hook may change what we did not
                    journal.change(tree.in_repo(edit.path), edit.old, edit.new)
                if self._commits:
                    written[edit.path] = edit.new
            landed = self._commit(written, message) if written else None
            journal.finish()
        except BaseException as error:
            self._clear_up(error)
            raise
        self._before = {}
        return landed.commit if landed else None

    def _from_present(self, edit: Edit) -> Edit:
        """Start an edit from what the interrupted run wrote, which it may not write otherwise."""
        if (path := self.tree.in_repo(edit.path)) not in self._before:
            return edit
        if (present := read_if_present(self.repo.top / path)) not in (edit.old, edit.new):
            self._journal.discard()
            message = f"an interrupted command has already written {edit.path}"
            fix = "Nothing more was changed. Look at the file, and try again if need be."
            raise Refused(message, fix, code=Code.CHANGED_MEANWHILE)
        return edit._replace(old=present)

    def _require_writable(self, tree: WorkTree, edit: Edit) -> None:
        self._require_sound(edit, read_if_present(tree.writable(edit.path)))
        is_lost = edit.new is None and edit.old is not None and not edit.is_moved
        if is_lost and self.repo.uncommitted(tree.in_repo(edit.path), ignored=True):
            message = f"{edit.path} would be deleted, and no commit holds what it says now"
            fix = "Nothing was changed. Commit it first, or delete it yourself."
            raise Refused(message, fix, code=Code.NOT_READY)

    def _commit(self, written: dict[str, bytes | None], message: str) -> Landed | None:
        commit = self._journal.start_commit()
        if (landed := commit.make(message)) is None:
            return None
        if landed.extra:
            raise _Altered(f"a Git hook added {listed(landed.extra)} to the commit", _MEND_THE_HOOK)
        committed, differs = CommitSnapshot(self.repo, self.prefix, landed.tip), False
        for snapshot in (super().tree, committed):
            for path, ours in written.items():
                if (found := snapshot.read(path, len(ours or b"") + MAX_BYTES)) == ours:
                    continue
                differs, fix = True, _MEND_THE_HOOK
                if found is None or ours is None or not self._is_reformatted(path, ours, found):
                    if found is not None and snapshot is committed:  # the journal sees the disk
                        with suppress(BenchwikiError):
                            kept = self._journal.rescue(snapshot.in_repo(path), found)
                            fix += f"\nThat version is kept as {kept}"
                    raise _Altered(f"a Git hook or filter changed {path}", fix)
        if differs:
            commit.settle()  # Git leaves the index at what the hook was given
        return landed

    def _is_reformatted(self, path: str, ours: bytes, found: bytes) -> bool:
        if ours.replace(b"\r\n", b"\n") == found.replace(b"\r\n", b"\n"):
            return True
        with suppress(Unreadable, ValueError, RecursionError):
            said = self._content(path, ours)
            return said is not None and said == self._content(path, found)
        return False

    def _content(self, path: str, data: bytes) -> object:
        """Return what a file says apart from its layout, or None if that cannot be told."""
        if path.endswith(".md"):
            page = summarize_file(data, path, self.working().schema)
            return page.digest and (page.digest, page.signoffs, page.mismatched)
        if path.endswith(".yaml"):
            return yamltree.as_data(yamlparser.parse(decode(data, path)))
        return json.dumps(json.loads(data), sort_keys=True)

    def _clear_up(self, error: BaseException) -> None:
        with uninterrupted():
            if isinstance(error, _Altered) and self._journal.commit:
                self._journal.commit.take_back()
            # Only an error of ours can say where someone's edit was moved to.
            stands, notes = self._journal.finish_or_undo(rescue=isinstance(error, BenchwikiError))
        if isinstance(error, GitError | _Altered):
            outcome = " after it made the commit, which stands"
            error.message += outcome if stands else ", so the files were put back"
        if isinstance(error, BenchwikiError):
            error.fix = "\n".join([error.fix, *notes])


@contextmanager
def transaction(
    wiki: Wiki, *, commit: bool | None = None, subject: str = "pages"
) -> Iterator[Transaction]:
    """Take the lock, clear up after any run that was killed, and give the wiki to write to.

    Without `commit`, a write is committed only if there is no working tree to hold it. A release
    has a `subject` of its own, so that a hook of a sign-off's commit can make one.
    """
    with exclusively(wiki.repo, subject):
        if wiki.branch:
            yield _OnBranch(wiki, commit)
            return
        journal = Journal(wiki.repo, subject)
        if notes := journal.recover(LOCK_WAIT_SECONDS):
            raise UsageError("an interrupted command cannot be cleared up", "\n".join(notes))
        if commit:
            require_can_commit(wiki.repo)
        yield _InCheckout(wiki, journal, bool(commit))
        journal.close()
