"""Run `new-page --from` over whole packages, and count what it reads, refuses and fills.

Exits 1 if a result does not pass the page schema unchanged.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from editor.errors import BenchwikiError
from editor.page.schema.standard import Fields
from editor.sources.prefill.reading import read_prefill
from editor.store.files import read_file

PACKAGES = ("inspect_evals", "lm_eval")
REQUIRED = {"id": "stand_in", "name": "Stand-in", "category": "knowledge"}


@dataclass
class Tally:
    files: int = 0
    read: int = 0
    refused: Counter[str] = field(default_factory=Counter)
    filled: Counter[str] = field(default_factory=Counter)
    invalid: list[Path] = field(default_factory=list)


def passes_schema(values: dict[str, object]) -> bool:
    """The schema also takes untidy values, so each has to come back as it went in."""
    nested: dict[str, Any] = dict(REQUIRED)
    for name, value in values.items():
        group, _, key = name.rpartition(".")
        (nested.setdefault(group, {}) if group else nested)[key] = value
    try:
        return Fields.model_validate(nested).model_dump(exclude_unset=True) == nested
    except ValidationError:
        return False


def survey(paths: list[Path], verbose: bool) -> Tally:
    tally = Tally(files=len(paths))
    for path in paths:
        try:
            prefill = read_prefill(path, lambda wanted: read_file(Path(wanted)))
        except BenchwikiError as error:
            tally.refused[error.findings[0].rule if error.findings else "cannot-open"] += 1
            if verbose:
                print(error, file=sys.stderr)
            continue
        tally.read += 1
        tally.filled.update(prefill.values.keys())
        if not passes_schema(prefill.values):
            tally.invalid.append(path)
    return tally


def installed_folders() -> Iterator[Path]:
    for name in PACKAGES:
        for package in metadata.distributions(name=name):
            yield Path(str(package.locate_file(name)))


def title(folder: Path) -> str:
    """The name and version of the package that `folder` is or lies in, else its path."""
    for place in (folder.resolve(), *folder.resolve().parents):
        if place.name in PACKAGES:
            for package in metadata.distributions(name=place.name, path=[str(place.parent)]):
                return f"{place.name} {package.version}"
    return str(folder)


def files_in(folder: Path) -> list[Path]:
    """Every eval.yaml; in a folder with none, every .yaml, which is how the harness finds tasks."""
    return sorted(folder.rglob("eval.yaml")) or sorted(folder.rglob("*.yaml"))


def show(heading: str, tally: Tally) -> None:
    rows = [("files", tally.files), ("read", tally.read)]
    rows += [(f"refused: {cause}", count) for cause, count in tally.refused.most_common()]
    rows += [("failing the schema", len(tally.invalid))]
    rows += [(f"filled: {name}", count) for name, count in sorted(tally.filled.items())]
    print(heading, *(f"{count:>8,}  {label}" for label, count in rows), sep="\n")
    for path in tally.invalid:
        print(f"{path} fails the schema", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="default: the installed packages")
    parser.add_argument("-v", "--verbose", action="store_true", help="print every refusal")
    arguments = parser.parse_args()
    folders = arguments.folders or list(installed_folders())
    if not folders:
        parser.error("install inspect-evals or lm-eval, or name their folders")
    failed = False
    for folder in folders:
        if not (paths := files_in(folder)):
            parser.error(f"{folder} has no .yaml files")
        tally = survey(paths, arguments.verbose)
        show(title(folder), tally)
        failed |= bool(tally.invalid)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
