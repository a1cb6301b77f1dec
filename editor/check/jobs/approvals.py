"""Checks what a branch does to approved copies and to requests for changes."""

import json
import posixpath
from collections.abc import Iterator
from contextlib import suppress

from editor.check.jobs.copies import committed_copies
from editor.diff.page import line_changes, meaning_changes
from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page.reader import read_page
from editor.rules import copies, objections
from editor.rules.catalogue import APPROVAL_UNDONE, OBJECTION_REMOVED, RIVAL_APPROVAL
from editor.rules.copies import ApprovedCopy, copy_path, list_digest, name_of, plain_text
from editor.rules.objections import Objection, read_objection
from editor.rules.standing import own_copy
from editor.rules.summary import Summary, summarize_file
from editor.store.history import History, changed_files
from editor.text import listed, quoted, size_limit
from editor.wiki.evidence import evidence_ids, evidence_name, is_evidence_name
from editor.wiki.view import View

_MOST_CHANGES = 8


def changed_records(view: View, base: View) -> set[str]:
    """List the new pages, and the names whose copy or objections differ from the base's."""
    folders = (copies.FOLDER, view.own_settings.threads, base.own_settings.threads)
    snapshot, names = view.snapshot, set()
    pairs = changed_files(snapshot.repo, base.commit, None, set(map(snapshot.in_repo, folders)))
    for path in (each.removeprefix(snapshot.prefix) for pair in pairs for each in pair if each):
        if path.endswith(objections.SUFFIX):
            names.add(_subject(view if path.startswith(f"{folders[1]}/") else base, path))
        elif path.startswith(f"{copies.FOLDER}/") and path.endswith(copies.SUFFIX):
            names.add(name_of(path))
    return names | (view.paths.keys() - base.paths.keys())


def in_changed_records(view: View, base: View, target: View, names: set[str]) -> Iterator[Finding]:
    """Yield what is wrong with these names' copies and objections. `target` is the base's tip."""
    past = History(base.snapshot.repo, base.commit, base.snapshot.in_repo(copies.FOLDER))
    found = {each for name in names for each in _in_copy(view, base, target, past, name)}
    found.update(_removed_objections(view, base, names))
    return (each for each in found if each.rule not in view.settings.ignore)


def _in_copy(view: View, base: View, target: View, past: History, name: str) -> Iterator[Finding]:
    if not is_evidence_name(name):
        heir = view.page_for(name)
        if not heir or name not in (heir, *view.summary(heir).former_ids):
            return
        name = heir
    try:
        ids = (name, *view.summary(name).former_ids) if name in view.paths else (name,)
        old, tip, new = (_stored(each, ids) for each in (base, target, view))
    except Unreadable:  # damage has its own finding
        return
    if old and new == old:
        return
    if new is None and name in view.paths and view.summary(name).is_as_reviewed:
        new = own_copy(view.summary(name))._replace(text=plain_text(view.content(name)))
    path = copy_path(name)
    if new and not old and name not in base.paths and not is_evidence_name(name):
        # The page may be an older file of one that was deleted with its copy, or renamed.
        for version in past.every_version(base.snapshot.in_repo(path))[:1]:
            last = copies.sound_copy(past.repo.blob(version.blob, size_limit(path)))
            old = last if last and new.approval in last.supersedes else None
    if old and (new is None or new.approval in old.supersedes or _is_reversed(old, new)):
        message = (
            f"this undoes the last decision on {name}, {_what_comes_back(view, name, old, new)}"
        )
        fix = f"If that is not meant, restore the file from {base.commit[:10]}."
        yield APPROVAL_UNDONE.finding(path, Finding.at(Place(), message, fix))
    elif new and (theirs := tip or old) and _is_rival(view, name, theirs, new):
        differences = _differences(view, name, theirs, new)
        message = f"{name} was approved without regard to its approval on the base: {differences}"
        review = f"--evidence {posixpath.basename(name)}" if is_evidence_name(name) else name
        fix = f"Merge the base, run benchwiki check --fix, and then: benchwiki review {review}"
        yield RIVAL_APPROVAL.finding(path, Finding.at(Place(), message, fix))


def _stored(view: View, names: tuple[str, ...]) -> ApprovedCopy | None:
    """Read the copies under one page's ids as one."""
    found = None
    for name in names:
        is_its_own = name == names[0] or name not in view.paths or names[0] not in view.paths
        if is_its_own and (data := view.snapshot.read(copy_path(name))) is not None:
            copy = copies.read_copy(data, copy_path(name))
            found = copies.joined(found, copy) if found else copy
    return found


def _is_reversed(old: ApprovedCopy, new: ApprovedCopy) -> bool:
    is_reinstated = bool(old.withdrawn) and not new.withdrawn and new.approval in old.known
    return is_reinstated or new == old.emptied


def _is_rival(view: View, name: str, old: ApprovedCopy, new: ApprovedCopy) -> bool:
    """Tell whether a copy has other words than the base's, and neither supersedes the other."""
    if new.approval in old.supersedes or not new.text:
        return False
    if old.approval in new.supersedes and old.approval != new.approval:
        if is_evidence_name(name) or not view.policy.signatures:
            return False
        if _summary(view, name, new).signoffs.latest_review.follows == list_digest(new.supersedes):
            return False
    if is_evidence_name(name):
        return old.words != new.words
    return _summary(view, name, old).digest != _summary(view, name, new).digest


def _summary(view: View, name: str, copy: ApprovedCopy) -> Summary:
    return summarize_file(copy.text.encode(), view.path_of(name), view.schema)


def _what_comes_back(view: View, name: str, old: ApprovedCopy, new: ApprovedCopy | None) -> str:
    if new is None or new.withdrawn:
        return "and no approval of it is left"
    what = "withdrawn" if old.withdrawn else "earlier"
    return f"so {what} words are published again: {_differences(view, name, old, new)}"


def _differences(view: View, name: str, old: ApprovedCopy, new: ApprovedCopy) -> str:
    changes = line_changes(old.text, new.text)
    with suppress(Unreadable):  # evidence is no page, and is compared by lines
        pages = (read_page(c.text.encode(), view.path_of(name), view.schema) for c in (old, new))
        changes = meaning_changes(*(page.meaning for page in pages))
    shown = [f"{each.path} {_value(each.old)} → {_value(each.new)}" for each in changes]
    return listed(shown, _MOST_CHANGES) or "the words are the same"


def _value(value: object) -> str:
    return "nothing" if value is None else json.dumps(value, ensure_ascii=False, default=str)


def _removed_objections(view: View, base: View, names: set[str]) -> Iterator[Finding]:
    def heir(name: str) -> str | None:
        if is_evidence_name(name):
            return name if name in map(evidence_name, evidence_ids(view).values()) else None
        return view.page_for(name)

    kept = {(heir(name), each) for name, _, each in _objections(view, names)}
    for name, path, objection in _objections(base, names):
        if not (page := heir(name)) or (page, objection) in kept:
            continue
        if not any(_lists(view, page, each, objection) for each in _copies(view, base, page)):
            who = quoted(objection.by)
            message = (
                f"this request for changes by {who} is removed or altered, and no approval lists it"
            )
            fix = f"Restore the file from {base.commit[:10]}. The next approval clears it."
            yield OBJECTION_REMOVED.finding(path, Finding.at(Place(), message, fix))


def _objections(view: View, names: set[str]) -> Iterator[tuple[str, str, Objection]]:
    for path in view.snapshot.files(view.own_settings.threads, objections.SUFFIX, deep=True):
        if (name := _subject(view, path)) in names:
            with suppress(Unreadable):
                yield name, path, read_objection(view.snapshot.read_listed(path), path)


def _subject(view: View, path: str) -> str:
    return posixpath.relpath(posixpath.dirname(path), view.own_settings.threads)


def _copies(view: View, base: View, name: str) -> Iterator[ApprovedCopy]:
    """Yield the copy as it is, then as it was: a later approval lists no objection that is gone."""
    ids = (name, *view.summary(name).former_ids) if name in view.paths else (name,)
    for each in ids:
        for snapshot in (view.snapshot, base.snapshot):
            yield from filter(None, [copies.sound_copy(snapshot.read(copy_path(each)))])
        yield from committed_copies(view, each, base.commit)


def _lists(view: View, name: str, copy: ApprovedCopy, objection: Objection) -> bool:
    if is_evidence_name(name):
        return f'"{objection.id}"' in copy.text
    return any(objection.id in r.objections for r in _summary(view, name, copy).signoffs.reviews)
