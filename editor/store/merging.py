"""Sets up Git's merge and diff drivers for pages, and works with the conflicts that Git leaves."""

import os
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from editor.store.git import Git, Repository, literal, split_nul

Textconv = Literal["on", "off", "removed"]
_TEXTCONV = "diff.benchwiki.textconv"
_WANTS_TEXTCONV = "benchwiki.textconv"


def _ours() -> str:
    """Return the shell command that becomes benchwiki, and fails if this Python is gone."""
    python = shlex.quote(Path(sys.executable).as_posix())
    # -P, or a folder named `editor` in the wiki would be run in our place.
    return f"test -x {python} && exec {python} -P -m editor"


def driver_command() -> str:
    """Return the merge driver's command. If this Python is ever removed, Git's own takes over."""
    return (
        f"{_ours().replace('%', '%%')} merge-driver --path=%P --marker-size=%L %O %A %B; "
        "git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B"
    )


def register_merge_driver(repo: Repository) -> None:
    """Write the merge driver into this clone's Git configuration."""
    repo.run("config", "--local", "merge.benchwiki.driver", driver_command())
    # Last, because Git refuses to merge with a driver that has a name and no command.
    name = "benchwiki: merge pages by field and paragraph"
    repo.run("config", "--local", "merge.benchwiki.name", name)


def set_textconv(repo: Repository, wanted: bool | None) -> Textconv:
    """Turn Git's diff by meaning on or off in this clone. With None, the last choice stands.

    A clone that has our converter without ever having chosen it loses it.
    """
    if wanted is not None:
        repo.run("config", "--local", _WANTS_TEXTCONV, str(wanted).lower())
    if repo.config(_WANTS_TEXTCONV, "bool") == "true":
        command = f'show() {{ {_ours()} textconv "$1"; cat "$1"; }}; show'
        repo.run("config", "--local", _TEXTCONV, command)
        return "on"
    unset = repo.attempt("config", "--local", "--unset-all", _TEXTCONV, " -m editor textconv ")
    return "off" if unset.status else "removed"


def uses_driver(repo: Repository, attribute: str, path: str) -> bool:
    """Ask Git whether a path's `merge` or `diff` attribute names our driver."""
    # The user's own attributes file does not travel with the repository.
    ask = ("-c", f"core.attributesFile={os.devnull}", "check-attr", "-z", attribute, "--", path)
    return split_nul(repo.run(*ask))[2] == "benchwiki"


def merge_lines(base: Path, ours: Path, theirs: Path, *, marker_size: int) -> tuple[bytes, bool]:
    """Merge three files with Git's line merge, and tell whether that was clean."""
    labels = ("-L", "ours", "-L", "base", "-L", "theirs")
    options = ("--stdout", f"--marker-size={marker_size}", *labels)
    paths = (str(path.absolute()) for path in (ours, base, theirs))
    status, out, _ = Git(Path.cwd()).attempt("merge-file", *options, *paths)
    # Above 127 Git has given up, as it does on binary files; it then keeps our side.
    return (ours.read_bytes() if status > 127 else out), status == 0


def conflicts_show_base(folder: Path) -> bool:
    """Tell whether `merge.conflictStyle` asks for the common ancestor's text in a conflict."""
    style = Git(folder).attempt("config", "--get", "merge.conflictStyle").out
    return style.strip() in (b"diff3", b"zdiff3")


def unmerged_files(repo: Repository, folder: str) -> dict[str, list[str]]:
    """Map each file in conflict to the blobs of its base, ours and theirs, which may be empty."""
    found: dict[str, list[str]] = {}
    for entry in split_nul(repo.run("ls-files", "--unmerged", "-z", "--", literal(folder))):
        details, path = entry.split("\t", 1)
        _, blob, stage = details.split()
        found.setdefault(path, ["", "", ""])[int(stage) - 1] = blob
    return found


def mark_resolved(repo: Repository, paths: Iterable[str]) -> None:
    """Stage these files as they are on disk, or as deleted."""
    listing = b"".join(os.fsencode(path) + b"\0" for path in paths)
    repo.run("update-index", "--add", "--remove", "-z", "--stdin", stdin=listing)


def parents_by_commit(repo: Repository, revisions: str, path: str) -> dict[str, list[str]]:
    """Map the commits that changed a file to those before them that did, children first."""
    out = repo.line("rev-list", "--topo-order", "--parents", revisions, "--", literal(path))
    return {commit: parents for commit, *parents in map(str.split, out.splitlines())}
