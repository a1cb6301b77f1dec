"""Reads the rules of one moment: the settings, who is who, who may sign, and what is barred."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from editor.errors import UsageError
from editor.page.schema.freshness import Stamp
from editor.page.schema.schema import STANDARD
from editor.rules.catalogue import RULES
from editor.rules.context import Context, Neighbours
from editor.rules.registry import Level
from editor.rules.settings import PYPROJECT, SETTINGS_FILE, Settings, declares_wiki, read_settings
from editor.rules.signoffs.people import People
from editor.rules.signoffs.retractions import SUFFIX, Retractions, read_retraction
from editor.rules.signoffs.retractions_v1 import read_retractions
from editor.rules.signoffs.signatures import SignaturePolicy, read_unsigned
from editor.rules.standing import Records
from editor.rules.summary import Summary
from editor.store.discovery import prefix_of
from editor.store.snapshot import CommitSnapshot, Snapshot, WorkTree
from editor.text import decode, did_you_mean, quoted

if TYPE_CHECKING:
    from editor.store.ssh import Verifier


class Policy:
    """The rules that one snapshot sets. Each part is read when it is first needed."""

    def __init__(self, snapshot: Snapshot, branch: Snapshot | None = None) -> None:
        self.snapshot = snapshot
        self._branch = branch  # to which the rules are lent. It can add only retractions

    @cached_property
    def settings_file(self) -> str | None:
        """Name the file that holds the settings, if there is one."""
        if self.snapshot.read(SETTINGS_FILE) is not None:
            return SETTINGS_FILE
        return PYPROJECT if declares_wiki(self.snapshot.read(PYPROJECT) or b"") else None

    @cached_property
    def settings(self) -> Settings:
        """Read the settings, or return the defaults if there is no file."""
        if not (path := self.settings_file):
            return Settings()
        settings = read_settings(self.snapshot.read(path) or b"", path)
        for message, fix in _misnamed(settings):
            raise UsageError(f"{path}: {message}", fix)
        return settings

    @cached_property
    def people(self) -> People:
        """Read from `.mailmap` which names are one person."""
        return People(decode(self.snapshot.mailmap() or b"", ".mailmap"))

    @cached_property
    def retractions(self) -> Retractions:
        """Read the retractions: those in the file of an older wiki, then those with their own."""
        path, folder = self.settings.retractions, self.settings.retractions_folder
        filed = {
            name: read_retraction(snapshot.read_listed(name), folder, name)
            for snapshot in filter(None, (self._branch, self.snapshot))
            for name in snapshot.files(folder, SUFFIX, deep=True)
        }
        listed = read_retractions(self.snapshot.read(path) or b"", path)
        return Retractions([*listed, *sorted(filed.values(), key=lambda entry: entry.date)])

    @cached_property
    def signatures(self) -> SignaturePolicy | None:
        """Return what signatures are held to, or None if the wiki requires none."""
        if not self.verifier:
            return None
        return SignaturePolicy(self.verifier.key_of, self.unsigned)

    def signatures_after(self, earlier: Iterable[Stamp], day: date) -> SignaturePolicy | None:
        """Return a policy under which stamps other than the `earlier` need a key valid on `day`.

        A sign-off's own date is only its signer's word, so a retired key could back-date it.
        """
        if not (verifier := self.verifier):
            return None
        known = set(earlier)

        def key_of(stamp: Stamp) -> str | None:
            is_current = stamp in known or verifier.is_current(stamp, day)
            return verifier.key_of(stamp) if is_current else None

        return SignaturePolicy(key_of, self.unsigned)

    @cached_property
    def unsigned(self) -> frozenset[str]:
        """Read the digests of the sign-offs that count without a signature."""
        path = self.settings.unsigned_signoffs
        return read_unsigned(decode(self.snapshot.read(path) or b"", path))

    @cached_property
    def inputs(self) -> bytes:
        """Return all that these rules are read from, for a cache to depend on."""
        paths = self.settings_file, self.settings.signers, self.settings.unsigned_signoffs
        files = [self.snapshot.mailmap(), *(self.snapshot.read(each) for each in paths if each)]
        return ascii([paths, files, self.retractions.entries]).encode()

    def context(
        self, as_of: date, neighbours: Neighbours, records: Records | None = None
    ) -> Context:
        """Return what pages are judged against on one day."""
        rules = self.people, self.retractions, self.signatures
        return Context(as_of, self.settings, neighbours, *rules, records)

    def check_signatures_ahead(self, pages: Iterable[Summary]) -> None:
        """Verify these pages' signatures in one batch, so that judging them is quick."""
        if self.verifier:
            self.verifier.check_ahead(s for page in pages for s in page.signoffs.stamps())

    def refuse_if_signed(self, command: str) -> None:
        """Refuse a command that binds sign-offs on trust, if the wiki requires signatures."""
        if self.settings.signers:
            raise UsageError(
                f"{command} binds sign-offs on trust, and this wiki requires signatures",
                f"Run {command} before setting `signers`, then: benchwiki keep-unsigned",
            )

    @cached_property
    def verifier(self) -> "Verifier | None":
        """Return what checks signatures against the signers file, if the wiki has one."""
        if not (path := self.settings.signers):
            return None
        from editor.store.ssh import Verifier

        if (data := self.snapshot.read(path)) is None:
            fix = "Add and commit it, or remove the setting `signers`."
            raise UsageError(f"the signers file {path} is missing", fix)
        is_working = isinstance(self.snapshot, WorkTree)
        cache = self.snapshot.repo.state_dir / "signatures.json" if is_working else None
        return Verifier(decode(data, path), cache)


def require_same_root(then: CommitSnapshot, start: Path, revision: str) -> None:
    """Refuse a wiki whose root has moved since `revision`.

    A branch could otherwise escape that revision's rules by moving the settings file.
    """
    repo = then.repo
    for folder in (each for each in (start, *start.parents) if each.is_relative_to(repo.top)):
        prefix = prefix_of(repo, folder)
        snapshot = then if prefix == then.prefix else CommitSnapshot(repo, prefix, then.commit)
        if path := Policy(snapshot).settings_file:
            if snapshot is then:
                return
            raise UsageError(
                f"the wiki has moved: in {revision} its settings are {prefix}{path}",
                "A maintainer should look at the move, and check it without --since.",
            )


def _misnamed(settings: Settings) -> Iterator[tuple[str, str]]:
    """Yield a message and a fix for each rule or field that the settings name wrongly."""
    warnings = [name for name, rule in RULES.items() if rule.level is not Level.ERROR]
    for name in settings.ignore:
        if name not in warnings:
            fix = did_you_mean(name, warnings, f"The warnings are: {', '.join(warnings)}.")
            yield f"ignore lists {quoted(name)}, which is not a warning", fix
    groups = STANDARD.open_groups
    for name in settings.extra_fields:
        group, dot, _ = name.partition(".")
        if settings.page_schema.is_reserved(name):
            yield f"extra_fields lists {quoted(name)}, which is not the wiki's own", "Remove it."
        elif dot and group not in groups:
            fix = f"Name a top-level key, or one inside {', '.join(groups)}."
            yield f"extra_fields cannot hold {quoted(name)}", fix
