"""Gives an edition its retractions, and what changed in it and in the releases before it.

The changes since the previous release come from building that again. Those of earlier releases
were written into their tags, so that a release costs the same however many came before it.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from editor.errors import Code, Refused
from editor.release.changes import Json, changes_since, of_published_pages
from editor.release.edition import History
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


def rebuild_tagged(wiki: Wiki, name: str, stamp: TagStamp) -> BuiltEdition:
    """Build the pages of a tagged release again, by the rule that chose them."""
    built = build_edition(wiki, stamp.build, stamp.stale, tag=name, statements=False)
    if built.view.settings.is_upgraded:
        return built
    return built._replace(edition=edition_stamped(built, stamp) or built.edition)


def with_history(wiki: Wiki, built: BuiltEdition, previous: Previous | None) -> WithHistory:
    """Add to an edition what its `changes.json` and `retractions.json` hold."""
    before, records, known = None, [], set[str]()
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
        known = set(records[0].retracted if records else _ever_approved(before))
    entries = _since(built, before, records, known) if before else _ever_approved(built)
    retractions = [_notice(built.view, entry) for entry in entries.values()]
    news = [each for each in retractions if each["id"] not in known]
    changes = changes_since(before and before.edition, built.edition, news)
    earlier = [of_published_pages(each.changes, built.edition) for each in records]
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
    built: BuiltEdition, before: BuiltEdition, records: list[TagRecord], known: set[str]
) -> dict[str, Retraction]:
    """Keep the retractions of pages that readers have had. Others would name unpublished work."""
    public = {*before.edition.pages, *before.edition.redirects.targets}
    public.update(*(each.changes["withdrawn"] for each in records))
    older = set(before.view.policy.retractions.entries)
    return {
        name: entry
        for name, entry in _unpublished(built).items()
        if name in known or (name in public and entry not in older)
    }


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


def _notice(view: View, entry: Retraction) -> Json:
    page_id = view.page_for(entry.page)
    approval = view.approvals.last(view.summary(page_id)) if page_id else None
    name = approval.page.name if approval and approval.page else entry.page
    return {
        "id": entry.page,
        "name": name,
        "date": entry.date,
        "by": entry.name,
        "reason": entry.reason,
    }
