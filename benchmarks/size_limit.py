"""Time `diff` and the merge on unrelated pages of 1 MiB: `python -m benchmarks.size_limit`."""

import os
import random
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from editor.text import MAX_BYTES

Words = Callable[[int], str]
_HEAD = "---\nid: big\nname: Big\ncategory: math\n"


class Shape(NamedTuple):
    piece: Callable[[Words, int], str]  # repeated until the page is full
    before: str = "---\n\n"
    after: str = ""


SHAPES = {
    "lines of one paragraph": Shape(lambda words, _: f"{words(12)}\n"),
    "short paragraphs": Shape(lambda words, _: f"{words(2)}\n\n"),
    "short sections": Shape(lambda words, _: f"## {words(2)}\n\n{words(14)}\n\n"),
    "paragraphs, 200 to a section": Shape(
        lambda words, n: "## " * (n % 200 == 0) + f"{words(2)}\n\n"
    ),
    "list items": Shape(lambda words, _: f"- {words(3)}\n"),
    "table rows": Shape(lambda words, _: f"| {words(2)} | {words(2)} |\n", "---\n|a|b|\n|-|-|\n"),
    "sources": Shape(
        lambda words, n: f"  - url: https://example.org/{words(1)}/{n}\n    title: {words(6)}\n",
        "sources:\n",
        "---\n",
    ),
    "tags": Shape(lambda words, _: f"  - {words(3)}\n", "tags:\n", "---\n"),
    "YAML comments": Shape(lambda words, _: f"# {words(4)}\n", "", "---\n"),
}


def full_page(shape: Shape, seed: int) -> tuple[bytes, int]:
    """The page, and how many pieces it holds."""
    dice = random.Random(seed)

    def words(number: int) -> str:
        return " ".join("".join(dice.choices(string.ascii_lowercase, k=7)) for _ in range(number))

    pieces, room = [], MAX_BYTES - len(_HEAD + shape.before + shape.after)
    for number in count():
        piece = shape.piece(words, number)
        if (room := room - len(piece)) < 0:
            break
        pieces.append(piece)
    return "".join([_HEAD, shape.before, *pieces, shape.after]).encode(), len(pieces)


def cost(folder: Path, command: str) -> str:
    """Wall time and peak memory, and whether the semantic work gave way to lines."""
    arguments = [sys.executable, "-m", "editor", *command.split()]
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(arguments, cwd=folder, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        said = output.read()
    if os.waitstatus_to_exitcode(status) not in (0, 1) or b"Traceback" in said:
        sys.exit(f"benchwiki {command} failed: {said[-500:]!r}")
    way = ", by lines" if b"line by line" in said else ""
    return f"{seconds:.0f} s, {usage.ru_maxrss * 1024 / 1e6:.0f} MB{way}"


def main() -> None:
    print("| Filled with | Count | Diff | Merge |\n| --- | --: | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, shape in SHAPES.items():
            for seed, side in enumerate(("base", "ours", "theirs")):
                data, pieces = full_page(shape, seed)
                (folder / f"{side}.md").write_bytes(data)
            diff = cost(folder, "diff --files ours.md theirs.md")
            merge = cost(folder, "merge-driver base.md ours.md theirs.md")
            print(f"| {name} | {pieces:,} | {diff} | {merge} |", flush=True)


if __name__ == "__main__":
    main()
