"""Finds approved copies that are in conflict, damaged, orphaned or missing, and their repairs."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page.repairs import Repair
from editor.rules import copies
from editor.rules.catalogue import MISSING_COPY, ORPHAN_COPY, RULES
from editor.rules.copies import ApprovedCopy, copy_path, name_of, plain_text, sound_copy
from editor.rules.standing import own_copy
from editor.store.git import needs_history
from editor.store.merging import parents_by_commit, unmerged_files
from editor.store.snapshot import CommitSnapshot
from editor.text import quoted, size_limit
from editor.wiki.evidence import evidence_ids, evidence_name, evidence_paths, is_evidence_name
from editor.wiki.view import View

_FIX = "Run: benchwiki check --fix"


class Mended(NamedTuple):
    """Says what a copy's file is to hold, and why. No copy means no file."""

    name: str
    copy: ApprovedCopy | None
    repair: Repair


def copy_findings(view: View) -> Iterator[Finding]:
    """Yield an error for each copy in conflict or damaged, and warn of orphans and missing ones."""
    damaged, orphans = _damaged(view), _orphans(view)
    yield from damaged.values()
    for name in _unmerged(view).keys() - damaged.keys():
        found = Finding.at(Place(), "this approved copy has a merge conflict", _FIX)
        yield RULES[copies.RULE].finding(copy_path(name), found)
    for name in orphans if ORPHAN_COPY.name not in view.settings.ignore else ():
        found = Finding.at(
            Place(), f"this is an approved copy of {quoted(name)}, which is gone", _FIX
        )
        yield ORPHAN_COPY.finding(copy_path(name), found)
    for name in _missing(view) if MISSING_COPY.name not in view.settings.ignore else ():
        message = f"{name} has no approved copy, so an edit would take it out of releases"
        yield MISSING_COPY.finding(copy_path(name), Finding.at(Place(), message, _FIX))


def mended_copies(view: View, ids: list[str]) -> Iterator[Mended]:
    """Yield the repair of each copy that `copy_findings` reports, for these pages or for all."""
    unmerged, orphans, missing = _unmerged(view), _orphans(view), _missing(view)
    for name in sorted({*unmerged, *orphans, *missing, *_damaged(view)}):
        if ids and view.page_for(name) not in ids:
            continue
        rule, data = copies.RULE, view.snapshot.read(copy_path(name))
        settled = _settled(unmerged.get(name) or copies.sides_in(data or b""), data)
        if name in orphans:
            last = settled or sound_copy(data) or _last_sound(view, name)
            rule, copy = ORPHAN_COPY.name, last.emptied if last else None
            did = "removed its words, as what it approves is gone"
        elif copy := settled:
            did = "settled the merge conflict"
            did += ": one review has to choose the words" if copy.withdrawn else ""
        elif data is None and name in missing:
            rule, copy, did = MISSING_COPY.name, _own_copy(view, name), "wrote the missing copy"
            # The one that was deleted also knows what came before it, and what withdrew it.
            last = _last_sound(view, name)
            if last and copy.approval in (last.approval, *last.supersedes):
                copy = last
        elif copy := _last_sound(view, name):
            did = "restored its last sound version"
        elif view.snapshot.repo.shallow_edges:
            raise needs_history(f"a sound version of {copy_path(name)}")
        elif name in view.paths and view.summary(name).is_as_reviewed:
            copy, did = _own_copy(view, name), "wrote it anew from the approved page"
        else:
            did = "removed it, as no commit holds a sound version"
        yield Mended(name, copy, Repair(rule, "", did))


def committed_copies(view: View, name: str, since: str) -> Iterator[ApprovedCopy]:
    """Yield each sound version of a copy that was committed after `since`."""
    repo, path = view.snapshot.repo, view.snapshot.in_repo(copy_path(name))
    for commit in parents_by_commit(repo, f"{since}..{repo.head}", path):
        if copy := _copy_in(view, commit, name):
            yield copy


def _damaged(view: View) -> dict[str, Finding]:
    names = map(name_of, view.snapshot.files(copies.FOLDER, copies.SUFFIX, deep=True))
    found = {name: view.approvals.header(name) for name in names}
    return {name: each for name, each in found.items() if isinstance(each, Finding)}


def _unmerged(view: View) -> dict[str, list[ApprovedCopy | None]]:
    """Map each copy that Git could not merge to its base, our side and theirs."""
    if not view.is_working:
        return {}
    snapshot = view.snapshot
    return {
        name_of(path.removeprefix(snapshot.prefix)): [
            sound_copy(snapshot.repo.blob(blob, size_limit(path))) if blob else None
            for blob in blobs
        ]
        for path, blobs in unmerged_files(snapshot.repo, snapshot.in_repo(copies.FOLDER)).items()
        if path.endswith(copies.SUFFIX)
    }


def _orphans(view: View) -> list[str]:
    if not (view.own_settings.is_upgraded and view.snapshot.files(view.folder, "")):
        return []
    pages = view.summaries.values()
    unclaimed = view.approvals.names.difference(view.paths, *(each.earlier_ids for each in pages))
    unclaimed = unclaimed.difference(*(view.approvals.names_of(p) for p in pages if unclaimed))
    # A page that cannot be read, as in the middle of a merge, may have had one of these ids.
    for page in (each for each in pages if unclaimed and not each.digest):
        try:
            text = plain_text(view.content(page.id))
        except Unreadable:
            return []
        unclaimed -= {name for name in unclaimed if name in text}
    headers = {name: view.approvals.header(name) for name in (*unclaimed, *_evidence_orphans(view))}
    return sorted(
        name
        for name, each in headers.items()
        if isinstance(each, Finding) or each[0].withdrawn != copies.Withdrawal.REMOVED
    )


def _evidence_orphans(view: View) -> list[str]:
    ids = evidence_ids(view)
    if not ids or len(ids) < len(evidence_paths(view)):  # an unreadable file may have any id
        return []
    names = map(name_of, view.snapshot.files(copies.FOLDER, copies.SUFFIX, deep=True))
    return sorted(set(filter(is_evidence_name, names)) - set(map(evidence_name, ids.values())))


def _missing(view: View) -> list[str]:
    if not view.own_settings.is_upgraded:
        return []
    pages = view.summaries.items()
    names = [name for name, p in pages if p.is_as_reviewed and not view.approvals.names_of(p)]
    return [*names, *_missing_of_evidence(view)]


def _missing_of_evidence(view: View) -> dict[str, ApprovedCopy]:
    if not evidence_paths(view):
        return {}
    from editor.evidence.jobs.signing import catching_up_edits  # slow to import

    edits, _ = catching_up_edits(view, binds=False)
    return {name_of(each.path): copy for each in edits if (copy := sound_copy(each.new))}


def _settled(sides: list[ApprovedCopy | None], written: bytes | None) -> ApprovedCopy | None:
    """Merge the sides of a conflict. A side that deleted the copy of a living page gives way."""
    base, ours, theirs = sides
    copy = copies.merged(base, ours, theirs) if ours and theirs else ours or theirs
    if copy and (since := sound_copy(written)) and since not in sides:
        return copies.joined(copy, since)  # it was approved again during the merge
    return copy


def _own_copy(view: View, name: str) -> ApprovedCopy:
    if is_evidence_name(name):
        return _missing_of_evidence(view)[name]
    if approval := view.approvals.last(view.summary(name)):
        return view.approvals.with_text(approval)
    return own_copy(view.summary(name))._replace(text=plain_text(view.content(name)))


def _last_sound(view: View, name: str) -> ApprovedCopy | None:
    """Find the copy's newest sound version. If a merge damaged it, that of each side counts."""
    repo = view.snapshot.repo
    if not repo.find_commit("HEAD"):
        return None
    parents = parents_by_commit(repo, repo.head, view.snapshot.in_repo(copy_path(name)))
    wanted, found = set(list(parents)[:1]), []
    for commit in (each for each in parents if each in wanted):
        if copy := _copy_in(view, commit, name):
            found.append(copy)
        else:
            wanted.update(parents[commit])
    return reduce(copies.joined, found) if found else None


def _copy_in(view: View, commit: str, name: str) -> ApprovedCopy | None:
    snapshot = CommitSnapshot(view.snapshot.repo, view.snapshot.prefix, commit)
    try:
        return sound_copy(snapshot.read(copy_path(name)))
    except Unreadable:
        return None
