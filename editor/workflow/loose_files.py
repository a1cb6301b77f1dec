"""Jobs on files named one by one, in or out of a wiki: `diff --files` and Git's drivers."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from editor.diff.fields import data_changes
from editor.errors import BenchwikiError, Refused
from editor.page.fields import FIELDS
from editor.page.layout import page_text
from editor.page.reader import Page, read_front_matter, read_sound_page
from editor.records.record import MAX_RECORD_BYTES, Record, published_fields, read_record
from editor.rules.context import Context
from editor.store.drivers import merge_lines
from editor.store.files import read_file, write_whole
from editor.workflow.comparison import File, PageDiff, compare
from editor.workflow.diff import Diff
from editor.workflow.wiki import Wiki, today


class MergeOutcome(NamedTuple):
    is_clean: bool
    by_lines: str = ""  # why Git's line merge was used


def diff_files(old: Path, new: Path, folder: Path = Path()) -> Diff:
    """Two files, each a page or a published record. `folder` gives a wiki's settings, if any."""
    contents = [(str(path), read_file(folder / path, MAX_RECORD_BYTES)) for path in (old, new)]
    change = compare_contents(contents[0], contents[1], _extra_fields(folder))
    return Diff(str(old), str(new), [] if change.is_empty else [change])


def compare_contents(
    old: tuple[str, bytes], new: tuple[str, bytes], extra_fields: Collection[str]
) -> PageDiff:
    records = [read_record(data, path) if _is_json(data) else None for path, data in (old, new)]
    extra_fields = {*extra_fields, *(k for r in records if r for k in _own_keys(r.fields))}
    contents = [old[1], new[1]]
    if any(records):
        contents = [
            record.as_page() if record else _as_published(data, path, extra_fields)
            for (path, data), record in zip((old, new), records, strict=True)
        ]
    # A file whose id cannot be read has not been renamed, whatever it is called.
    was, now = (_id_in(data, extra_fields) for data in contents)
    ids = (page_id or was or now or Path(new[0]).stem for page_id in (was, now))
    files = [File(name, f"{name}.md", data) for name, data in zip(ids, contents, strict=True)]
    context = None if any(records) else Context(today())
    change = compare(files[0], files[1], extra_fields, context)
    if records[0] and records[1]:
        derived = data_changes(_derived(records[0]), _derived(records[1]), "model_id")
        return change._replace(derived=derived)
    return change


def merge_files(
    base: Path, ours: Path, theirs: Path, *, shown_as: str, folder: Path = Path()
) -> MergeOutcome:
    """Merge into `ours`, as Git expects of a driver."""
    from editor.merge.page import merge_pages

    paths = folder / base, folder / ours, folder / theirs
    contents = [read_file(path) for path in paths]
    try:
        extra_fields = _extra_fields(folder / Path(shown_as).parent)
        data, is_clean = merge_pages(contents[0], contents[1], contents[2], shown_as, extra_fields)
        reason = ""
    except Refused as error:
        data, is_clean = merge_lines(*paths)
        reason = (
            f"a side does not parse ({error.findings[0].message})"
            if error.findings
            else error.message
        )
    write_whole(paths[1], data)
    return MergeOutcome(is_clean, reason)


def page_or_bytes(path: Path, folder: Path = Path()) -> Page | bytes:
    """The file as a page if it is a sound one, and else as it is."""
    data = read_file(folder / path, MAX_RECORD_BYTES)
    try:
        return read_sound_page(data, path.name, _extra_fields(folder))
    except Refused:
        return data


def _extra_fields(folder: Path) -> Collection[str]:
    with suppress(BenchwikiError), Wiki.open(folder) as wiki:
        return wiki.working().settings.extra_fields
    return ()


def _is_json(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def _own_keys(fields: dict[str, Any]) -> list[str]:
    """A record holds only what its wiki's settings allowed."""
    return [name for name in fields if name not in FIELDS] + [
        f"{name}.{key}"
        for name, spec in FIELDS.items()
        if spec.is_group and isinstance(fields.get(name), dict)
        for key in fields[name].keys() - spec.members.keys()
    ]


def _as_published(data: bytes, path: str, extra_fields: Collection[str]) -> bytes:
    with suppress(Refused):
        page = read_sound_page(data, path, extra_fields)
        return page_text(published_fields(page), page.document.clean_body).encode()
    return data


def _id_in(data: bytes, extra_fields: Collection[str]) -> str | None:
    with suppress(Refused):
        page = read_front_matter(data, "", extra_fields)
        return None if any(flaw.field == "id" for flaw in page.flaws) else page.fields.id
    return None


def _derived(record: Record) -> dict[str, Any]:
    return {key: value for key, value in record.file.data.items() if key not in ("page", "body")}
