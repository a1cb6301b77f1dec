"""Builds the edition of one commit, for `release`, its notes and `verify` alike."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from editor.errors import Code, Refused
from editor.evidence.jobs.files import card_paths, read_cards, read_evidence, verdicts
from editor.release.edition import Edition
from editor.release.jobs.selection import Selector
from editor.release.manifest import Build, Options, TagStamp
from editor.rules.copies import NONE_STANDS, Withdrawal
from editor.rules.settings import StalePolicy
from editor.store.git import Repository
from editor.store.tags import all_tags, ancestry
from editor.text import counted
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

if TYPE_CHECKING:
    from editor.evidence.reading import EvidenceSet


class BuiltEdition(NamedTuple):
    """An edition, with the view and the evidence that it was built from."""

    edition: Edition
    view: View
    evidence_set: "EvidenceSet | None"


def build_edition(
    wiki: Wiki,
    build: Build,
    stale: StalePolicy | None = None,
    *,
    strict: bool = False,
    tag: str | None = None,
    statements: bool = True,
) -> BuiltEdition:
    """Work out all that a release of one commit holds. Nothing is written.

    Without `statements`, it lacks the checked statements.
    """
    view = wiki.at(build.commit)
    options = Options(stale or view.settings.stale, view.settings.publish, strict, tag)
    evidence_set = read_evidence(view)
    pages, behind, left_out = Selector(view, build.as_of, statements).select(options.stale)
    found = verdicts(view, evidence_set, build.as_of)
    published = {each for page in pages.values() for each in (page.id, *page.earlier_ids)}
    found = {name: verdict.as_reviewed(published) for name, verdict in found.items()}
    coverage = read_cards(view, card_paths(view))
    edition = Edition(build, options, pages, behind, left_out, found, coverage)
    return BuiltEdition(edition, view, evidence_set)


def possible_editions(built: BuiltEdition) -> Iterator[Edition]:
    """Yield a commit's edition and, unless its wiki was upgraded, those of earlier releases."""
    yield built.edition
    if not built.view.settings.is_upgraded:
        from editor.upgrade.releases import earlier_editions

        yield from earlier_editions(built)


def edition_stamped(built: BuiltEdition, stamp: TagStamp) -> Edition | None:
    """Find the edition that a tag describes, by each rule and with or without `--strict`."""
    for edition, strict in ((each, s) for each in possible_editions(built) for s in (False, True)):
        options = edition.options._replace(strict=strict)
        tried = replace(edition, options=options)
        if TagStamp.of(edition.build, options, manifest_of(tried)) == stamp:
            return tried
    return None


def wrongly_published(earlier: Edition, current: Edition) -> Iterator[str]:
    """Name each page that an earlier edition holds in a withdrawn or superseded revision."""
    reasons = dict(current.left_out)
    for name, page in earlier.pages.items():
        if not (right := current.pages.get(name)):
            # The first rule could follow a page that was edited under another name.
            if (reason := reasons.get(name, "it is not approved")) != NONE_STANDS[
                Withdrawal.DELETED
            ]:
                yield f"{name} is published, though {reason}"
        elif (page.digest, page.is_reviewed) != (right.digest, right.is_reviewed):
            yield f"{name} is published in another revision than its last approved one"


def manifest_of(edition: Edition) -> bytes:
    """Return an edition's manifest, which holds the hash of every other file."""
    return deque(edition.files(), maxlen=1).pop()[1]


def require_publishable(edition: Edition) -> None:
    """Refuse an edition that is empty, or that its `stale` or `strict` option forbids."""
    if edition.options.stale == "block" and edition.stale:
        causes = (Refused(f"{page.id}: expired after {page.expires}") for page in edition.stale)
        raise Refused(
            f"the release would publish {counted(len(edition.stale), 'stale page')}",
            "Renew them (see benchwiki status), or use --stale withhold or --stale publish.",
            causes=causes,
            code=Code.STALE,
        )
    omitted = [Refused(f"{name}: {why}") for name, why in sorted(edition.behind + edition.left_out)]
    if not edition.pages:
        fix = "A page is published once it is researched, reviewed and committed.\n"
        fix += "An earlier release stands as it was, with any page that is retracted since."
        raise Refused("there is nothing to publish", fix, causes=omitted)
    if edition.options.strict and omitted:
        message = f"--strict was given, with {counted(len(omitted), 'page')} behind or left out"
        raise Refused(message, "See their next steps: benchwiki status", causes=omitted)


def tagged_releases(repo: Repository) -> dict[str, TagStamp]:
    """Return the stamp of each tag that `release --tag` made, by the tag's name."""
    return {
        tag.name: stamp
        for tag in all_tags(repo).values()
        if (stamp := TagStamp.from_message(tag.message)) and stamp.build.commit == tag.commit
    }


def nearest_release(repo: Repository, releases: dict[str, TagStamp], commit: str) -> str | None:
    """Name the last of these releases that was made of the commit or its nearest ancestor."""
    in_order = sorted(releases, key=lambda name: releases[name].build)
    by_commit = {releases[name].build.commit: name for name in in_order}
    commits = ancestry(repo, commit) if releases else []
    return next((by_commit[each] for each in commits if each in by_commit), None)
