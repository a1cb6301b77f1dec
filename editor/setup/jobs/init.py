"""Sets up a wiki, or upgrades an older one. It is safe to repeat."""

import json
import os
import posixpath
import re
from pathlib import Path
from typing import NamedTuple

from editor.rules.copies import copy_path
from editor.rules.settings import SETTINGS_FILE
from editor.store.discovery import existing_folder, open_repository, wiki_root
from editor.store.installation import installed_from
from editor.store.merging import Textconv, register_merge_driver, set_textconv, uses_driver
from editor.store.snapshot import WorkTree
from editor.store.templates import built_in_templates, starter_file
from editor.upgrade.settings import with_format
from editor.upgrade.upgrade import (
    Difference,
    citation_edits,
    differences,
    outcomes,
    upgrading_edits,
)
from editor.wiki.arguments import job
from editor.wiki.evidence import evidence_paths
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

WORKFLOW = ".github/workflows/benchwiki.yml"
WATCH_WORKFLOW = ".github/workflows/benchwiki-watch.yml"
REQUIREMENTS = ".github/benchwiki-requirements.txt"
_OUR_PAGES_LINE = re.compile(rb"^/([^\s*?[\\]+)/\*\.md merge=benchwiki diff=benchwiki\r?\n", re.M)


class Initialized(NamedTuple):
    """The files that `init` wrote and kept, and what is left to do by hand."""

    root: Path
    written: list[str]
    kept: list[str]
    textconv: Textconv
    overridden: list[str]  # the patterns for which other attributes keep Git from our drivers
    needs_source: bool  # the workflow's requirements file names no benchwiki
    upgraded: list[str]  # the files that an upgrade wrote or removed
    changed: list[Difference]  # by that upgrade
    needs_history: bool  # the clone is shallow, so the wiki is not upgraded


@job
def init(
    folder: str | os.PathLike[str] = ".", *, github: bool = False, textconv: bool | None = None
) -> Initialized:
    """Set up a wiki and its Git drivers, keeping the files that are there.

    An older wiki is upgraded, unless the clone is shallow. Nothing is committed.
    `textconv` turns Git's diff by meaning on or off. It is off until a clone has chosen it.
    """
    start = existing_folder(folder)
    repo = open_repository(start, create=True)
    with Wiki(repo, wiki_root(repo, start) or start, start) as wiki, transaction(wiki) as tx:
        view = tx.working()
        wanted = _starter_files(view) | (_github_files(wiki) if github else {})
        kept = [
            path
            for path in wanted
            # A sparse checkout has files that are not on the disk.
            if os.path.lexists(wiki.root / path) or view.snapshot.read(path) is not None
        ]
        edits = [Edit(path, None, data) for path, data in wanted.items() if path not in kept]
        edits += _mended_attributes(view)
        is_older = not view.settings.is_upgraded and not _is_new(view)
        needs_history = is_older and bool(repo.shallow_edges)
        upgrade, before = [], {}
        if is_older and not needs_history:
            upgrade, before = upgrading_edits(view, tx.today), outcomes(view, tx.today)
        if not view.settings.is_upgraded and not needs_history:
            path = view.policy.settings_file or SETTINGS_FILE
            old = view.snapshot.read(path)
            marked = Edit(path, old, with_format(wanted[path] if old is None else old, path))
            edits = [marked if edit.path == path else edit for edit in edits]
            if path in kept:
                kept.remove(path)
                upgrade.append(marked)
        upgrade += citation_edits(view)
        tx.write([*upgrade, *edits])
        register_merge_driver(repo)
        return Initialized(
            wiki.root,
            [edit.path for edit in edits],
            kept,
            set_textconv(repo, textconv),
            [line.split()[0] for line in _attributes_not_in_force(view)],
            github and not _names_a_source(wiki),
            sorted(edit.path for edit in upgrade),
            differences(before, outcomes(wiki.working(), tx.today)) if before else [],
            needs_history,
        )


def _is_new(view: View) -> bool:
    return not view.paths and not evidence_paths(view)


def _starter_files(view: View) -> dict[str, bytes]:
    files = {view.policy.settings_file or SETTINGS_FILE: starter_file("settings.toml")}
    if not view.paths:
        files[posixpath.normpath(f"{view.folder}/.gitkeep")] = b""
    for name, template in built_in_templates().items():
        files[f"{view.settings.templates}/{name}.md"] = template
    files["CONTRIBUTING.md"] = starter_file("guide.md")
    files[".gitignore"] = b"/release/\n/release-notes.md\n/site/\n"
    return files


def _from_top(wiki: Wiki, path: str) -> str:
    return posixpath.relpath(path, wiki.prefix or ".")


def _github_files(wiki: Wiki) -> dict[str, bytes]:
    source = installed_from()
    requirements = starter_file("requirements.txt") + (f"{source}\n".encode() if source else b"")
    return {
        _from_top(wiki, WORKFLOW): _workflow(wiki, "workflow.yml"),
        _from_top(wiki, WATCH_WORKFLOW): _workflow(wiki, "watch.yml"),
        _from_top(wiki, REQUIREMENTS): requirements,
    }


def _workflow(wiki: Wiki, name: str) -> bytes:
    """Fill in a starter workflow's folder, and the steps that install benchwiki from `$BASE`."""
    text = starter_file(name).replace(b"      - INSTALL\n", starter_file("install.yml"))
    return text.replace(b'"WIKI"', json.dumps(wiki.prefix or ".").encode())


def _names_a_source(wiki: Wiki) -> bool:
    requirements = WorkTree(wiki.repo, "").read(REQUIREMENTS) or b""
    return re.search(rb"^ *[^#\s]", requirements, re.M) is not None


def _pattern(path: str) -> str:
    return re.sub(r"[][*?\\]", r"\\\g<0>", path).replace(" ", "[[:space:]]")


def _attributes_not_in_force(view: View) -> list[str]:
    """List the lines of `.gitattributes` that the wiki needs, and whose effect Git does not see."""
    retractions = view.settings.retractions
    needed = [
        (f"{_pattern(view.folder)}/*.md", view.path_of("any-page"), ["merge", "diff"], []),
        (_pattern(retractions), retractions, ["merge"], []),
        # GitHub folds a generated file in a pull request's diff.
        (copy_path("**/*"), copy_path("any-page"), ["merge"], ["linguist-generated"]),
    ]
    repo, in_repo = view.snapshot.repo, view.snapshot.in_repo
    return [
        " ".join([posixpath.normpath(f"/{pattern}"), *(f"{n}=benchwiki" for n in names), *others])
        for pattern, example, names, others in needed
        if not all(uses_driver(repo, name, in_repo(example)) for name in names)
    ]


def _mended_attributes(view: View) -> list[Edit]:
    """Add the missing lines, and drop our line for a folder that the pages have left."""

    def if_in_use(line: re.Match[bytes]) -> bytes:
        folder = os.fsdecode(line[1])
        return line[0] if folder == view.folder or view.snapshot.files(folder, ".md") else b""

    old = view.snapshot.read(".gitattributes")
    new = _OUR_PAGES_LINE.sub(if_in_use, old or b"")
    newline = b"\r\n" if old and b"\r\n" in old else b"\n"
    for line in map(str.encode, _attributes_not_in_force(view)):
        if line not in new.splitlines():  # a line that is there is overridden, as a copy would be
            new += (newline if new and not new.endswith(b"\n") else b"") + line + newline
    return [] if new == (old or b"") else [Edit(".gitattributes", old, new)]
