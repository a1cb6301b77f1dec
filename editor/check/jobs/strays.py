"""Finds files that seem meant for the wiki, but are not read because of their name or place."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page.document import has_front_matter
from editor.rules.catalogue import STRAY_FILE, STRAY_RULES
from editor.rules.copies import copy_path
from editor.rules.settings import SETTINGS_FILE
from editor.rules.signoffs.retractions import SUFFIX, read_retraction
from editor.rules.signoffs.retractions_v1 import read_retractions
from editor.rules.summary import is_page_name
from editor.wiki.evidence import evidence_name
from editor.wiki.view import View

_ID_LINE = re.compile(r"""(?m)^["']?id["']? *: *["']?(\w+)""")
# A research sign-off, or an entry of retractions.
_TELLTALE = r"""researched_digest["']? *:|(^ *|[-{,] *)["']?page["']? *: *["']?[a-z0-9]"""
_RETRACTED_WORDS = r'"words" *: *\['
_LIKE_SETTINGS = re.compile(r"\.?benchwiki\.(?:to?ml|ya?ml|cfg|ini)(?:\.txt)?", re.IGNORECASE)


def stray_files(view: View) -> list[Finding]:
    """Find misplaced content, as warnings, and misplaced retractions or settings, as errors."""
    read_anyway = (
        f"{view.folder}/*.md",
        f"{view.settings.models}/**/*.md",
        "**/*.json",
        copy_path("**/*"),
    )
    suspects = set(view.snapshot.search(_TELLTALE, (*read_anyway, view.settings.retractions)))
    suspects.update(view.snapshot.search(_RETRACTED_WORDS, set(read_anyway) - {"**/*.json"}))
    content = [*_pages(view, suspects), *_data_files(view)]
    found = [STRAY_RULES.finding(path, each) for path, each in _rule_files(view, suspects)]
    if STRAY_FILE.name not in view.settings.ignore:
        found += (STRAY_FILE.finding(path, each) for path, each in content)
    return sorted(found)


def _passed_over(path: str, what: str, fix: str) -> tuple[str, Finding]:
    return path, Finding.at(Place(), f"this looks like {what}, and is not read as such", fix)


def _pages(view: View, suspects: set[str]) -> Iterator[tuple[str, Finding]]:
    is_own_folder = view.folder != "."
    inside = set(view.snapshot.files(view.folder, "", deep=is_own_folder))
    for path in inside | suspects:
        if view.id_at(path) or _is_set_aside(path, view.folder if path in inside else "."):
            continue
        with suppress(Unreadable):
            text = (view.snapshot.read(path) or b"").decode(errors="replace")
            written = _ID_LINE.search(text) if has_front_matter(text) else None
            # Elsewhere, an unsigned file with an `id` may belong to any documentation site.
            is_ours = path in inside or "researched_digest" in text
            if written and is_ours and written[1] not in view.paths:
                home = view.path_of(written[1])
                yield _passed_over(path, "a page", f"Move it to {home}, or start its name with _.")


def _data_files(view: View) -> Iterator[tuple[str, Finding]]:
    settings = view.settings
    for folder, suffix, lookalikes, what in (
        (settings.evidence, ".json", (".json", ".yaml", ".yml"), "evidence"),
        (settings.models, ".md", (".md", ".markdown"), "a model card"),
    ):
        with suppress(Unreadable):  # whatever reads the folder reports that
            for path in view.snapshot.files(folder, "", deep=True):
                is_misnamed = not path.endswith(suffix) and path.lower().endswith(lookalikes)
                if is_misnamed and not _is_set_aside(path, folder):
                    yield _passed_over(
                        path, what, f"Save it as {suffix}, or start its name with _."
                    )


def _is_set_aside(path: str, folder: str) -> bool:
    inside = PurePosixPath(posixpath.relpath(path, folder))
    return not all(map(is_page_name, (*inside.parent.parts, inside.stem)))


def _rule_files(view: View, suspects: set[str]) -> Iterator[tuple[str, Finding]]:
    # A working tree may hold a whole virtual environment, so only a commit is searched in depth.
    folder = view.settings.retractions_folder
    filed = view.snapshot.files(folder, "", deep=True)
    for path in suspects.union(filed, view.snapshot.files(".", "", deep=not view.is_working)):
        is_suspect = path in suspects or "retract" in path.lower()
        if _LIKE_SETTINGS.fullmatch(path) and not view.policy.settings_file:
            yield _passed_over(path, "the settings", f"Rename it to {SETTINGS_FILE}.")
        elif is_suspect and _holds_unheeded_retractions(view, path):
            fix = f"Move its entries to {view.settings.retractions}: until then they bar nothing."
            yield _passed_over(path, "a list of retractions", fix)
        elif (is_suspect or path in filed) and (page := _unheeded_retraction_of(view, path)):
            home = f"{folder}/{page}/{posixpath.basename(path).partition('.')[0]}{SUFFIX}"
            yield _passed_over(
                path, "a retraction", f"Move it to {home}: until then it bars nothing."
            )


def _holds_unheeded_retractions(view: View, path: str) -> bool:
    with suppress(Unreadable):
        entries = read_retractions(view.snapshot.read(path) or b"", path)
        heeded = set(view.policy.retractions.entries)
        return any(entry.page in view.paths and entry not in heeded for entry in entries)
    return False


def _unheeded_retraction_of(view: View, path: str) -> str | None:
    """Name the page of a retraction's file that lies in another folder, or has another suffix."""
    file = PurePosixPath(path)
    with suppress(Unreadable):
        if view.page_for(page := file.parent.name):
            entry = read_retraction(view.snapshot.read(path) or b"", "", f"{page}/{file.name}")
            heeded = {
                each.digests for each in view.policy.retractions.of(page, evidence_name(page))
            }
            return None if entry.digests in heeded else page
    return None
