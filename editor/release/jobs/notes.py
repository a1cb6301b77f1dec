"""Lists what changed between two editions, for the release notes."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from editor.diff.jobs.comparison import PageDiff, PageStatus
from editor.diff.jobs.other_files import FileDiff
from editor.evidence.jobs.files import verdicts
from editor.page.changes.change import Change
from editor.page.changes.data import by_label, leaf_changes
from editor.page.record import record_path
from editor.release.edition import Edition, Omission
from editor.release.jobs.differences import Json, differing_files, record_changes
from editor.release.jobs.editions import (
    BuiltEdition,
    build_edition,
    nearest_release,
    tagged_releases,
)
from editor.release.jobs.rebuild import edition_stamped
from editor.release.manifest import Build, TagStamp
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


class Baseline(NamedTuple):
    """The earlier release that the notes compare with."""

    name: str
    build: Build
    stamp: TagStamp | None


def find_baseline(wiki: Wiki, build: Build, since: str | None) -> Baseline | None:
    """Find the release that `since` names, or else the nearest tagged one among the ancestors."""
    tagged = tagged_releases(wiki.repo)
    if since is not None and since not in tagged:
        commit = wiki.repo.commit_of(since)
        made = datetime.fromtimestamp(commit_time(wiki.repo, commit), UTC)
        return Baseline(since, Build(commit, made, made.date()), None)
    # Building a tagged release once more gives its own notes again.
    others = {
        name: stamp
        for name, stamp in tagged.items()
        if stamp.build._replace(built_at=build.built_at) != build
    }
    name = since or nearest_release(wiki.repo, others, build.commit)
    return Baseline(name, tagged[name].build, tagged[name]) if name else None


def release_notes(wiki: Wiki, built: BuiltEdition, baseline: Baseline | None) -> Notes:
    """Rebuild the baseline, and list how this edition differs from it."""
    new = built.edition
    if baseline is None:
        return Notes(new.build, new.options.tag, None, list(new.pages), [], [], [], [], [])
    stale = baseline.stamp.stale if baseline.stamp else None
    before = build_edition(wiki, baseline.build, stale, statements=False)
    old = before.edition
    if baseline.stamp and not before.view.settings.is_upgraded:  # an earlier rule may have made it
        tagged = before._replace(
            edition=replace(old, options=old.options._replace(tag=baseline.name))
        )
        old = edition_stamped(tagged, baseline.stamp) or old
        before = before._replace(edition=old)
    renamed = dict(_renames(old, new))
    kept = {
        name: renamed.get(name, name) for name in new.pages if name in old.pages or name in renamed
    }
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
        baseline.name,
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


def _renames(old: Edition, new: Edition) -> Iterator[tuple[str, str]]:
    """Yield the new and the old id of each page that both editions hold, under different ids."""
    for was in old.pages:
        now = new.redirects.targets.get(was)
        # A duplicate leads to another page too, but was never that page.
        if (
            now
            and now not in old.pages
            and was in new.pages[now].content.fields().get("former_ids", ())
        ):
            yield now, was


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
