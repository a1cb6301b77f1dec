"""Reads and makes annotated tags. None is ever moved or pushed."""

import os
from enum import Enum
from typing import NamedTuple

from editor.errors import Code, Refused, UsageError
from editor.store.git import Repository, as_text
from editor.store.identity import require_identity
from editor.text import quoted

_FORMAT = "--format=%(refname:strip=2)%00%(*objectname)%00%(contents)%00"
_BAD_SIGNATURE = ("BAD signature", "incorrect signature")


class Tag(NamedTuple):
    """Holds a tag's name, the commit that it marks, and its message."""

    name: str
    commit: str  # empty for a tag that is not annotated
    message: str


class TagSignature(Enum):
    """Says what Git made of a tag's signature."""

    NONE = "it is not signed"
    GOOD = "its signature is good"
    UNCHECKED = "Git could not check its signature; see `git verify-tag`"
    BAD = "its signature is bad"


def all_tags(repo: Repository) -> dict[str, Tag]:
    """Return the repository's tags by name."""
    out = as_text(repo.run("for-each-ref", _FORMAT, "refs/tags"))
    tags = (Tag(*entry.split("\0")) for entry in out.split("\0\n") if entry)
    return {tag.name: tag for tag in tags}


def ancestry(repo: Repository, commit: str) -> list[str]:
    """List the commit and its ancestors, newest first."""
    return repo.line("rev-list", "--topo-order", commit).split()


def has_tag(repo: Repository, name: str) -> bool:
    """Tell whether a tag of this name exists."""
    return not repo.attempt("show-ref", "--verify", "--quiet", f"refs/tags/{name}").status


def require_can_tag(repo: Repository, name: str) -> None:
    """Raise an error unless a new tag of this name can be made."""
    if name.startswith("-") or repo.attempt("check-ref-format", f"refs/tags/{name}").status:
        raise UsageError(
            f"{quoted(name)} cannot be a tag's name",
            "Use one such as v2026.09.",
            code=Code.INVALID_ARGUMENT,
        )
    if has_tag(repo, name):
        raise Refused(
            f"the tag {name} exists, and a tag is never moved",
            "Choose another name.",
            code=Code.ALREADY_EXISTS,
        )
    require_identity(repo)


def create_tag(repo: Repository, name: str, commit: str, message: str) -> None:
    """Make an annotated tag, which is signed if Git's configuration asks for that."""
    # Without --annotate, so that tag.forceSignAnnotated applies as well as tag.gpgSign.
    repo.run(
        "tag", "--cleanup=whitespace", "--file=-", "--", name, commit, stdin=os.fsencode(message)
    )


def check_signature(repo: Repository, tag: Tag) -> TagSignature:
    """Ask Git to verify the tag's signature, if it has one."""
    if "\n-----BEGIN " not in tag.message:
        return TagSignature.NONE
    status, _, complaint = repo.attempt("verify-tag", f"refs/tags/{tag.name}")
    if not status:
        return TagSignature.GOOD
    is_bad = any(sign in complaint for sign in _BAD_SIGNATURE)
    return TagSignature.BAD if is_bad else TagSignature.UNCHECKED
