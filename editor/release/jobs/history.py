"""Gives an edition its retractions, and what changed in it and in the releases before it.

The changes since the previous release come from building that again. Those of earlier releases
were written into their tags, so that a release costs the same however many came before it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from editor.errors import Code, Refused
from editor.release.changes import Json, changes_since, of_published_pages
from editor.release.edition import Content, Edition, History
from editor.release.jobs.editions import (
    BuiltEdition,
    build_edition,
    edition_stamped,
    nearest_release,
    tagged_releases,
)
from editor.release.manifest import Build, Previous, TagRecord, TagStamp
from editor.rules.signoffs.retractions import Retraction
from editor.store.tags import all_tags
from editor.wiki.evidence import is_evidence_name
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


class WithHistory(NamedTuple):
    """An edition that has its history, and the previous release as it was built for that."""

    built: BuiltEdition
    before: BuiltEdition | None


def find_previous(wiki: Wiki, build: Build) -> Previous | None:
    """Find the nearest tagged release among the ancestors, unless that is this very build."""
    others = {
        name: stamp
        for name, stamp in tagged_releases(wiki.repo).items()
        if stamp.build._replace(built_at=build.built_at) != build
    }
    if not (name := nearest_release(wiki.repo, others, build.commit)):
        return None
    return Previous(name, others[name], len(list(_records(wiki, name, others[name]))))


def history_warnings(wiki: Wiki, previous: Previous | None) -> Iterator[str]:
    """Warn where a clone may lack tags, as their corrections would then be lost."""
    if not previous and wiki.repo.shallow_edges:
        yield (
            "this shallow clone shows no earlier release, so no corrections are told; "
            "if there is one, run: git fetch --unshallow --tags"
        )
    records = list(_records(wiki, previous.tag, previous.stamp)) if previous else []
    if records and (first := records[-1].previous) and first.recorded:
        yield (
            f"the corrections up to {first.tag} are not told, as this clone lacks that tag; "
            "if the remote has it, run: git fetch --tags"
        )


def rebuild_tagged(wiki: Wiki, name: str, stamp: TagStamp) -> BuiltEdition:
    """Build the pages of a tagged release again, by the rule that chose them."""
    built = build_edition(wiki, stamp.build, stamp.stale, tag=name, statements=False)
    if built.view.settings.is_upgraded:
        return built
    return built._replace(edition=edition_stamped(built, stamp) or built.edition)


def with_history(wiki: Wiki, built: BuiltEdition, previous: Previous | None) -> WithHistory:
    """Add to an edition what its `changes.json` and `retractions.json` hold."""
    before, records, names, returned = None, [], {}, {}
    if previous:
        records = list(islice(_records(wiki, previous.tag, previous.stamp), previous.recorded))
        has_commit = wiki.repo.find_commit(previous.stamp.build.commit)
        if len(records) < previous.recorded or not has_commit:
            message = (
                f"this release follows {previous.tag}, which this clone lacks, or one before it"
            )
            fix = "Fetch the whole history, with its tags: git fetch --tags"
            raise Refused(message, fix, code=Code.NEEDS_HISTORY)
        before = rebuild_tagged(wiki, previous.tag, previous.stamp)
        standing, new = _since(built, before, records)
        names = _known_names(before.edition, records, new)
        returned = dict(_returned(wiki, built.edition.pages.keys() - new.keys(), records))
    else:
        standing = new = _ever_approved(built)
    retractions, news = (
        [_notice(built.view, entry, names) for entry in each.values()] for each in (standing, new)
    )
    changes = changes_since(before and before.edition, built.edition, news, returned)
    earlier = list(of_published_pages([changes, *(r.changes for r in records)], built.edition))
    history = History(previous, changes, earlier, retractions)
    return WithHistory(built._replace(edition=replace(built.edition, history=history)), before)


def _records(wiki: Wiki, name: str, stamp: TagStamp) -> Iterator[TagRecord]:
    """Yield what a tag and those before it have recorded. A first release records no changes."""
    tags = all_tags(wiki.repo)
    while (tag := tags.pop(name, None)) and TagStamp.from_message(tag.message) == stamp:
        if not ((record := TagRecord.from_message(tag.message)) and record.previous):
            return
        yield record
        name, stamp, _ = record.previous


def _unpublished(built: BuiltEdition) -> dict[str, Retraction]:
    """Map each id that leads to no published page to its latest retraction, if it has one."""
    edition, entries = built.edition, built.view.policy.retractions.entries
    live = {*edition.pages, *edition.redirects.targets}
    found = {e.page: e for e in entries if e.page not in live and not is_evidence_name(e.page)}
    return dict(sorted(found.items()))


def _since(
    built: BuiltEdition, before: BuiltEdition, records: list[TagRecord]
) -> tuple[dict[str, Retraction], dict[str, Retraction]]:
    """Return the retractions that stand, and the new ones, even of a page that is back by now.

    Both are of pages that readers have had. Others would name unpublished work.
    """
    known = set(records[0].retracted if records else _ever_approved(before))
    public = {*before.edition.pages, *before.edition.redirects.targets}
    public.update(*(each.changes["withdrawn"] for each in records))
    older, untold = set(before.view.policy.retractions.entries), public - known
    entries = built.view.policy.retractions.entries
    new = {each.page: each for each in entries if each.page in untold and each not in older}
    told = {
        name: each for name, each in _unpublished(built).items() if name in known or name in new
    }
    return told, dict(sorted(new.items()))


def _known_names(old: Edition, records: list[TagRecord], ids: Iterable[str]) -> dict[str, str]:
    """Return the names by which readers know retracted pages, which may be gone or renamed."""
    pages = {name: old.pages.get(old.redirects.targets.get(name, name)) for name in ids}
    told = {each["id"]: each["name"] for r in records[::-1] for each in r.changes["retracted"]}
    return told | {name: page.content.fields()["name"] for name, page in pages.items() if page}


def _returned(wiki: Wiki, ids: set[str], records: list[TagRecord]) -> Iterator[tuple[str, Content]]:
    """Yield the last published words of those of the pages that were left out for a time."""
    for previous, changes, _ in records:
        ended = [*changes["added"], *changes["vacated"], *(r["id"] for r in changes["retracted"])]
        ids = ids.difference(ended)
        if previous and (back := ids.intersection(changes["withdrawn"])):
            pages = rebuild_tagged(wiki, previous.tag, previous.stamp).edition.pages
            yield from ((name, pages[name].content) for name in back if name in pages)
            ids = ids - back


def _ever_approved(built: BuiltEdition) -> dict[str, Retraction]:
    """Keep the retractions of approved pages. With no earlier tag, any may have been released."""
    view, found = built.view, dict[str, Retraction]()
    context = view.context_without_neighbours(built.edition.build.as_of)
    for name, entry in _unpublished(built).items():
        if not (page_id := view.page_for(name)):
            counts = name in view.approvals.names
        elif (approval := view.approvals.last(view.summary(page_id))) and approval.page:
            is_its_id = name in (approval.page.id, *approval.page.earlier_ids)
            counts = is_its_id and context.retraction_barring(approval.page) is not None
        else:
            counts = view.settings.publish == "researched"
        found |= {name: entry} if counts else {}
    return found


def _notice(view: View, entry: Retraction, names: dict[str, str]) -> Json:
    page_id = view.page_for(entry.page)
    approval = view.approvals.last(view.summary(page_id)) if page_id else None
    name = approval.page.name if approval and approval.page else entry.page
    return {
        "id": entry.page,
        "name": names.get(entry.page, name),
        "date": entry.date,
        "by": entry.name,
        "reason": entry.reason,
    }
