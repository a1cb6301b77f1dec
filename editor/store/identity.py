"""Asks Git who the user is, and who wrote what."""

import os
from typing import NamedTuple

from editor.errors import UsageError
from editor.store.cache import Cache
from editor.store.git import Repository, as_text, literal, split_nul

_SET_IDENTITY = 'Run: git config user.name "Your Name"; git config user.email you@example.org'
_LOG = ("log", "-z", "--no-use-mailmap", "--no-color", "--ignore-missing")


class Author(NamedTuple):
    """The author of a commit, as it was made. The address is in lower case."""

    name: str = ""
    address: str = ""


def git_user(repo: Repository) -> str:
    """Return Git's `user.name`, as `.mailmap` would show it."""
    name = repo.config("user.name") or os.environ.get("GIT_AUTHOR_NAME", "")
    if not name.strip():
        raise UsageError("Git does not know who you are", _SET_IDENTITY)
    if "<" in name or not (repo.top / ".mailmap").exists():
        return name
    contact = f"{name} <{repo.config('user.email')}>\n".encode(errors="replace")
    return as_text(repo.run("check-mailmap", "--stdin", stdin=contact)).rpartition(" <")[0]


def require_identity(repo: Repository) -> None:
    """Raise an error unless Git has a name and an address to commit under."""
    for who in ("GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"):
        if repo.attempt("var", who).status:
            raise UsageError("Git does not know who you are", _SET_IDENTITY)


def git_address(repo: Repository) -> str:
    """Return the address that the user commits under, in lower case, or else an empty string."""
    ident = as_text(repo.attempt("var", "GIT_AUTHOR_IDENT").out)
    return ident.partition("<")[2].partition(">")[0].lower()


def names_used_with(repo: Repository, address: str) -> set[str]:
    """List the names that an address has committed under, here or on a branch asked about before.

    Only the commits since the last time are read.
    """
    scope = ascii([address, sorted(repo.shallow_edges)]).encode()
    cache, tip = Cache(repo.state_dir / "names.json", scope), repo.find_commit("HEAD")
    read, names = cache.find("names") or (None, [])
    by_address = ("--fixed-strings", "--regexp-ignore-case", f"--author=<{address}>")
    if tip and tip != read:
        span = [tip, f"^{read}"] if read else [tip]
        names = [*{*names, *split_nul(repo.run(*_LOG, *span, *by_address, "--format=%an", "--"))}]
        cache.put("names", (tip, names))
        cache.save()
    return set(names)


def author_who_added(repo: Repository, text: str, path: str) -> Author:
    """Find who first committed `text` in a file, under any path. It is empty if nobody has."""
    search = ("--no-textconv", "--follow", f"-S{text}", "--format=%an%x00%ae")
    *_, name, address = "", "", *split_nul(repo.run(*_LOG, repo.head, *search, "--", literal(path)))
    return Author(name, address.lower())
