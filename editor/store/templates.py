"""Reads the files that come with benchwiki: page templates, and what `init` writes."""

from pathlib import Path

import editor

_PACKAGE = Path(editor.__file__).parent


def built_in_templates() -> dict[str, bytes]:
    """Return the page templates that come with benchwiki, by name."""
    # A wheel holds them inside the package; a checkout, beside it.
    folder = next(f for f in (_PACKAGE / "templates", _PACKAGE.parent / "templates") if f.is_dir())
    return {path.stem: path.read_bytes() for path in sorted(folder.glob("*.md"))}


def starter_file(name: str) -> bytes:
    """Return one of the files that `init` writes."""
    return (_PACKAGE / "setup" / "starter" / name).read_bytes()
