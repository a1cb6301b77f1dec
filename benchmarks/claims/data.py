"""The real pages and the copies of their sources, which lie outside the project."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from editor.page.reader import Page, read_page
from editor.sources.document import Document
from editor.sources.readers.reading import read_source

DEFAULT_FOLDER = Path(__file__).parents[3] / "shared" / "data"
_TYPES = {".md": "text/markdown", ".html": "text/html", ".txt": "text/plain"}


class Source(NamedTuple):
    file: Path
    url: str
    pages: tuple[str, ...]  # the ids of those that cite it
    earlier: tuple[Path, ...]  # its revisions, oldest first


class Data(NamedTuple):
    folder: Path

    def problem(self) -> str:
        """Say why the folder cannot be measured on, or return nothing."""
        if (self.folder / "sources/index.json").is_file():
            return ""
        return (
            f"{self.folder} has no sources/index.json. The pages and sources are not ours to ship:"
            " lay them out as docs/measurements.md says, and name their folder with --data."
        )

    def sources(self) -> list[Source]:
        folder = self.folder / "sources"
        return [
            Source(
                folder / entry["file"],
                entry["url"] or _github_url(entry["from"]),
                tuple(entry["pages"]),
                tuple(folder / name for name in entry["earlier"]),
            )
            for entry in json.loads((folder / "index.json").read_bytes())
        ]

    def text(self, page_id: str) -> str:
        return (self.folder / f"pages/{page_id}.md").read_text("utf-8")

    def documents(self, page_id: str) -> dict[str, Document]:
        """Read the copies of one page's sources, by URL."""
        cited = (source for source in self.sources() if page_id in source.pages)
        return {source.url: document_of(source.file, source.url) for source in cited}


def page_of(text: str) -> Page:
    return read_page(text.encode(), "page.md")


@cache
def document_of(file: Path, url: str) -> Document:
    return read_source(file.read_bytes(), url=url, content_type=_TYPES.get(file.suffix, ""))


def _github_url(origin: str) -> str:
    """Give an address to a licence file, which is cited only through its repository."""
    repository, _, path = origin.partition("@")
    return f"https://github.com/{repository}/blob/HEAD/{path.partition(':')[2]}"
