"""Works out whose words a new sign-off covers, so that it can write them down."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from editor.errors import Unreadable
from editor.page.meaning import Meaning
from editor.page.reader import Page, read_page
from editor.rules.signoffs.stamps import Signoffs
from editor.rules.standing import Standing
from editor.rules.summary import Summary, summarize
from editor.store.git import needs_history
from editor.store.history import History, Revision
from editor.text import tidy
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

_Read = tuple[Page, Summary]
_WORD = re.compile(r"\w+(?:[.,]\d+)*")


class Writers:
    """Finds the writers of any number of pages, from at most one reading of the history."""

    def __init__(self, wiki: Wiki, view: View) -> None:
        self._wiki, self._view = wiki, view
        self._read_blobs: dict[str, _Read | None] = {}

    def of(self, page: Page, standing: Standing, signer: str) -> tuple[str, ...]:
        """List everyone whose words wait for a review. It is empty if that is the signer alone.

        If the words are the approved ones, it lists the authors of the approved research.
        """
        summary, names = summarize(page, warnings=False), list[str]()
        if standing.approval and (approved := standing.base):
            before = self._view.approvals.page(standing.approval)
            if before.meaning.undated() == page.meaning.undated():
                names = approved.signoffs.research.authors
        if not names:
            names = [*_unapproved(summary.signoffs, standing), *self._in_history(summary, standing)]
            names += [] if summary.signed_words and not standing.is_outdated else [signer]
        people = self._view.policy.people
        distinct = {people.key(name): name for name in reversed([signer, *names])}
        writers = sorted({distinct[people.key(name)] for name in names})
        return () if writers == [signer] else tuple(writers)

    def _in_history(self, page: Summary, standing: Standing) -> Iterator[str]:
        """Yield the authors of the edits that were committed since the page was last signed."""
        if (
            page.signed_words
            or not (committed := self._committed)
            or page.id not in committed.paths
        ):
            return
        version = committed.version(page.id)
        if (head := self._read(version.blob)) and head[1].signed_words:
            yield from _unapproved(head[1].signoffs, standing)
            return
        authors, was_signed = [], standing.approval is not None
        waiting = list(filter(None, [self._history.origin(version)]))
        seen = set(waiting)
        while waiting:
            read = self._read((revision := waiting.pop()).version.blob)
            was_signed |= bool(read and read[1].signoffs.research.digest)
            if read and read[1].signed_words:
                yield from _unapproved(read[1].signoffs, standing)
                continue
            if self._history.is_cut_off(revision) and (was_signed or page.signoffs.research.digest):
                raise needs_history(f"who has edited {page.id} since it was last signed")
            parents = self._history.before(revision)
            if self._writes_words(revision, parents):
                authors += revision.commit.signers.splitlines() or [revision.commit.author]
            waiting += [each for each in parents if each not in seen]
            seen.update(parents)
        # Whoever commits a draft may only be handing in the work of a batch job.
        if was_signed:
            yield from filter(
                None, (tidy(name.encode(errors="replace").decode()) for name in authors)
            )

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
        return self._committed.history()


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
