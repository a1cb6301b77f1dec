"""Compares two revisions of the evidence, the reference set and the model cards."""

from collections.abc import Callable, Iterator
from typing import Any

from editor.diff.jobs.comparison import PageDiff, PageStatus
from editor.diff.page import line_changes
from editor.errors import Refused
from editor.evidence.coverage import read_card
from editor.evidence.jobs.files import card_paths
from editor.page.changes.data import leaf_changes
from editor.store.history import changed_files
from editor.wiki.evidence import evidence_paths
from editor.wiki.view import View

_Reader = Callable[[bytes, str], dict[str, Any]]


class FileDiff(PageDiff):
    """Holds the changes to a file that is not a page. Its id is its path."""


def file_diffs(old: View | None, new: View) -> Iterator[FileDiff]:
    """Compare by meaning each evidence file, reference set and model card that differs."""
    readers = (_readers(old) if old else {}) | _readers(new)
    for path in sorted(readers.keys() & touched_paths(old, new) if old else readers):
        before, after = old.snapshot.read(path) if old else None, new.snapshot.read(path)
        if before != after and (diff := _compare(path, before, after, readers[path])).changes:
            is_evidence = readers[path] is _evidence
            yield diff._replace(effect=_effect(after)) if is_evidence else diff


def touched_paths(old: View, new: View) -> set[str]:
    """List the paths that differ, in the places where evidence and model cards lie."""
    snapshot, both = new.snapshot, (old.settings, new.settings)
    places = {snapshot.in_repo(p) for s in both for p in (s.evidence, s.reference_models, s.models)}
    pairs = changed_files(snapshot.repo, old.commit, None if new.is_working else new.commit, places)
    return {path.removeprefix(snapshot.prefix) for pair in pairs for path in pair if path}


def _readers(view: View) -> dict[str, _Reader]:
    return {
        **dict.fromkeys(card_paths(view), _card),
        **dict.fromkeys(evidence_paths(view), _evidence),
        view.settings.reference_models: _reference,
    }


def _compare(path: str, old: bytes | None, new: bytes | None, read: _Reader) -> FileDiff:
    status = PageStatus.MODIFIED
    if old is None or new is None:
        status = PageStatus.ADDED if old is None else PageStatus.DELETED
    try:
        before, after = ({} if data is None else read(data, path) for data in (old, new))
    except Refused as error:
        texts = ((data or b"").decode(errors="replace") for data in (old, new))
        reason = f"a revision does not parse ({error.findings[0].message})"
        return FileDiff(path, status, line_changes(*texts), unparsed=reason)
    return FileDiff(path, status, leaf_changes(before, after))


def _card(data: bytes, path: str) -> dict[str, Any]:
    card = read_card(data, path)
    if not card or not card.scores:
        return {}
    details = {key: value for key, value in card.details.items() if value and key != "attribution"}
    return details | {"scores": card.scores}


def _evidence(data: bytes, path: str) -> dict[str, Any]:
    from editor.evidence.binding import content_of
    from editor.evidence.reading import read_evidence_set

    (evidence,) = read_evidence_set([(path, data)], None).evidence.values()
    content, digests = content_of(evidence), {"digest", "signature", "follows", "jointly"}
    for key, review in (("review", evidence.review), ("joint_review", evidence.joint_review)):
        if review:
            said = review.model_dump(mode="json", exclude_defaults=True, exclude=digests)
            content[key] = said | {"bound": bool(review.digest), "signed": bool(review.signature)}
    return content


def _reference(data: bytes, path: str) -> dict[str, Any]:
    from editor.evidence.reading import read_evidence_set

    reference = read_evidence_set([], (path, data)).reference
    return reference.model_dump(mode="json", exclude_defaults=True) if reference else {}


def _effect(new: bytes | None) -> str:
    from editor.evidence.binding import Binding, binding_of
    from editor.evidence.reading import evidence_in

    after = evidence_in(new or b"")
    if after is None:
        return "Its benchmark is now unassessed." if new is None else ""
    return {
        Binding.NONE: "It has no review.",
        Binding.TYPED: "Its review is typed, and counts for nothing.",
        Binding.BROKEN: "Its review is void: it vouches for nothing until it is reviewed again.",
    }.get(binding_of(after), "Its review covers it as it stands.")
