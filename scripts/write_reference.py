"""Write the reference pages in docs/ from the code. A test fails when they have drifted."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from editor.cli.app import app, every_command
from editor.page.schema.declarations import Declaration
from editor.page.schema.schema import STANDARD
from editor.page.schema.spec import FieldSpec
from editor.page.schema.traits import Trait
from editor.rules.catalogue import RULES
from editor.rules.settings import documented_settings
from editor.ui.markdown import heading_row, row

DOCS = Path(__file__).parents[1] / "docs/reference"
MARK = "<!-- What follows is generated from the code by `sh scripts/dev docs`. -->\n"
_TRAITS = {
    Trait.OPTIONAL: "In a record only when written.",
    Trait.PRIVATE: "Never in a record.",
    Trait.ORDERED: "Its order is part of the meaning.",
}


def _holds(spec: FieldSpec) -> str:
    if not spec.kind:
        return f"list, by `{spec.identity}`" if spec.is_list else "group"
    kind = ", ".join(f"`{choice}`" for choice in spec.kind.choices) or spec.kind.label
    return f"list of {kind}" if spec.is_list else kind


def fields() -> Iterator[str]:
    """Yield a table of every field of a page."""
    yield heading_row("Field", "Holds", "Meaning")
    for spec in STANDARD.by_name.values():
        notes = [spec.help, *(note for trait, note in _TRAITS.items() if spec.has(trait))]
        yield row(
            f"`{spec.name}`", _holds(spec), " ".join(notes) + " **Required.**" * spec.required
        )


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
    """Yield a section with the help of each command."""
    group: Any = typer.main.get_command(app)
    top = typer.Context(group, info_name="benchwiki", terminal_width=100)
    for name, command in every_command().items():
        context = typer.Context(command, top, name, terminal_width=100, **command.context_settings)
        yield f"## {name}\n\n```text\n{command.get_help(context)}\n```\n"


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
