"""Merges three files of one page, or of the retractions, for Git's merge driver."""

from pathlib import Path
from typing import NamedTuple

from editor.errors import Refused
from editor.store.files import read_file, write_whole
from editor.store.merging import conflicts_show_base, merge_lines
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
    from editor.merge.lines import with_label_conflicts
    from editor.merge.markers import Markers
    from editor.merge.page import merge_pages
    from editor.merge.retractions import merge_retractions

    paths = folder / base, folder / ours, folder / theirs
    was, mine, other = map(read_file, paths)
    markers = Markers(marker_size, conflicts_show_base(folder))
    try:
        # Git hands over only pages and the retractions file, whose name is the wiki's choice.
        if Path(shown_as).suffix.lower() != ".md" and shown_as != ours.name:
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
