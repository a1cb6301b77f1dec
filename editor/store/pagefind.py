"""Runs Pagefind, which indexes a site's pages for search in the browser."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from editor.errors import UsageError

# A field's label is on every page, and would run into its value. Nobody searches for the others.
_SKIPPED = "dt, .source-url, .source-detail"
_OPTIONS = ("--site", ".", "--output-path", "..", "--exclude-selectors", _SKIPPED, "--silent")
_AT_ONCE = 2  # each takes over 100 MB


def has_pagefind() -> bool:
    """Tell whether the extra `site` is installed."""
    return all(map(find_spec, ("pagefind", "pagefind_bin")))


def write_indexes(parts: Sequence[Sequence[Path]], out: Path) -> None:
    """Index each list of HTML files into a new folder of `out`, which is named by its number."""
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        list(pool.map(_write_index, parts, (out / str(number) for number in range(len(parts)))))


def _write_index(pages: Sequence[Path], out: Path) -> None:
    copies = out / "pages"  # Pagefind takes a folder, not a list
    copies.mkdir(parents=True)
    for number, page in enumerate(pages):
        shutil.copyfile(page, copies / f"{number}.html")
    # Pagefind also takes options from these variables and from a file in its working folder.
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PAGEFIND_")}
    command = [sys.executable, "-m", "pagefind", *_OPTIONS]
    done = subprocess.run(command, cwd=copies, env=plain, capture_output=True, check=False)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip() or f"exit code {done.returncode}"
        fix = "The earlier site is as it was. Check the free space and memory, and try again."
        raise UsageError(f"Pagefind could not index the site: {said}", fix)
    shutil.rmtree(copies)
    # The site has its own search box, so it needs none of Pagefind's.
    for unused in (*out.glob("*-ui.*"), *out.glob("*-highlight.js")):
        unused.unlink()
