"""The page templates that come with benchwiki."""

from pathlib import Path

import editor


def built_in_templates() -> dict[str, bytes]:
    package = Path(editor.__file__).parent
    # A wheel holds them inside the package; a checkout, beside it.
    folder = next(f for f in (package / "templates", package.parent / "templates") if f.is_dir())
    return {path.stem: path.read_bytes() for path in sorted(folder.glob("*.md"))}
