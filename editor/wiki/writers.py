"""Works out whose words a new sign-off covers, so that it can write them down."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

from editor.errors import Unreadable
from editor.page.meaning import Meaning
from editor.page.reader import Page, read_page
from editor.rules.permission import unreviewed
from editor.rules.signoffs.stamps import Signoffs
from editor.rules.standing import Standing
from editor.rules.summary import Summary, summarize, text_hash
from editor.store.git import needs_history
from editor.store.history import History, Revision
from editor.store.snapshot import CommitSnapshot
from editor.text import tidy
from editor.wiki.pending import PendingFiles
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

_Read = tuple[Page, Summary]
_WORD = re.compile(r"\w+(?:[.,]\d+)*")


class Writers:
    """Finds the writers of any number of pages, from at most one reading of the history."""

    def __init__(self, wiki: Wiki, view: View) -> None:
        self._wiki, self._view = wiki, view
        self.files = PendingFiles(view)
        self._read_blobs: dict[str, _Read | None] = {}

    def of(self, page: Page, summary: Summary, standing: Standing, signer: str) -> tuple[str, ...]:
        """List everyone whose words wait for a review. It is empty if that is the signer alone.

        If the words are the approved ones, it lists the authors of the approved research.
        """
        names = list[str]()
        if standing.approval and (approved := standing.base):
            before = self._view.approvals.page(standing.approval)
            if before.meaning.undated() == page.meaning.undated():
                names = approved.signoffs.research.authors
        if not names:
            names = [*_unapproved(summary.signoffs, standing), *self._unsigned(summary, standing)]
            names += [] if summary.signed_words and not standing.is_outdated else [signer]
        people = self._view.policy.people
        distinct = {people.key(name): name for name in reversed([signer, *names])}
        writers = sorted({distinct[people.key(name)] for name in names})
        return () if writers == [signer] else tuple(writers)

    def unrecorded(self, page: Page, found: Summary, standing: Standing) -> tuple[str, ...]:
        """List the writers of a waiting sign-off that an earlier version made without them."""
        if not self.files.lacks(found):
            return ()
        return self.of(page, found, standing, unreviewed(found.signoffs)[-1].name)

    def _unsigned(self, page: Summary, standing: Standing) -> Iterator[str]:
        """Yield the writers whom the page's own sign-offs may not name."""
        is_unrecorded, committed = self.files.lacks(page), self._committed
        if not committed or (page.signed_words and not is_unrecorded):
            return
        ids = (page.id, *reversed(page.former_ids))
        if not (name := next((each for each in ids if each in committed.paths), None)):
            return
        version, signed_in = committed.version(name), [committed.commit]
        head = self._committed_summary(version.blob, standing)
        if head and head.signed_words and not is_unrecorded:
            yield from _unapproved(head.signoffs, standing)
        elif newest := self._history.origin(version):
            walked, signed = self._walk(newest, page, standing)
            yield from (each for revision in walked for each in self._authors(revision, standing))
            signed_in = [each.commit.id for each in signed]
        # A file that lay beside a signed page is of words that were dropped, or are named there.
        trees = [CommitSnapshot(self._wiki.repo, self._wiki.prefix, each) for each in signed_in]
        for path in self.files.paths(page):
            if not any(tree.fingerprint(path) for tree in trees):
                yield from self.files.writers(path)

    def _committed_summary(self, blob: str, standing: Standing) -> Summary | None:
        """Summarize the page as HEAD has it, which is most often as it was approved."""
        approved = standing.approved
        if approved and approved.text_hash == text_hash(self._wiki.repo.blob(blob)):
            return approved
        return read[1] if (read := self._read(blob)) else None

    def _walk(
        self, newest: Revision, page: Summary, standing: Standing
    ) -> tuple[list[Revision], list[Revision]]:
        """List the revisions whose words may wait, and the signed ones that they start from."""
        history, is_unrecorded = self._history, self.files.lacks(page)
        walked, signed, was_signed = [newest], list[Revision](), standing.approval is not None
        for revision in walked:
            found, parents = self._summary(revision), self._before(revision)
            was_signed |= bool(found.signoffs.research.digest)
            is_cut_off = history.is_cut_off(revision)
            goes_on = is_unrecorded and bool(unreviewed(found.signoffs))
            if goes_on and is_cut_off:
                goes_on = self._view.own_settings.is_upgraded  # until then, no sign-off has a file
            elif goes_on and not standing.approval:
                goes_on = any(self._summary(each).signoffs.research.digest for each in parents)
            if found.signed_words and not goes_on:
                signed.append(revision)
            elif is_cut_off and (was_signed or page.signoffs.research.digest):
                raise needs_history(f"who has edited {page.id}")
            else:
                walked += [each for each in parents if each not in walked]
        redone = list(history.redone([each for each in walked if each not in signed], signed))
        if any(map(history.is_cut_off, redone)):
            raise needs_history(f"who wrote what a revert has brought back to {page.id}")
        # Whoever commits a draft may only be handing in the work of a batch job.
        return [*walked, *redone] if was_signed else [], signed

    def _before(self, revision: Revision) -> list[Revision]:
        """List a revision's parents. Research that a new file carries leads to the page it was."""
        history, digest = self._history, self._summary(revision).signoffs.research.digest
        if (parents := history.before(revision)) or not digest:
            return parents
        if self._summary(revision).signed_words:
            return []
        versions = (each for each in history.versions if each.path.endswith(".md"))
        older = sorted(filter(None, (history.origin(each, revision.order) for each in versions)))
        found = (each for each in older if digest.encode() in history.repo.blob(each.version.blob))
        return list(islice(found, 1))

    def _authors(self, revision: Revision, standing: Standing) -> Iterator[str]:
        """Yield those whom a revision's sign-offs name, or else whoever committed its new words."""
        if (found := self._summary(revision)).signed_words:
            yield from _unapproved(found.signoffs, standing)
        elif self._writes_words(revision, self._before(revision)):
            names = revision.commit.signers.splitlines() or [revision.commit.author]
            names += self._history.co_authors(revision.commit)
            yield from filter(None, (tidy(n.encode(errors="replace").decode()) for n in names))

    def _summary(self, revision: Revision) -> Summary:
        return read[1] if (read := self._read(revision.version.blob)) else Summary("", "")

    def _writes_words(self, revision: Revision, parents: list[Revision]) -> bool:
        new, *olds = (self._read(each.version.blob) for each in (revision, *parents))
        if not parents:
            return bool(new and new[1].signoffs.research.digest)
        if new is None or None in olds:  # a file with errors has no meaning to compare
            return len(parents) == 1
        meanings = [old[0].meaning.undated() for old in olds if old]
        if len(parents) == 1:
            return meanings[0] != new[0].meaning.undated()
        return not _words_in([new[0].meaning.undated()]) <= _words_in(meanings)

    def _read(self, blob: str) -> _Read | None:
        if blob not in self._read_blobs:
            self._read_blobs[blob] = None
            with suppress(Unreadable):
                page = read_page(self._wiki.repo.blob(blob), "", self._view.schema)
                self._read_blobs[blob] = page, summarize(page, warnings=False)
        return self._read_blobs[blob]

    @cached_property
    def _committed(self) -> View | None:
        return self._wiki.head_under(self._view.policy) if self._wiki.head else None

    @cached_property
    def _history(self) -> History:
        assert self._committed
        return self._committed.history().cached_with_renames()


def _unapproved(signoffs: Signoffs, standing: Standing) -> Iterator[str]:
    """Yield the writers of those sign-offs that no approval which still counts has covered."""
    settled = standing.base.signoffs.links("") if standing.base else []
    known = standing.known if standing.base else frozenset()
    approved = {link.stamp.digest for link in settled}
    for link in signoffs.links(""):
        if link.stamp.digest not in approved and link.review.digest not in known:
            yield from filter(None, link.stamp.authors)


def _words_in(meanings: Iterable[Meaning]) -> set[str]:
    return {word for meaning in meanings for word in _WORD.findall(meaning.canonical())}
