"""Finds the repository and the wiki around a folder."""

import os
from pathlib import Path

from editor.errors import UsageError
from editor.rules.settings import PYPROJECT, SETTINGS_FILE, Settings, declares_wiki
from editor.store.git import Git, Repository, split_nul
from editor.text import listed


def existing_folder(folder: str | os.PathLike[str]) -> Path:
    """Return the folder's real, absolute path, or raise an error if there is no such folder."""
    if not os.path.isdir(folder):
        raise UsageError(f"there is no folder {os.fspath(folder)}", "Check the path.")
    return Path(folder).resolve()


def open_repository(folder: Path, *, create: bool = False) -> Repository:
    """Open the repository around `folder`. With `create`, start one there if there is none."""
    repo = Repository.around(folder)
    if repo is None and create:
        git = Git(folder, {"GIT_DIR": str(folder / ".git")})
        branch = git.line("config", "--get", "init.defaultBranch", ok=(0, 1)) or "main"
        git.run("init", "--quiet", f"--initial-branch={branch}")
        repo = Repository.around(folder)
    if repo is None:
        fix = "Go to a wiki's folder, or start one here: benchwiki init"
        raise UsageError(f"{folder} is not in a Git repository", fix)
    return repo


def wiki_root(repo: Repository, start: Path) -> Path | None:
    """Find the nearest folder with settings or, failing that, the outermost that has `pages/`."""
    upwards = [folder for folder in (start, *start.parents) if folder.is_relative_to(repo.top)]
    for folder in upwards:
        pyproject = folder / PYPROJECT
        if os.path.lexists(folder / SETTINGS_FILE):
            return folder
        is_own_file = pyproject.is_file() and not pyproject.is_symlink()
        if is_own_file and declares_wiki(pyproject.read_bytes()):
            return folder
    return next((f for f in reversed(upwards) if (f / Settings().pages).is_dir()), None)


def wiki_below(repo: Repository) -> Path | None:
    """Find the repository's one wiki from a folder outside it, where hooks and CI start."""
    tracked = repo.run(
        "ls-files", "-z", "--", f"*/{SETTINGS_FILE}", f"*/{PYPROJECT}", "*/pages/*.md"
    )
    folders = {(repo.top / path).parent for path in split_nul(tracked)}
    roots = sorted({root for folder in folders if (root := wiki_root(repo, folder))})
    if len(roots) > 1:
        names = listed([prefix_of(repo, root) for root in roots])
        raise UsageError(f"this repository has several wikis: {names}", "Choose one with -C DIR.")
    return roots[0] if roots else None


def prefix_of(repo: Repository, root: Path) -> str:
    """Return the path from the repository's top to `root`, which is empty or ends in a slash."""
    return "" if root == repo.top else root.relative_to(repo.top).as_posix() + "/"
