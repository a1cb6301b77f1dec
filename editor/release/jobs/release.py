"""Builds a release, puts it in place, and warns of what its maintainer should know."""

import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from editor.check.jobs.policy import changed_rules
from editor.check.jobs.strays import stray_files
from editor.errors import BenchwikiError, Code, Refused, UsageError
from editor.evidence.gate import reference_problems
from editor.findings import errors_in
from editor.release.edition import Edition
from editor.release.jobs.editions import BuiltEdition, build_edition, require_publishable
from editor.release.jobs.history import find_previous, history_warnings, with_history
from editor.release.jobs.notes import Notes, baseline_at, release_notes
from editor.release.jobs.rebuild import rebuild_edition
from editor.release.manifest import MANIFEST, Build, TagStamp, read_manifest
from editor.rules import copies
from editor.rules.settings import PYPROJECT, SETTINGS_FILE, StalePolicy
from editor.rules.signoffs.digest import Version
from editor.rules.state import SOON_DAYS
from editor.store import clock
from editor.store.files import read_file, read_if_present, write_whole
from editor.store.release_folder import replacing, require_replaceable
from editor.store.tags import create_tag, has_tag, require_can_tag
from editor.text import counted, listed
from editor.wiki.arguments import job
from editor.wiki.evidence import evidence_name
from editor.wiki.policy import Policy
from editor.wiki.transaction import Transaction, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today

_NOTES_MARK = b"<!-- Written by benchwiki release, which replaces this file. -->"


class Released(NamedTuple):
    """A release that was built, with its notes and warnings."""

    edition: Edition
    out: Path
    notes: Notes | None  # None if the previous release could not be rebuilt
    warnings: list[str]
    dry_run: bool
    is_rebuilt: bool = False
    is_upgraded: bool = True  # said of the wiki, if it is HEAD that was released


@job
def release(
    wiki: Wiki,
    *,
    ref: str = "HEAD",
    out: str | os.PathLike[str] | None = None,
    as_of: date | None = None,
    stale: StalePolicy | None = None,
    strict: bool = False,
    tag: str | None = None,
    since: str | None = None,
    rebuild: str | None = None,
    dry_run: bool = False,
    then: Callable[[Released], object] | None = None,
) -> Released:
    """Publish the last approved revision of each page in `ref`. The working tree plays no part.

    `rebuild` names the tag of an earlier release, which is then written again byte for byte.
    `then` is given the result before the release counts as finished, as for saving its notes.
    """
    folder = wiki.tree.writable("release") if out is None else (wiki.start / out).resolve()
    if rebuild is not None:
        _refuse_beside_rebuild(ref=ref != "HEAD", as_of=as_of, stale=stale, strict=strict, tag=tag)
    with nullcontext() if dry_run else transaction(wiki, subject="release") as tx:
        require_replaceable(folder, "release", _own_files)
        if tag and tx and tx.is_repeat and has_tag(wiki.repo, tag):  # it was stopped after that
            rebuild, tag = tag, None
        has_notes = True
        if rebuild is None:
            build = Build(wiki.repo.commit_of(ref), clock.build_time(), as_of or today())
            if wiki.branch:
                _require_same_rules(wiki.at(build.commit), wiki.branch)
            if tag is not None:
                require_can_tag(wiki.repo, tag)
            built = build_edition(wiki, build, stale, strict=strict, tag=tag)
            warnings, previous = _vet(wiki, built), find_previous(wiki, build)
            warnings += history_warnings(wiki, previous)
            try:
                built, before = with_history(wiki, built, previous)
            except BenchwikiError as error:
                if previous is None:
                    raise
                (built, before), has_notes = with_history(wiki, built, None), since is not None
                why = f"{previous.tag} cannot be rebuilt: {error.message}"
                warnings.append(f"there are no notes, and no changes are told, as {why}")
        else:
            built, before = rebuild_edition(wiki, rebuild)
            warnings = list(_retracted_since(wiki, built))
            if not built.edition.history and (previous := find_previous(wiki, built.edition.build)):
                since = since or previous.tag
        before = before if since is None else baseline_at(wiki, since)
        notes = release_notes(built, before) if has_notes else None
        if tx:
            _publish(tx, built.edition, folder, new_tag=tag)
        is_upgraded = built.view.settings.is_upgraded or built.view.commit != wiki.head
        result = Released(
            built.edition, folder, notes, warnings, dry_run, rebuild is not None, is_upgraded
        )
        if then:
            then(result)
        return result


def save_notes(result: Released, markdown: str, path: Path | None = None) -> Path | None:
    """Write the notes beside the release, which holds only what `verify` can rebuild.

    The release stands by now, so a failure is one more of its warnings.
    """
    if result.dry_run:
        return None
    path = path or result.out.with_name(f"{result.out.name}-notes.md")
    try:
        if path.resolve().is_relative_to(result.out):
            raise UsageError(f"{path} lies inside the release")
        if os.path.lexists(path) and (
            path.is_symlink() or not read_file(path).startswith(_NOTES_MARK)
        ):
            raise UsageError(f"{path} exists, and no release wrote it")
        write_whole(path, _NOTES_MARK + b"\n" + markdown.encode())
    except UsageError as error:
        result.warnings.append(f"the notes were not saved: {error.message}")
        return None
    return path


def _refuse_beside_rebuild(**given: object) -> None:
    if flags := [f"--{name.replace('_', '-')}" for name, value in given.items() if value]:
        message = f"--rebuild cannot be combined with {listed(flags)}"
        fix = "The tag decides all that the release holds, so leave that out."
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)


def _require_same_rules(view: View, branch: str) -> None:
    """Refuse a branch with other rules than main's, as `verify` could not rebuild its release."""
    if findings := list(changed_rules(view.policy, Policy(view.snapshot), "the main branch")):
        fix = "Merge the two first. To publish it by its own rules, use --ref in place of --branch."
        raise Refused(f"{branch} has other rules than the main branch", fix, findings)


def _vet(wiki: Wiki, built: BuiltEdition) -> list[str]:
    """Refuse a new edition that may not be published, or else return its warnings."""
    warnings = [*_strays(built), *_warnings(wiki, built)]
    try:
        require_publishable(built.edition)
    except BenchwikiError as error:
        reminders = (f"Note that {note}." for note in _uncommitted(wiki, built))
        error.fix = "\n".join([error.fix, *reminders])
        raise
    return warnings


def _publish(tx: Transaction, edition: Edition, folder: Path, new_tag: str | None) -> None:
    files = tx.progress(edition.files(), edition.file_count, "Writing records")
    require_replaceable(folder, "release", _own_files)  # again, as building takes a while
    tx.write([])  # only the request is written down, since `replacing` undoes its own work
    with replacing(folder, files, is_final=lambda: not new_tag or has_tag(tx.repo, new_tag)):
        if new_tag:
            manifest = read_if_present(folder / MANIFEST) or b""
            stamp = TagStamp.of(edition.build, edition.options, manifest)
            assert edition.history
            message = stamp.message(new_tag, edition.history.record)
            create_tag(tx.repo, new_tag, edition.build.commit, message)


def _own_files(folder: Path) -> frozenset[str] | None:
    manifest = read_manifest(read_if_present(folder / MANIFEST))
    return manifest.files | {MANIFEST} if manifest else None


def _warnings(wiki: Wiki, built: BuiltEdition) -> Iterator[str]:
    edition, view, evidence_set = built
    as_of = edition.build.as_of
    yield from _uncommitted(wiki, built)
    yield from _retracted_since(wiki, built)
    reviewed = (page for page in edition.pages.values() if page.is_reviewed)
    blind = {page.id for page in reviewed if Version.of(page.digest) is Version.V1}
    if (blind := blind - view.approvals.names) and wiki.repo.shallow_edges:
        yield (
            f"this shallow clone cannot tell whether {listed(sorted(blind))} had an edit that"
            " a v1 digest misses; run git fetch --unshallow, or upgrade the wiki"
        )
    if stale := [page.id for page in edition.stale]:
        yield f"{counted(len(stale), 'stale page')} published: {listed(stale)}"
    ends = {f"{p.id} ({p.expires})": p.expires for p in edition.pages.values()}
    if soon := _soon(ends, as_of):
        yield f"sign-offs expire within {SOON_DAYS} days: {listed(soon)}"
    untils = ((name, edition.verdict(name).eligible_until) for name in edition.pages)
    if soon := _soon({f"{name} ({day})": day for name, day in untils if day}, as_of):
        yield f"eligibility ends within {SOON_DAYS} days: {listed(soon)}"
    if behind := [name for name, verdict in edition.verdicts.items() if verdict.is_behind]:
        yield f"the last approved evidence is published for {listed(behind)}: an edit waits"
    if evidence_set and evidence_set.evidence:
        for reason, remedy in reference_problems(evidence_set.reference, view.settings, as_of):
            yield f"every benchmark with evidence is unverified, because {reason}. {remedy}"


def _strays(built: BuiltEdition) -> list[str]:
    """Warn of files that were meant to count, or refuse where it could do harm."""
    found = stray_files(built.view)
    if refused := found if built.edition.options.strict else errors_in(found):
        raise Refused("the release would pass over files that seem meant for it", findings=refused)
    return [f"{finding.path}: {finding.message}" for finding in found]


def _retracted_since(wiki: Wiki, built: BuiltEdition) -> Iterator[str]:
    with suppress(BenchwikiError):  # the working tree may be in any state
        known = set(built.view.policy.retractions.entries)
        later = {entry.page for entry in set(wiki.working().policy.retractions.entries) - known}
        names = {*built.edition.pages, *map(evidence_name, built.edition.verdicts)}
        if published := sorted(later & names):
            yield f"this commit lacks the retraction of {listed(published)}, and so publishes it"


def _soon(ends: dict[str, date], as_of: date) -> list[str]:
    labels = (label for label, day in ends.items() if 0 <= (day - as_of).days <= SOON_DAYS)
    return sorted(labels, key=ends.__getitem__)


def _uncommitted(wiki: Wiki, built: BuiltEdition) -> Iterator[str]:
    view, settings = built.view, built.view.settings
    inputs = [settings.pages, settings.models, settings.evidence, settings.reference_models]
    inputs += [settings.retractions, settings.retractions_folder, copies.FOLDER, SETTINGS_FILE]
    inputs += [settings.citations]
    inputs += [PYPROJECT] if view.policy.settings_file == PYPROJECT else []
    changed = wiki.repo.uncommitted(*map(view.snapshot.in_repo, inputs))
    paths = [path.removeprefix(wiki.prefix) for path in changed if "/." not in path]
    if paths:
        yield f"uncommitted changes are not part of a release: {listed(paths)}"
