"""The rules in force at one moment: settings, who is who, who may sign, and what is barred."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from editor.errors import UsageError
from editor.page.fields import FIELDS, spec_at
from editor.rules.catalogue import RULES
from editor.rules.context import Context, Neighbours
from editor.rules.registry import Level
from editor.rules.summary import Summary
from editor.settings import PYPROJECT, SETTINGS_FILE, Settings, declares_wiki, read_settings
from editor.signoff.people import People
from editor.signoff.retractions import Retractions, read_retractions
from editor.signoff.signatures import SignaturePolicy, read_unsigned
from editor.store.snapshot import Snapshot, WorkTree
from editor.text import decode, did_you_mean, quoted

if TYPE_CHECKING:
    from editor.store.ssh import Verifier


class Policy:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    @cached_property
    def settings_file(self) -> str | None:
        if self.snapshot.read(SETTINGS_FILE) is not None:
            return SETTINGS_FILE
        return PYPROJECT if declares_wiki(self.snapshot.read(PYPROJECT) or b"") else None

    @cached_property
    def settings(self) -> Settings:
        if not (path := self.settings_file):
            return Settings()
        settings = read_settings(self.snapshot.read(path) or b"", path)
        for message, fix in _misnamed(settings):
            raise UsageError(f"{path}: {message}", fix)
        return settings

    @cached_property
    def people(self) -> People:
        return People(decode(self.snapshot.mailmap() or b"", ".mailmap"))

    @cached_property
    def retractions(self) -> Retractions:
        path = self.settings.retractions
        return Retractions(read_retractions(self.snapshot.read(path) or b"", path))

    @cached_property
    def signatures(self) -> SignaturePolicy | None:
        if not self._verifier:
            return None
        return SignaturePolicy(self._verifier.key_of, self.unsigned)

    @cached_property
    def unsigned(self) -> frozenset[str]:
        path = self.settings.unsigned_signoffs
        return read_unsigned(decode(self.snapshot.read(path) or b"", path))

    def context(self, as_of: date, neighbours: Neighbours) -> Context:
        rules = self.people, self.retractions, self.signatures
        return Context(as_of, self.settings, neighbours, *rules)

    def check_signatures_ahead(self, pages: Iterable[Summary]) -> None:
        if self._verifier:
            self._verifier.check_ahead(s for page in pages for _, s in page.signoffs.present())

    def refuse_if_signed(self, command: str) -> None:
        if self.settings.signers:
            raise UsageError(
                f"{command} binds sign-offs on trust, and this wiki requires signatures",
                f"Run {command} before setting `signers`, then: benchwiki keep-unsigned",
            )

    @cached_property
    def _verifier(self) -> "Verifier | None":
        if not (path := self.settings.signers):
            return None
        from editor.store.ssh import Verifier

        if (data := self.snapshot.read(path)) is None:
            fix = "Add and commit it, or remove the setting `signers`."
            raise UsageError(f"the signers file {path} is missing", fix)
        is_working = isinstance(self.snapshot, WorkTree)
        cache = self.snapshot.repo.state_dir / "signatures.json" if is_working else None
        return Verifier(decode(data, path), cache)


def _misnamed(settings: Settings) -> Iterator[tuple[str, str]]:
    warnings = [name for name, rule in RULES.items() if rule.level is not Level.ERROR]
    for name in settings.ignore:
        if name not in warnings:
            fix = did_you_mean(name, warnings, f"The warnings are: {', '.join(warnings)}.")
            yield f"ignore lists {quoted(name)}, which is not a warning", fix
    groups = [name for name, spec in FIELDS.items() if spec.is_group and name != "freshness"]
    for name in settings.extra_fields:
        *parents, key = path = tuple(name.split("."))
        if spec_at(path) or name == "models_covered":
            yield f"extra_fields lists {quoted(name)}, which is not the wiki's own", "Remove it."
        elif not key or len(parents) > 1 or (parents and parents[0] not in groups):
            fix = f"Name a top-level key, or one inside {', '.join(groups)}."
            yield f"extra_fields cannot hold {quoted(name)}", fix
