"""A wiki's settings: each one's default, check and documentation."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath, PureWindowsPath
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.fields import FieldInfo

from editor.errors import Unreadable, UsageError
from editor.findings import Finding, Place
from editor.page.schema import declarations
from editor.page.schema.declarations import Categories, Declarations
from editor.page.schema.explain import explain
from editor.page.schema.schema import Schema
from editor.page.yamltext.tree import Path
from editor.text import decode, did_you_mean

FORMAT = 2
SETTINGS_FILE = "benchwiki.toml"
PYPROJECT = "pyproject.toml"
_TABLE = re.compile(r"""(?m)^[ \t]*\[ *tool *\. *["']?benchwiki["']? *[].]""")

StalePolicy = Literal["block", "withhold", "publish"]


def _inside_the_wiki(value: str) -> str:
    path = PurePosixPath(value.strip().replace("\\", "/"))
    leaves = path.is_absolute() or PureWindowsPath(value).drive or ".." in path.parts
    if leaves or not value.strip() or "\0" in value or ".git" in str(path).lower().split("/"):
        raise ValueError("should be a relative path inside the wiki")
    return str(path)


def _page_key(name: str) -> str:
    if not re.fullmatch(r"[^.]+(\.[^.]+)?", name):
        raise ValueError("should name a key or group.key")
    if name.startswith("freshness."):
        raise ValueError("should name a key outside freshness, which no sign-off covers")
    return name


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number of days")
    return value


def _known_format(value: object) -> object:
    if type(value) is not int or value not in (1, FORMAT):
        raise ValueError(f"should be {FORMAT}; a later format needs a later benchwiki")
    return value


_Path = Annotated[str, AfterValidator(_inside_the_wiki)]
_Days = Annotated[int, Field(ge=0, le=36500), BeforeValidator(_not_a_flag)]
_OneOrMany = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
_Names = Annotated[tuple[str, ...], _OneOrMany]
_PageKeys = Annotated[tuple[Annotated[str, AfterValidator(_page_key)], ...], _OneOrMany]
_AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Settings(BaseModel):
    """Holds a wiki's settings. Each description is that setting's documentation."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Annotated[int, BeforeValidator(_known_format)] = Field(
        default=1,
        description="How the wiki is stored. `init` writes 2, which stops an older benchwiki.",
    )
    pages: _Path = Field(default="pages", description="The folder of pages.")
    templates: _Path = Field(default="templates", description="The wiki's own page templates.")
    models: _Path = Field(default="models", description="The folder of model cards.")
    evidence: _Path = Field(
        default="eligibility/evidence", description="The folder of evidence files."
    )
    threads: _Path = Field(default="threads", description="The folder of comments on pages.")
    citations: _Path = Field(
        default="citations", description="The folder of each page's backings and checks."
    )
    backlog: _Path = Field(default="backlog", description="The folder of names that need a page.")
    reference_models: _Path = Field(
        default="eligibility/reference-models.json", description="The reference set."
    )
    research_max_age_days: _Days = Field(
        default=180, description="How long research stays fresh, the last day included."
    )
    review_max_age_days: _Days = Field(
        default=180, description="How long a review stays fresh, the last day included."
    )
    result_max_age_days: _Days = Field(
        default=60, description="How long a result in the evidence stays current."
    )
    reference_max_age_days: _Days = Field(
        default=30, description="How long the reference set stays fresh."
    )
    stale: Annotated[StalePolicy, _AnyCase] = Field(
        default="block",
        description="What a release does with a stale page: `block` the release, `withhold` the "
        "page, or `publish` it, flagged in the manifest.",
    )
    publish: Annotated[Literal["approved", "researched"], _AnyCase] = Field(
        default="approved",
        description="With `researched`, a page that never had a review or a retraction ships in "
        "state `researched`, flagged in the manifest.",
    )
    review_depth: Annotated[Literal["page", "statements"], _AnyCase] = Field(
        default="page",
        description="With `statements`, an approval needs every statement backed and checked.",
    )
    # It has no description, and so no place in the manual. Only rebuilding an old release reads it.
    evidence_signoff: Annotated[Literal["typed", "bound"], _AnyCase] = "typed"
    signers: _Path | None = Field(
        default=None,
        description="An OpenSSH allowed-signers file. When set, sign-offs need signatures.",
    )
    unsigned_signoffs: _Path = Field(
        default="unsigned-signoffs.txt",
        description="The digests that need no signature, as `keep-unsigned` writes them.",
    )
    retractions: _Path = Field(
        default="retractions.yaml",
        description="The retractions of an older wiki. New ones go in the folder of that name.",
    )
    extra_fields: _PageKeys = Field(
        default=(),
        description="The wiki's own page keys that take any value, such as `dataset.format`.",
    )
    fields: Declarations = Field(
        default={}, description="The wiki's own typed fields: a `[fields.NAME]` table for each."
    )
    categories: Categories = Field(
        default=(), description="Categories to add to the standard ones."
    )
    ignore: _Names = Field(default=(), description="Warning rules to silence.")

    @property
    def is_upgraded(self) -> bool:
        """Tell whether the tree holds every approved copy, so that no history has to be read."""
        return self.format == FORMAT

    @property
    def retractions_folder(self) -> str:
        """Return the folder of retractions, which lies beside the file that older wikis have."""
        path = PurePosixPath(self.retractions)
        return str(path.with_suffix("")) if path.suffix else f"{path}.d"

    @cached_property
    def page_schema(self) -> Schema:
        """Returns the standard fields with this wiki's own."""
        typed = tuple(table.named(name) for name, table in self.fields.items())
        return Schema(frozenset(self.extra_fields).difference(self.fields), typed, self.categories)


def declares_wiki(pyproject: bytes) -> bool:
    """Tell whether a `pyproject.toml` has a `[tool.benchwiki]` table."""
    return _TABLE.search(pyproject.decode("utf-8-sig", errors="replace")) is not None


def read_settings(data: bytes, path: str) -> Settings:
    """Read the settings in a `benchwiki.toml`, or in a `pyproject.toml` that declares a wiki."""
    try:
        text = decode(data, path)
        table = _parse_toml(text, path)
        if list(table) == ["tool"] or path.endswith(PYPROJECT):
            tools = table.get("tool", {})
            table = tools.get("benchwiki", {}) if isinstance(tools, dict) else table
        return Settings.model_validate(table)
    except Unreadable as error:
        findings = [error.finding]
    except ValidationError as error:
        places = _places(text, "tool.benchwiki." if _TABLE.search(text) else "")
        findings = [
            finding.placed(path, _place_of(at, places))._replace(rule="settings")
            for at, finding in explain(
                error, "the settings file", _fix_for_unknown_key, _as_written
            )
        ]
    raise UsageError("the settings cannot be used", findings=findings)


def _parse_toml(text: str, path: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        at = re.search(r" \(at line (\d+), column (\d+)\)", str(error))
        place = Place(int(at[1]), int(at[2])) if at else Place()
        message = f"this is not TOML: {str(error).partition(' (at ')[0]}"
        fix = 'Write each setting as key = "value", with straight quotes and / in paths.'
        raise Unreadable(Finding.error(path, place, "settings", message, fix)) from None


def documented_settings() -> dict[str, FieldInfo]:
    """Return the settings that a wiki can choose, by name."""
    return {name: info for name, info in Settings.model_fields.items() if info.description}


def _as_written(at: Path) -> Path:
    return tuple(step for step in at if step != "[key]")  # pydantic's mark for a key's own fault


def _fix_for_unknown_key(at: Path) -> str:
    key, known = str(at[-1]), documented_settings()
    if len(at) == 1:
        return did_you_mean(key, known, f"The settings are: {', '.join(known)}.")
    if key in known:
        return "Move it above the first [fields.NAME]: in TOML, what follows a table is part of it."
    return declarations.fix_for_unknown_key(key)


def _place_of(at: Path, places: dict[str, Place]) -> Place:
    """Return where a setting is written, or else the table that would hold it."""
    names = (".".join(map(str, at[:end])) for end in range(len(at), 0, -1))
    return next((places[name] for name in names if name in places), Place())


def _places(text: str, prefix: str) -> dict[str, Place]:
    """Find each key by its dotted name, one statement at a time, since tomllib keeps no places."""
    places: dict[str, Place] = {}
    table, start = "", 0
    for line in re.finditer(r".*\n|.+", text):
        statement = text[start : line.end()]
        with suppress(tomllib.TOMLDecodeError):  # it goes on in the next line
            names = list(_dotted_keys(tomllib.loads(statement)))
            is_header = statement.lstrip().startswith("[")
            for name in names:
                column = max(statement.find(name.rpartition(".")[2]), 0)
                whole = name if is_header else table + name
                if whole.startswith(prefix):
                    places.setdefault(whole.removeprefix(prefix), Place.at(text, start + column))
            table, start = f"{names[-1]}." if is_header else table, line.end()
    return places


def _dotted_keys(table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        yield key
        if isinstance(value, dict):
            yield from (f"{key}.{inner}" for inner in _dotted_keys(value))
