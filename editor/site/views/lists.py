"""Writes the files that are about the whole release, and gathers all that writes the site."""

import json
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files

from editor.site.jobs import File, Renderer, Site
from editor.site.published_page import CatalogueEntry
from editor.site.views.changes import feed_entries, shown
from editor.site.views.filling import fill, path_of, plain
from editor.site.views.page import page_files
from editor.text import shorten
from editor.ui.html import stylesheet
from editor.ui.markdown import escape

_FACETS = ("category", "status", "disposition", "licence")
_IN_A_CELL = 200  # characters, so that one long text does not push the other rows out of sight


def _other_files(site: Site, entries: list[CatalogueEntry]) -> Iterator[File]:
    release, static = site.release, files("editor.site") / "static"
    entries = sorted(entries, key=lambda entry: (entry.name.casefold(), entry.id))
    pages = {entry.id: entry for entry in entries}
    facets = {name: Counter(v for entry in entries for v in entry.facets[name]) for name in _FACETS}
    yield "index.html", fill("catalogue.html", site, entries=entries, facets=facets)
    yield "changes.html", fill("changes.html", site, pages=pages, shown=shown)
    yield "compare.html", fill("compare.html", site)
    yield "compare-data.js", _comparison(site, entries)
    yield "404.html", fill("404.html", site, root=site.base_url)
    yield "feed.xml", fill("feed.xml", site, entries=feed_entries(release, pages))
    yield "llms.txt", fill("llms.txt", site, entries=entries, as_markdown=_on_one_line)
    if site.base_url:
        yield "sitemap.xml", fill("sitemap.xml", site, entries=entries)
    yield "site.css", stylesheet().encode() + (static / "site.css").read_bytes()
    for name in ("site.js", "search.js", "compare.js"):
        yield name, (static / name).read_bytes()
    for retraction in release.retractions.values():
        yield path_of(retraction.id), fill("retracted.html", site, "../../", retraction=retraction)


def _comparison(site: Site, entries: list[CatalogueEntry]) -> bytes:
    """Write what the comparison shows. It is a script, as a page on disk may fetch no file."""
    pages = {
        entry.id: {
            "name": entry.name,
            "aliases": entry.aliases,
            "facts": {
                label: [shorten(plain(text), _IN_A_CELL) for text in texts]
                for label, texts in entry.compared.items()
            },
            "reviewed": entry.reviewed,
            "disposition": entry.facets["disposition"][0],
        }
        | entry.standing.model_dump(mode="json")
        for entry in entries
    }
    moved = {old: new for old, new in site.release.leads_to.items() if old != new}
    data = {"pages": pages, "moved": moved, "retracted": list(site.release.retractions)}
    return f"const BENCHMARKS = JSON.parse({json.dumps(json.dumps(data))});\n".encode()


def _on_one_line(text: str) -> str:
    return escape(" ".join(text.split()))


RENDERER = Renderer(path_of, page_files, _other_files)
