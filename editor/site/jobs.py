"""Builds a static site from a release's folder and nothing else."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from editor.errors import Code, Refused, UsageError
from editor.page.record import MAX_RECORD_BYTES, json_bytes, record_path
from editor.release.citations import citations_path
from editor.release.manifest import CHANGES, MANIFEST, RETRACTIONS, Build, read_manifest
from editor.site.published import (
    Contents,
    News,
    Release,
    Retraction,
    Standing,
    parse_as,
    read_redirects,
)
from editor.site.published_page import CatalogueEntry, PublishedPage
from editor.store.files import read_file, write_whole
from editor.store.pagefind import has_pagefind, write_indexes
from editor.store.parallel import map_on_all_cores
from editor.store.release_folder import (
    carry_over,
    files_in,
    files_that_count,
    folders_used_for,
    replacing,
    require_replaceable,
    sole_writer,
)
from editor.text import listed, quoted
from editor.wiki.arguments import job

_FILE_LIST = "site.json"
_REDIRECTS = "redirects.json"
_LARGEST = 16 * MAX_RECORD_BYTES  # a catalogue has a row for every page
_PAGES_IN_AN_INDEX = 300  # Pagefind needs 0.4 MB a page; the browser joins the indexes
_HOST = r"(\w[\w-]*(\.[\w-]+)*|\[[0-9a-fA-F:]+\])(:\d{1,5})?"
_STEP = r"/(?!\.\.?(/|$))([\w.~+@-]|%[0-9a-fA-F]{2})+"
_BASE_URL = re.compile(rf"https?://{_HOST}({_STEP})*/?", re.ASCII)
_ABOUT_THE_WHOLE = {"build.json", "catalogue.json"}
_ANOTHER_FOLDER = "Give a folder beside the release with --out."
# A host reads these from the top of the site. They are the user's, and each new site keeps them.
_HOST_FILES = {"CNAME", ".nojekyll", ".htaccess", "_headers", "_redirects", "robots.txt"}
_MAKE_AGAIN = "Make the release again, or get a whole copy of it."

File = tuple[str, bytes]


class Site(NamedTuple):
    """Holds the data that every file of a site is written from."""

    release: Release
    base_url: str  # with its final slash, or empty where it is not known
    indexes: int  # for full-text search, in `pagefind/0/` and onwards


class Renderer(NamedTuple):
    """Writes a site's files. A door supplies it, since jobs import no view."""

    path_of: Callable[[str], str]  # a page's file, by its id
    page_files: Callable[[Site, PublishedPage], Iterable[File]]
    other_files: Callable[[Site, list[CatalogueEntry]], Iterable[File]]


class BuiltSite(NamedTuple):
    """Describes a site that was written, with hints on how to add what it lacks."""

    out: Path
    build: Build
    pages: list[str]
    redirects: dict[str, str]
    has_search: bool
    hints: list[str]


class _ReleaseFolder:
    """Gives a release's files, and refuses any that is not as its manifest says."""

    def __init__(self, folder: Path) -> None:
        present = files_that_count(folder)
        self.manifest = read_file(folder / MANIFEST, _LARGEST) if MANIFEST in present else b""
        if not (stamped := read_manifest(self.manifest)):
            fix = "Give the folder that `benchwiki release` wrote, which holds manifest.json."
            raise UsageError(f"{folder} is not a release", fix)
        self._folder, self.build, self._tag = folder, stamped.build, stamped.options.tag
        self.contents = parse_as(Contents, self.manifest, MANIFEST)
        listed_files = set(self.contents.files)
        needed = {*_ABOUT_THE_WHOLE, *map(record_path, self.contents.pages)}
        if missing := (needed | listed_files) - (present & listed_files):
            raise self._mismatch(f"it lacks {listed(sorted(missing))}")
        # A later version may add JSON files about the whole release. A page may have citations.
        others = {name for name in listed_files if "/" not in name and name.endswith(".json")}
        others |= listed_files.intersection(map(citations_path, self.contents.pages))
        if surplus := present - needed - others - {MANIFEST}:
            raise self._mismatch(f"it also holds {listed(sorted(surplus))}")

    def read(self, name: str) -> bytes:
        data = read_file(self._folder / name, _LARGEST)
        if hashlib.sha256(data).hexdigest() != self.contents.files[name]:
            raise self._mismatch(f"{name} has changed")
        return data

    def citations(self, page_id: str) -> bytes | None:
        name = citations_path(page_id)
        return self.read(name) if name in self.contents.files else None

    def redirects(self) -> dict[str, str]:
        pages = self.contents.pages
        found = read_redirects(self.read(_REDIRECTS)) if _REDIRECTS in self.contents.files else {}
        return {old: new for old, new in found.items() if new in pages and old not in pages}

    def release(self) -> Release:
        pages, files = self.contents.pages, self.contents.files
        leads_to = {page_id: page_id for page_id in pages} | self.redirects()
        retractions, news = [], []
        if RETRACTIONS in files:
            shape = dict[str, list[Retraction]]
            retractions = parse_as(shape, self.read(RETRACTIONS), RETRACTIONS).get(
                "retractions", []
            )
        if CHANGES in files:
            latest = parse_as(News, self.read(CHANGES), CHANGES)
            news = [latest, *latest.earlier]
        for each in news:
            if not (
                leads_to.keys() >= {*each.added} and all(c.id in pages for c in each.corrected)
            ):
                raise Refused(f"the manifest contradicts {CHANGES}", _MAKE_AGAIN)
        retracted = {each.id: each for each in retractions if each.id not in leads_to}
        pending = frozenset(each.id for each in self.contents.behind)
        return Release(self.build, self._tag, leads_to, pending, retracted, news)

    def public_manifest(self, retracted: Container[str]) -> bytes:
        """Return the manifest without the unpublished pages that it lists as left out."""
        manifest = json.loads(self.manifest)
        left_out = [each for each in manifest.get("left_out", ()) if each["id"] in retracted]
        return json_bytes(manifest | {"left_out": left_out})

    def _mismatch(self, how: str) -> Refused:
        return Refused(f"{self._folder} does not match its manifest: {how}", _MAKE_AGAIN)


@job
def build_site(
    release: str | os.PathLike[str],
    renderer: Renderer,
    *,
    out: str | os.PathLike[str] = "site",
    base_url: str | None = None,
) -> BuiltSite:
    """Write the site of a release in the place of `out`, which is new, empty or an earlier site."""
    source, folder = Path(os.path.realpath(release)), Path(os.path.realpath(out))
    address = _read_base_url(base_url)
    files = _ReleaseFolder(source)
    if Path.cwd().is_relative_to(folder):
        raise UsageError(f"the site cannot replace {folder} from inside it", _ANOTHER_FOLDER)
    if folder.is_relative_to(source) or any(map(source.is_relative_to, folders_used_for(folder))):
        message = f"a site in {folder} would overwrite or change the release"
        raise UsageError(message, _ANOTHER_FOLDER)
    pages, redirects = list(files.contents.pages), files.redirects()
    starts = range(0, len(pages) if has_pagefind() else 0, _PAGES_IN_AN_INDEX)
    site = Site(files.release(), address, len(starts))

    def complete(draft: Path) -> None:
        paths = [draft / renderer.path_of(page_id) for page_id in pages]
        write_indexes([paths[at : at + _PAGES_IN_AN_INDEX] for at in starts], draft / "pagefind")
        write_whole(draft / _FILE_LIST, json_bytes({"benchwiki_site": sorted(files_in(draft))}))
        require_replaceable(folder, "site", _expected_files)  # again, as a site takes a while
        carry_over(_HOST_FILES, folder, draft)

    with sole_writer(folder):
        require_replaceable(folder, "site", _expected_files)
        with replacing(folder, _files(site, files, renderer), complete=complete):
            return BuiltSite(
                folder, files.build, pages, redirects, bool(starts), list(_hints(site))
            )


def _files(site: Site, files: _ReleaseFolder, renderer: Renderer) -> Iterator[File]:
    """Yield the release's own files first, so that a changed one is refused before any work."""
    yield MANIFEST, files.public_manifest(site.release.retractions)
    for name in files.contents.files:
        yield name, files.read(name)
    pages, entries = files.contents.pages, []
    calls = (
        (page_id, files.read(record_path(page_id)), standing, files.citations(page_id))
        for page_id, standing in pages.items()
    )
    for written, entry in map_on_all_cores(partial(_render, renderer, site), calls, len(pages)):
        entries.append(entry)
        yield from written
    yield from renderer.other_files(site, entries)


def _render(
    renderer: Renderer,
    site: Site,
    page_id: str,
    data: bytes,
    standing: Standing,
    citations: bytes | None,
) -> tuple[list[File], CatalogueEntry]:
    page = PublishedPage(page_id, data, standing, citations)
    is_unsigned = standing.state == "approved" and not page.record.page.freshness.reviewed
    if is_unsigned or standing.stale != (standing.expires < site.release.build.as_of):
        raise Refused(f"the manifest contradicts {record_path(page_id)}", _MAKE_AGAIN)
    return list(renderer.page_files(site, page)), page.entry


def _expected_files(folder: Path) -> set[str] | None:
    """List an earlier site's files and the host's. A folder of any other kind gives None."""
    try:
        written = json.loads(read_file(folder / _FILE_LIST, _LARGEST))["benchwiki_site"]
        return {_FILE_LIST, *written, *_HOST_FILES}
    except (UsageError, ValueError, KeyError, TypeError):
        return _HOST_FILES if files_that_count(folder) <= _HOST_FILES else None


def _read_base_url(given: str | None) -> str:
    if given and not _BASE_URL.fullmatch(given):
        fix = "Give the site's whole address, such as https://example.org/wiki/"
        raise UsageError(f"{quoted(given)} cannot be a base URL", fix, code=Code.INVALID_ARGUMENT)
    return given.rstrip("/") + "/" if given else ""


def _hints(site: Site) -> Iterator[str]:
    if not has_pagefind():
        yield "To search the full text, build with the extra `site`: pip install '.[site]'"
    if not site.base_url:
        yield "To publish it, give --base-url: the sitemap and the 404 page's links need it."
