"""Merges three files of one page, approved copy or list of retractions, for Git's merge driver."""

from pathlib import Path
from typing import NamedTuple

from editor.errors import Refused
from editor.rules import copies
from editor.store.files import read_file, write_whole
from editor.store.merging import conflicts_show_base, merge_lines
from editor.text import size_limit
from editor.wiki.arguments import job
from editor.wiki.wiki import schema_around


class MergeOutcome(NamedTuple):
    """Holds the outcome of merging one file."""

    is_clean: bool
    by_lines: str = ""  # why Git's line merge was used


@job
def merge_files(
    base: Path,
    ours: Path,
    theirs: Path,
    *,
    shown_as: str,
    marker_size: int = 7,
    folder: Path = Path(),
) -> MergeOutcome:
    """Merge into `ours`, as Git expects of a driver."""
    from editor.merge.markers import Markers, with_label_conflicts
    from editor.merge.page import merge_pages
    from editor.merge.retractions import merge_retractions

    paths = folder / base, folder / ours, folder / theirs
    was, mine, other = (read_file(path, size_limit(shown_as)) for path in paths)
    markers = Markers(marker_size, conflicts_show_base(folder))
    try:
        if shown_as.endswith(copies.SUFFIX):
            sides = (copies.read_copy(side, shown_as) for side in (mine, other))
            data, is_clean = copies.merged(copies.sound_copy(was), *sides).content, True
        # The name of the retractions file is the wiki's choice.
        elif Path(shown_as).suffix.lower() != ".md" and shown_as != ours.name:
            data, is_clean = merge_retractions(was, mine, other, shown_as), True
        else:
            schema = schema_around(folder / Path(shown_as).parent)
            data, is_clean = merge_pages(was, mine, other, shown_as, schema, markers)
        reason = ""
    except Refused as error:
        data, is_clean = merge_lines(*paths, marker_size=marker_size)
        if is_clean:
            marked = with_label_conflicts(was, mine, other, data, markers)
            data, is_clean = marked, marked == data
        reason = (
            f"a side does not parse ({error.findings[0].message})"
            if error.findings
            else error.message
        )
    write_whole(paths[1], data)
    return MergeOutcome(is_clean, reason)
