"""Reads what `new-page` is given besides answers: files, copies of sources and backlog entries."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePath, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from editor.backlog.records import Entry
from editor.errors import Code, UsageError
from editor.page.reader import Page
from editor.page.schema.standard import Harness
from editor.page.yamltext.scalars import is_empty
from editor.sources.jobs.library import Library, cited_urls
from editor.store.files import read_file
from editor.wiki.transaction import Edit
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

if TYPE_CHECKING:
    from editor.sources.prefill.reading import Prefill

# What a reader of any page looks for. The other fields apply only to some benchmarks.
_WORTH_FILLING = (
    *("summary", "measures", "task_format", "metric.name", "dataset.size", "dataset.url"),
    *("dataset.license", "dataset.languages", "dataset.splits", "publisher.org"),
    *("publisher.authors", "paper.title", "paper.url", "paper.year", "leaderboard_url"),
    *("repo_url", "released", "saturation.status", "contamination.risk"),
)


class Given(NamedTuple):
    """One file that pre-fills a page."""

    name: str
    content: bytes
    found: "Prefill"


def read_given(wiki: Wiki, file: str | os.PathLike[str]) -> Given:
    """Read a file, or this clone's copy of a URL."""
    from editor.sources.prefill.reading import read_prefill

    if not re.match(r"https?:/", url := os.fspath(file)):
        content = read_file(path := wiki.start / file)
        found = read_prefill(path, lambda each: content if each == path else read_file(Path(each)))
        return Given(path.name, content, found)
    if not (parts := Library(wiki).files(url)):
        fix = "Download the file, or cite the address and run: benchwiki sources fetch PAGE"
        message = f"--from fetches nothing, and there is no copy of {url}"
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    name = PurePosixPath(urlsplit(parts[0].url).path.lstrip("/") or "copy")
    if "markdown" in parts[0].content_type and name.suffix != ".md":
        name /= "README.md"

    def read(path: PurePath) -> bytes:
        if path != name:
            raise UsageError(f"the copy of {url} lacks {path.name}, which it includes")
        return parts[0].data

    return Given(url, parts[0].data, read_prefill(name, read))


def values_of(entry: Entry) -> dict[str, object]:
    """Return the fields that an entry of the backlog gives. Its leads are not among them."""
    values = {"id": entry.id, "name": entry.name or entry.id, "aliases": list(entry.aliases)}
    values |= {
        f"harness.{k}": task for k, task in entry.harness.items() if k in Harness.model_fields
    }
    return {field: value for field, value in values.items() if value}


def backing_edits(
    wiki: Wiki, view: View, page: Page, given: Sequence[Given]
) -> tuple[list[str], list[Edit]]:
    """Back each field that says what a file does, if that file is the copy of a cited source."""
    library, stated = Library(wiki), []
    for url in cited_urls(page) if given else ():
        copy = [_as_lines(part.data) for part in library.files(url)]
        for found in (each.found for each in given if _as_lines(each.content) in copy):
            same = (f for f, value in found.values.items() if value_at(page.data, f) == value)
            stated.append((url, {field: found.words[field] for field in same}))
    if not stated:
        return [], []
    from editor.claims.jobs.prefilled import prefilled_edits

    return prefilled_edits(view, library, page, stated)


def _as_lines(content: bytes) -> list[bytes]:
    """Return a file without what a checkout or an editor on Windows changes."""
    return content.removeprefix(b"\xef\xbb\xbf").splitlines()


def value_at(data: Mapping[str, Any], field: str) -> Any:
    """Return the value of a dotted field, or None."""
    value: Any = data
    for step in field.split("."):
        value = value.get(step) if isinstance(value, Mapping) else None
    return value


def is_unknown(value: Any) -> bool:
    """Tell whether a field's value says nothing."""
    return is_empty(value) or value in ("unknown", [])


def empty_fields(data: Mapping[str, Any]) -> Iterator[str]:
    """Yield the fields that most pages fill, and that this one leaves empty."""
    return (field for field in _WORTH_FILLING if is_unknown(value_at(data, field)))
