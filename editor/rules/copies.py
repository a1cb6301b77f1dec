"""Reads, writes and merges approved copies. docs/reference/formats.md describes their file.

An approval writes down the words that it covers, so what is published needs no history.
"""

import json
import re
from collections.abc import Iterable
from enum import StrEnum, auto
from itertools import pairwise
from typing import Any, NamedTuple

from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.rules.signoffs.digest import Version
from editor.text import canonical_json, decode, size_limit

FOLDER, SUFFIX = ".approved", ".jsonl"
RULE = "approved-copy"
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONFLICT = re.compile(r"^<+ ", re.MULTILINE)


class Withdrawal(StrEnum):
    """Says why no approval of a page stands. A copy stores the value."""

    DISPUTED = auto()
    CONTRADICTED = auto()
    TAKEN_OFF = auto()
    SENT_BACK = auto()
    DAMAGED = auto()
    UNPROVEN = auto()
    REMOVED = auto()
    # Only the history of a wiki that is not upgraded yet gives these.
    LOST = auto()
    DELETED = auto()
    REVERTED = auto()
    AMENDMENT_SENT_BACK = auto()
    BASE_WITHDRAWN = auto()
    CUT_OFF = auto()


class ApprovedCopy(NamedTuple):
    """The file that an approval covers, as it stood then."""

    approval: str  # the digest of the review
    words: str  # the digest of the meaning
    supersedes: tuple[str, ...] = ()  # every earlier approval
    rivals: tuple[str, ...] = ()  # approvals that a merge brought in, and that it did not know
    withdrawn: str = ""  # a `Withdrawal`, if it may not be published
    commit: str = ""  # that held these words, if an upgrade found them in the history
    text: str = ""

    @property
    def known(self) -> frozenset[str]:
        """Return every approval that it accounts for."""
        return frozenset(filter(None, (self.approval, *self.supersedes, *self.rivals)))

    @property
    def emptied(self) -> "ApprovedCopy":
        """Return what stays of it once its page is deleted, so that no old file is published."""
        return self._replace(withdrawn=Withdrawal.REMOVED, commit="", text="")

    @property
    def content(self) -> bytes:
        """Return the bytes of its file. On one line, Git cannot merge two copies into a third."""
        written = {key: value for key, value in self._asdict().items() if value}
        sealed = {"seal": _seal(written), **written}
        return json.dumps(sealed, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def copy_path(name: str) -> str:
    """Return where the copy of the page, or other file, of this name lies."""
    return f"{FOLDER}/{name}{SUFFIX}"


def name_of(path: str) -> str:
    """Return the name whose copy lies at this path."""
    return path.removeprefix(f"{FOLDER}/").removesuffix(SUFFIX)


def plain_text(data: bytes) -> str:
    """Return a file's text as a copy holds it, which is the same in every checkout."""
    return data.decode(errors="replace").replace("\r\n", "\n")


def list_digest(approvals: Iterable[str]) -> str:
    """Compute the digest by which a review signs for the approvals that it supersedes."""
    return Version.V2.of_parts("supersedes", *names) if (names := sorted(approvals)) else ""


def read_copy(data: bytes, path: str) -> ApprovedCopy:
    """Read a copy's file, or raise `Unreadable` unless it is just as benchwiki wrote it."""
    text = ""
    try:
        text = decode(data, path, limit=size_limit(path))
        written = dict(json.loads(text))
        if written.pop("seal") == _seal(written):
            parts: Any = {key: tuple(v) if isinstance(v, list) else v for key, v in written.items()}
            if _is_well_formed(copy := ApprovedCopy("", "")._replace(**parts)):
                return copy
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    what = "has a merge conflict" if _CONFLICT.search(text) else "was edited or is damaged"
    fix = "Only benchwiki writes this file. To mend it, run: benchwiki check --fix"
    raise Unreadable(Finding.error(path, Place(), RULE, f"this approved copy {what}", fix))


def sound_copy(data: bytes | None) -> ApprovedCopy | None:
    """Read a copy's file, or return None if there is none or it is damaged."""
    try:
        return read_copy(data or b"", SUFFIX)
    except Unreadable:
        return None


def sides_in(data: bytes) -> list[ApprovedCopy | None]:
    """Read the base, our side and theirs from a conflict, if both sides are sound."""
    # A base may hold a conflict of its own, so our marker is the first and theirs the last.
    lines = data.splitlines()
    after = {line[:1]: following for line, following in pairwise(lines)}
    after[b"<"] = lines[1] if data.startswith(b"<") and lines[1:] else b""
    base, ours, theirs = (sound_copy(after.get(marker)) for marker in (b"|", b"<", b"="))
    return [base, ours, theirs] if ours and theirs else [None, None, None]


def merged(base: ApprovedCopy | None, ours: ApprovedCopy, theirs: ApprovedCopy) -> ApprovedCopy:
    """Merge two copies as `joined` does, except that an approval which one side undid stays so."""
    before = base.known if base else frozenset()
    undone = before - (ours.known & theirs.known)
    for kept, other in ((ours, theirs), (theirs, ours)):
        if other.approval in undone and kept.approval not in undone:
            if news := other.known - before - kept.known:
                rivals = tuple(sorted({*kept.rivals, *news}))
                return kept._replace(rivals=rivals, withdrawn=kept.withdrawn or Withdrawal.DISPUTED)
            return kept
    return joined(ours, theirs)


def joined(ours: ApprovedCopy, theirs: ApprovedCopy) -> ApprovedCopy:
    """Merge two copies of one page: the one that supersedes the other, or else ours.

    Rivals that approve different words withdraw each other, until one review settles it.
    """
    is_ours_later, is_theirs_later = (
        one.approval != other.approval and other.approval in one.supersedes
        for one, other in ((ours, theirs), (theirs, ours))
    )
    kept, other = (theirs, ours) if is_theirs_later and not is_ours_later else (ours, theirs)
    withdrawn = kept.withdrawn
    if other.known - kept.known or other.approval == kept.approval:
        withdrawn = withdrawn or other.withdrawn
    if other.approval not in kept.known and other.words != kept.words:
        withdrawn = withdrawn or Withdrawal.DISPUTED
    rivals = {*kept.rivals, *(other.known - kept.known)}
    return kept._replace(rivals=tuple(sorted(rivals)), withdrawn=withdrawn)


def _seal(written: dict[str, object]) -> str:
    return Version.V2.of_text(canonical_json(["approved-copy", written]))


def _is_well_formed(copy: ApprovedCopy) -> bool:
    lists = (copy.supersedes, copy.rivals)
    if not all(isinstance(each, tuple) for each in lists):
        return False
    texts = (copy.approval, copy.words, copy.commit, copy.text, *copy.supersedes, *copy.rivals)
    is_text = all(isinstance(each, str) and not _SURROGATE.search(each) for each in texts)
    return is_text and copy.withdrawn in ("", *Withdrawal)


NONE_STANDS = {
    Withdrawal.CONTRADICTED: "it carries an approval that its approved copy does not know",
    Withdrawal.TAKEN_OFF: "the approval that its approved copy holds was taken off it",
    Withdrawal.DAMAGED: "its approved copy, or a request for changes to it, cannot be read",
    Withdrawal.UNPROVEN: "the sign-offs in its approved copy do not vouch for that copy",
    Withdrawal.REMOVED: "a page of this id was deleted since its last approval",
    Withdrawal.CUT_OFF: "its last approval lies beyond this shallow clone",
    Withdrawal.LOST: "the revision that its newest review covers is not in its history",
    Withdrawal.DELETED: "it was deleted since its last approval, and came back changed",
    Withdrawal.REVERTED: "its last approval was reverted",
    Withdrawal.SENT_BACK: "a reviewer sent back the research that its last approval covers",
    Withdrawal.DISPUTED: "it was approved differently on two branches, and not since their merge",
    Withdrawal.AMENDMENT_SENT_BACK: "a reviewer sent back an amendment that its approval covers",
    Withdrawal.BASE_WITHDRAWN: "its amendments rest on an approval that was withdrawn",
}
