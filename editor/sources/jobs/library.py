"""Fetches, keeps and reads the clone's copies of cited sources."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import closing
from functools import reduce
from pathlib import PurePath
from typing import NamedTuple

from editor.errors import Code, Refused
from editor.page.reader import FrontMatter
from editor.page.sections import STANDARD_SECTIONS, clean_title
from editor.sources.document import SAVED_TEXT, Document
from editor.store.copies import MAX_SOURCE_BYTES, TOO_LARGE, Copies, Copy, Outcome, hash_of
from editor.store.web.hosts import Part
from editor.store.web.journal import Journal
from editor.text import quoted
from editor.wiki.wiki import Wiki, today

__all__ = ["Copy", "Library", "Outcome", "Refreshed", "cited_urls", "without_fragment"]

# Not `mimetypes`, whose answers differ between systems: Windows calls a CSV file Excel's.
_TYPES_OF_FILES = {
    **dict.fromkeys((".md", ".markdown"), "text/markdown"),
    **dict.fromkeys((".html", ".htm"), "text/html"),
    **dict.fromkeys((".yaml", ".yml"), "application/yaml"),
    ".json": "application/json",
    ".csv": "text/csv",
    ".tsv": "text/tab-separated-values",
    ".rst": "text/x-rst",
    ".py": "text/x-python",
    ".txt": SAVED_TEXT,
}
_FRONT_MATTER = re.compile(rb"(?:\xef\xbb\xbf)?\s*---[ \r]*\n(.*?)\n---", re.DOTALL)
_KEYS_OF_A_PAGE = re.compile(
    rb"^(id|category|measures|freshness|page_kind|sources) *:", re.MULTILINE
)
_STUB_LENGTH = 300  # characters
_MOVED = re.compile(
    r"\b(page|site|document|content) (has|was) (been |now |permanently )?moved"
    r"|^redirecting\b|\b(be|being|not) (automatically )?redirected\b",
    re.IGNORECASE,
)
_SECTIONS_OF_A_PAGE = 6
_A_PAGE = Document(unreadable="it is a page of the wiki, and no page can back itself")


class Refreshed(NamedTuple):
    """Holds what is known of a URL after an attempt to fetch it."""

    copy: Copy
    before: str = ""  # the hash of its copy until then
    is_resumed: bool = False  # the attempt was made by a run that was then interrupted
    is_limited: bool = False  # its host refused or was down, and was then left alone
    is_tried: bool = True

    @property
    def is_new(self) -> bool:
        """Tell whether the attempt gave a first copy, or other bytes than before."""
        return self.copy.hash != self.before

    @property
    def status(self) -> str:
        """Return `new`, `changed` or `unchanged`, or else the way in which the attempt failed."""
        if self.copy.outcome is not Outcome.OK:
            return self.copy.outcome.value
        return "unchanged" if not self.is_new else "changed" if self.before else "new"


def without_fragment(url: str) -> str:
    """Return the URL under which a copy is kept. A fragment names a place in the same copy."""
    return url.strip().partition("#")[0]


def cited_urls(page: FrontMatter) -> list[str]:
    """Return a page's sources and then its paper, data, code and leaderboard, each once.

    The publisher's own page is left out, since it is mostly a home page.
    """
    fields = page.fields
    urls = [source.url for source in fields.sources]
    urls += [fields.paper.url, fields.dataset.url, fields.repo_url, fields.leaderboard_url]
    return list(dict.fromkeys(without_fragment(url) for url in urls if url))


class Library:
    """Keeps one clone's copies, which threads and processes may share. Only `refresh` fetches."""

    def __init__(self, wiki: Wiki) -> None:
        self._folder = wiki.repo.state_dir / "sources"
        self._copies = Copies(self._folder)

    def copy(self, url: str) -> Copy | None:
        """Return what is known of a URL, or None if it was never fetched or added."""
        return self._copies.note(without_fragment(url))

    def document(self, url: str) -> Document | None:
        """Return the text of the last good copy, or None if there is none."""
        copy = self.copy(url)
        return self._document(copy.url, copy.hash) if copy and copy.hash else None

    def files(self, url: str) -> list[Part]:
        """Return the files of the last good copy, the main one first, or none."""
        copy = self.copy(url)
        return self._copies.parts(copy.url, copy.hash) if copy and copy.hash else []

    def add(self, url: str, data: bytes, name: str = "") -> Copy:
        """Keep a file of this name as the copy of a URL. One without text is refused."""
        url = without_fragment(url)
        parts = [Part(url, _TYPES_OF_FILES.get(PurePath(name).suffix.lower(), ""), data)]
        document = Document(unreadable=TOO_LARGE) if len(data) > MAX_SOURCE_BYTES else _read(parts)
        if document.unreadable:
            message = f"{name or 'the file'} cannot be read: {document.unreadable}"
            fix = "Open the source in a browser, and save it as a PDF or as text."
            raise Refused(message, fix, code=Code.UNREADABLE)
        return self._keep(url, parts, document, by_hand=True)

    def refresh(
        self, urls: Iterable[str], *, allow_private: bool = False, recorded: Container[str] = ()
    ) -> Iterator[Refreshed]:
        """Fetch each URL once, the longest untried first, and yield each outcome once stored.

        A run that was left unfinished goes on, if the same URLs are asked for on the same day.
        A copy whose hash is among the `recorded` ones was readable then, and is kept unread.
        """
        from editor.store.web.run import fetch_all

        wanted = dict.fromkeys(map(without_fragment, urls))
        journal = Journal(self._folder / "runs", wanted, today())
        for url, before in journal.done().items():
            if url in wanted and (copy := self.copy(url)):
                del wanted[url]
                yield Refreshed(copy, before, is_resumed=True)
        if not wanted:
            journal.finish()
        queue = sorted(wanted, key=self._copies.last_tried)
        answers = fetch_all(queue, self.files, allow_private=allow_private)
        with closing(answers):
            for url, outcome, why, parts, is_limited, is_tried in answers:
                before = known.hash if (known := self.copy(url)) else ""
                # The URL that met a limit goes first once more, but must not stop every run.
                keeps_turn = not is_tried or (
                    is_limited and not (known and known.was_asked_in_vain)
                )
                copy = (
                    self._save_fetched(url, parts, recorded)
                    if parts
                    else self._fail(url, outcome, why, keeps_turn)
                )
                del wanted[url]
                if not wanted:  # now, since a caller may stop at the last outcome
                    journal.finish()
                elif copy.outcome is not Outcome.UNREACHABLE:
                    journal.add(url, before)
                yield Refreshed(copy, before, is_limited=is_limited, is_tried=is_tried)

    def _save_fetched(self, url: str, parts: Sequence[Part], recorded: Container[str]) -> Copy:
        """Keep what was fetched, unless it is worse than the copy that is there."""
        copy, hash = self.copy(url), hash_of(parts)
        if hash in recorded and not (copy and copy.by_hand):
            return self._keep(url, parts, None, by_hand=False)
        document = self._cached(url, hash) or _read(parts)
        if why := document.unreadable or self._why_worse(document, copy):
            return self._fail(url, Outcome.UNREADABLE, why)
        return self._keep(url, parts, document, by_hand=False)

    def _why_worse(self, new: Document, copy: Copy | None) -> str:
        """Say why a readable answer is not the source, or return an empty string."""
        length = _length(new)
        # A paywall often shows an abstract, which reads well and is not the source.
        if copy and copy.by_hand and 2 * length < _length(self.document(copy.url)):
            return "it has less than half the text of the copy that was added by hand"
        if length < _STUB_LENGTH:
            text = " ".join(passage.text for passage in new.passages)
            if _MOVED.search(text) or (copy and 10 * length < _length(self.document(copy.url))):
                return f"it is only a stub: {quoted(text)}"
        return ""

    def _keep(
        self, url: str, parts: Sequence[Part], document: Document | None, by_hand: bool
    ) -> Copy:
        old, hash = self.copy(url) or Copy(url, Outcome.OK), hash_of(parts)
        fetched = old.fetched if hash == old.hash else today()
        copy = Copy(url, Outcome.OK, "", hash, fetched, today(), by_hand)
        if self._copies.parts(url, hash) != list(parts):
            self._copies.put_parts(url, parts)
            if document:
                self._remember(url, hash, document)
        self._copies.put_note(copy)
        if old.hash not in ("", hash):
            self._copies.drop(url, old.hash)
        return copy

    def _fail(self, url: str, outcome: Outcome, why: str, keeps_turn: bool = False) -> Copy:
        copy = (self.copy(url) or Copy(url, outcome))._replace(outcome=outcome, why=why)
        self._copies.put_note(copy, keeps_turn=keeps_turn)
        return copy

    def _document(self, url: str, hash: str) -> Document | None:
        document = self._cached(url, hash)
        if document is None and (parts := self._copies.parts(url, hash)):
            document = _read(parts)
            self._remember(url, hash, document)
        return document

    def _cached(self, url: str, hash: str) -> Document | None:
        row = self._copies.cache(url, hash).find("text")
        return Document.from_json(row) if row else None

    def _remember(self, url: str, hash: str, document: Document) -> None:
        cache = self._copies.cache(url, hash)
        cache.put("text", document)
        cache.save()


def _read(parts: Sequence[Part]) -> Document:
    """Read the files of a copy as one document, which is unreadable if its first file is."""
    from editor.sources.readers.reading import read_source

    front = _FRONT_MATTER.match(parts[0].data)
    if front and len(set(_KEYS_OF_A_PAGE.findall(front[1]))) > 3:
        return _A_PAGE
    read = [read_source(p.data, url=p.url, content_type=p.content_type) for p in parts]
    whole = read[0] if read[0].unreadable else reduce(Document.followed_by, read)
    # A page's body alone, or the page as a site shows it, is known by its sections.
    lines = {line for p in whole.passages for line in (*p.headings, p.text) if len(line) < 40}
    titles = {clean_title(line.lstrip("# ")) for line in lines}
    return _A_PAGE if len(titles.intersection(STANDARD_SECTIONS)) >= _SECTIONS_OF_A_PAGE else whole


def _length(document: Document | None) -> int:
    return sum(len(passage.text) for passage in document.passages) if document else 0
