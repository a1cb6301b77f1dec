"""Runs Git's own merge by lines, and asks how the user wants conflicts shown."""

from pathlib import Path

from editor.store.git import Git


def merge_lines(base: Path, ours: Path, theirs: Path, *, marker_size: int) -> tuple[bytes, bool]:
    """Merge three files with Git's line merge, and tell whether that was clean."""
    labels = ("-L", "ours", "-L", "base", "-L", "theirs")
    options = ("--stdout", f"--marker-size={marker_size}", *labels)
    paths = (str(path.absolute()) for path in (ours, base, theirs))
    status, out, _ = Git(Path.cwd()).attempt("merge-file", *options, *paths)
    # Above 127 Git has given up, as it does on binary files; it then keeps our side.
    return (ours.read_bytes() if status > 127 else out), status == 0


def conflicts_show_base(folder: Path) -> bool:
    """Tell whether `merge.conflictStyle` asks for the common ancestor's text in a conflict."""
    style = Git(folder).attempt("config", "--get", "merge.conflictStyle").out
    return style.strip() in (b"diff3", b"zdiff3")
