"""Write the reference pages in docs/ from the code. A test fails when they have drifted."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperArgument, TyperOption

from editor.cli.app import every_command
from editor.page.schema.declarations import Declaration
from editor.page.schema.schema import STANDARD
from editor.page.schema.spec import FieldSpec
from editor.page.schema.traits import Trait
from editor.rules.catalogue import RULES
from editor.rules.settings import documented_settings
from editor.ui.markdown import heading_row, row

DOCS = Path(__file__).parents[1] / "docs/reference"
MARK = "<!-- What follows is generated from the code by `sh scripts/dev docs`. -->\n"
_TRAITS = {Trait.OPTIONAL: "optional", Trait.PRIVATE: "private", Trait.ORDERED: "ordered"}
_SHARED = 3  # a flag that so many commands have alike is described once


def _holds(spec: FieldSpec) -> str:
    if not spec.kind:
        return f"list, by `{spec.identity}`" if spec.is_list else "group"
    kind = ", ".join(f"`{choice}`" for choice in spec.kind.choices) or spec.kind.label
    return f"list of {kind}" if spec.is_list else kind


def fields() -> Iterator[str]:
    """Yield a line for every field. Keys that the sign-offs share are described once."""
    described: dict[tuple[str, str], str] = {}
    repeats: dict[str, list[str]] = {}
    for spec in STANDARD.by_name.values():
        group, _, key = spec.name.rpartition(".")
        if group.startswith("freshness.") and (key, spec.help) in described:
            repeats.setdefault(group, []).append(f"`{key}`")
            continue
        described[key, spec.help] = spec.name
        traits = [note for trait, note in _TRAITS.items() if spec.has(trait)]
        kind = "; ".join([_holds(spec), *traits, *["**required**"] * spec.required])
        yield f"- `{spec.name}` ({kind}): {spec.help}"
    for group, keys in repeats.items():
        yield f"\n`{group}` also has {', '.join(keys)}, as above."


def rules() -> Iterator[str]:
    """Yield a table of every rule."""
    yield heading_row("Rule", "Level", "Requirement")
    yield from (row(f"`{r.name}`", r.level.value, r.requirement) for r in RULES.values())


def settings() -> Iterator[str]:
    """Yield a table of every setting, and one of the keys that declare a field."""
    yield heading_row("Key", "Default", "Meaning")
    for name, info in documented_settings().items():
        default = f"`{json.dumps(info.default)}`" if info.default else "none"
        yield row(f"`{name}`", default, info.description or "")
    yield "\n" + heading_row("Key in `[fields.NAME]`", "Meaning")
    for name, info in Declaration.model_fields.items():
        yield row(f"`{name}`", info.description or "")


def commands() -> Iterator[str]:
    """Yield the flags that many commands share, and then each command with its own."""
    found = every_command()
    flags = {name: dict(_flags(command)) for name, command in found.items()}
    uses = Counter(pair for each in flags.values() for pair in each.items())
    often = (pair for pair, count in reversed(uses.most_common()) if count >= _SHARED)
    shared = dict({flag.split()[0]: (flag, text) for flag, text in often}.values())
    yield "## Common flags\n"
    yield from (f"- `{flag}`: {text}" for flag, text in sorted(shared.items()))
    for name, command in found.items():
        arguments = (p.metavar for p in command.params if isinstance(p, TyperArgument))
        common = [flag.split()[0] for flag, text in flags[name].items() if shared.get(flag) == text]
        usage = " ".join(["benchwiki", name, *filter(None, arguments), *map("[{}]".format, common)])
        yield f"\n## {name}\n\n`{usage}`\n\n{' '.join(command.help.split())}"
        own = [
            f"- `{flag}`: {text}" for flag, text in flags[name].items() if shared.get(flag) != text
        ]
        yield from ["", *own] if own else ()


def _flags(command: Any) -> Iterator[tuple[str, str]]:
    context = typer.Context(command)
    for option in (each for each in command.params if isinstance(each, TyperOption)):
        if record := option.get_help_record(context):
            yield record[0], " ".join(record[1].split())


def pages() -> dict[Path, str]:
    """Return each reference page's text: its written introduction, then the generated part."""
    texts = {}
    for part in (fields, rules, settings, commands):
        path = DOCS / f"{part.__name__}.md"
        introduction = path.read_text("utf-8").partition(MARK)[0]
        texts[path] = f"{introduction}{MARK}\n" + "\n".join(part()).rstrip() + "\n"
    return texts


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
