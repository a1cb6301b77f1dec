"""Lists what changed between two editions, for the release notes."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from editor.diff.jobs.comparison import PageDiff, PageStatus
from editor.diff.jobs.other_files import FileDiff
from editor.evidence.jobs.files import verdicts
from editor.page.changes.change import Change
from editor.page.changes.data import by_label, leaf_changes
from editor.page.record import record_path
from editor.release.changes import renames
from editor.release.edition import Edition, Omission
from editor.release.jobs.differences import Json, differing_files, record_changes
from editor.release.jobs.editions import (
    BuiltEdition,
    build_edition,
    tagged_releases,
)
from editor.release.jobs.history import rebuild_tagged
from editor.release.manifest import Build
from editor.store.history import commit_time
from editor.wiki.wiki import Wiki


class ScoreChange(NamedTuple):
    """A score that appeared, changed or went between two releases."""

    page: str
    what: str
    old: float | None
    new: float | None


class DispositionChange(NamedTuple):
    """A benchmark whose disposition differs between two releases."""

    page: str
    old: str
    new: str
    by_time_alone: bool
    reasons: list[str]


class Notes(NamedTuple):
    """What changed since the previous release."""

    build: Build
    tag: str | None
    since: str | None  # None for a first release
    added: list[str]
    first_reviewed: list[str]  # published before, as `researched`
    withdrawn: list[Omission]
    changed: list[PageDiff]
    scores: list[ScoreChange]
    dispositions: list[DispositionChange]


def baseline_at(wiki: Wiki, revision: str) -> BuiltEdition:
    """Build the release that a tag made, or else the one that a revision gave on its day."""
    if stamp := tagged_releases(wiki.repo).get(revision):
        return rebuild_tagged(wiki, revision, stamp)
    commit = wiki.repo.commit_of(revision)
    made = datetime.fromtimestamp(commit_time(wiki.repo, commit), UTC)
    return build_edition(wiki, Build(commit, made, made.date()), tag=revision, statements=False)


def release_notes(built: BuiltEdition, before: BuiltEdition | None) -> Notes:
    """List how an edition differs from an earlier one, which is named by its tag."""
    new = built.edition
    if before is None:
        return Notes(new.build, new.options.tag, None, list(new.pages), [], [], [], [], [])
    old = before.edition
    renamed = dict(renames(old, new))
    old_ids = {name: name for name in old.pages.keys() - renamed.values()} | renamed
    kept = {name: old_ids[name] for name in new.pages if name in old_ids}
    schema = before.view.schema | built.view.schema
    ids = {record_path(page_id): page_id for page_id in kept}
    changed: list[PageDiff] = []
    scores: list[ScoreChange] = []
    for path, was, now in differing_files(old, new, renamed):
        if page_id := ids.get(path):
            scores += _score_changes(page_id, was, now)
            changes = [c for c in record_changes(was, now, schema) if not _is_listed_elsewhere(c)]
            status = PageStatus.RENAMED if page_id in renamed else PageStatus.MODIFIED
            if changes:
                changed.append(PageDiff(page_id, status, changes, old_id=renamed.get(page_id)))
        else:
            changed.append(FileDiff(path, PageStatus.MODIFIED, leaf_changes(was, now)))
    reasons = {name: f"its id now leads to {to}" for name, to in new.redirects.targets.items()}
    reasons |= dict(new.left_out)
    return Notes(
        new.build,
        new.options.tag,
        old.options.tag,
        added=[name for name in new.pages if name not in kept],
        first_reviewed=[
            name
            for name, was in kept.items()
            if new.pages[name].is_reviewed > old.pages[was].is_reviewed
        ],
        withdrawn=[
            Omission(name, reasons.get(name, "it was deleted or renamed"))
            for name in old.pages
            if name not in new.pages and name not in renamed.values()
        ],
        changed=changed,
        scores=scores,
        dispositions=list(_disposition_changes(kept, before, new)),
    )


def _is_listed_elsewhere(change: Change) -> bool:
    """Tell whether the notes list a change elsewhere: among the scores or the dispositions."""
    match change.field_steps:
        case ("models_covered", _, "score") | ("disposition", "verified_results", _, "score"):
            return bool(change.old != change.new)  # the scores do not list 1 becoming 1.0
        case ("disposition", "status"):
            return True
    return False


def _scores(record: Json) -> dict[str, float]:
    verified = by_label(record["disposition"]["verified_results"])
    scores = {label: row["score"] for label, row in by_label(record["models_covered"]).items()}
    scores |= {f"{label} (verified)": row["score"] for label, row in verified.items()}
    top = record["page"]["saturation"]["top_score"]
    return scores if top is None else {"top score": top} | scores


def _score_changes(page_id: str, old: Json, new: Json) -> Iterator[ScoreChange]:
    before, after = _scores(old), _scores(new)
    for what in before | after:
        if before.get(what) != after.get(what):
            yield ScoreChange(page_id, what, before.get(what), after.get(what))


def _disposition_changes(
    old_ids: dict[str, str], before: BuiltEdition, new: Edition
) -> Iterator[DispositionChange]:
    if_untouched = verdicts(before.view, before.evidence_set, new.build.as_of)
    at_the_time = verdicts(before.view, before.evidence_set, before.edition.build.as_of)
    for page_id, old_id in old_ids.items():
        was, now = before.edition.verdict(old_id), new.verdict(page_id)
        if was.status is not now.status:
            by_time_alone = (
                old_id in if_untouched
                and if_untouched[old_id].status is now.status
                and at_the_time[old_id].status is was.status  # or else the rules have changed
            )
            reasons = [unmet.reason for unmet in now.unmet]
            yield DispositionChange(page_id, was.status, now.status, by_time_alone, reasons)
