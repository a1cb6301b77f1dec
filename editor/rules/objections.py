"""Reads requests for changes, and tells which of them stand against a page's sign-offs."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page.schema.freshness import Stamp
from editor.rules.signoffs.stamps import SentBack, Signoffs

SUFFIX = ".objection.json"


class Objection(NamedTuple):
    """A request for changes. Its file is also the first comment of a thread."""

    id: str
    by: str
    date: str
    note: str
    words: str = ""  # the digest of the words that it objects to
    signoff: str = ""  # the digest of the research or amendment that signed them
    spares: tuple[str, ...] = ()  # the approvals that stood before it
    text: str = ""  # the file that was read
    turn: int = 0
    alike: str = ""  # the digest of approved words that differ from `words` only in dates or ids
    page: str = ""  # the id under which it was made, wherever a merge has put its file

    @property
    def request(self) -> SentBack:
        """Return who asked for what, and when."""
        return SentBack(self.by, self.date, self.note)

    def blocks(self, review: Stamp, words: str, signoff: str = "") -> bool:
        """Tell whether it stands against this review of these words."""
        is_of_words = words and words in (self.words, self.alike)
        is_about = is_of_words or (signoff and signoff == self.signoff)
        return bool(is_about) and review.digest not in self.spares


def read_objection(data: bytes, path: str) -> Objection:
    """Read an objection's file, or raise `Unreadable`."""
    try:
        comment = json.loads(data)
        about, name = comment["objection"], path.rpartition("/")[2].removesuffix(SUFFIX)
        said = (comment["by"], comment["time"][:10], comment["text"])
        words, signoff, text, page = (
            about.get(key, "") for key in ("words", "signoff", "text", "page")
        )
        spares, turn = tuple(about.get("spares", ())), int(comment.get("turn", 0))
        if all(isinstance(each, str) for each in (*said, words, signoff, text, page, *spares)):
            return Objection(name, *said, words, signoff, spares, text, turn, page=page)
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        pass
    message, fix = "this request for changes is damaged", "Restore the file from Git's history."
    raise Unreadable(Finding.error(path, Place(), "thread", message, fix))


def against_approval(
    signoffs: Signoffs, words: str, objections: Iterable[Objection]
) -> Iterator[Objection]:
    """Yield the objections to words that these sign-offs approve, which no review of them lists."""
    listed = {name for review in signoffs.reviews for name in review.objections}
    approved = [link for link in signoffs.links(words) if link.review.is_present]
    for objection in objections:
        if objection.id not in listed and any(
            objection.blocks(link.review, link.words, link.stamp.digest) for link in approved
        ):
            yield objection


def unanswered(signoffs: Signoffs, words: str, objections: Iterable[Objection]) -> list[Objection]:
    """List the objections for which the page has to be signed again before it is reviewed."""
    objections = list(objections)
    blocking = set(against_approval(signoffs, words, objections))
    named = {name for stamp in signoffs.stamps() for name in stamp.objections}
    pending = [link for link in signoffs.links(words) if not link.review.is_present]

    def is_waiting(objection: Objection) -> bool:
        return objection.signoff == signoffs.last_link != "" or any(
            objection.blocks(link.review, link.words, link.stamp.digest) for link in pending
        )

    return [o for o in objections if o in blocking or (o.id not in named and is_waiting(o))]
