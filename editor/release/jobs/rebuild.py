"""Builds a tagged release again, to the very bytes that its tag vouches for."""

from dataclasses import replace

from editor.errors import Code, Refused, UsageError
from editor.release.edition import Edition
from editor.release.jobs.editions import (
    BuiltEdition,
    build_edition,
    manifest_of,
    possible_editions,
    wrongly_published,
)
from editor.release.manifest import TagStamp
from editor.store.tags import all_tags
from editor.text import quoted
from editor.wiki.wiki import Wiki


def rebuild_edition(wiki: Wiki, name: str) -> BuiltEdition:
    """Build the edition that a tag stamps, or refuse if its manifest would have another hash."""
    stamp = _stamp_of(wiki, name)
    built = build_edition(wiki, stamp.build, stamp.stale, tag=name)
    if edition := edition_stamped(built, stamp):
        if wrong := list(wrongly_published(edition, built.edition)):
            raise Refused(
                f"an earlier benchwiki made {name}, and published what it should not have",
                f"For a new release of that commit, run: benchwiki release --ref {name}",
                causes=map(Refused, wrong),
            )
        return built._replace(edition=edition)
    raise Refused(
        f"the commit of {name} does not give the release that the tag describes",
        "The tag was renamed or altered.\n"
        f"For a new release of that commit, run: benchwiki release --ref {name}",
    )


def edition_stamped(built: BuiltEdition, stamp: TagStamp) -> Edition | None:
    """Find the edition that a tag describes, by each rule and with or without `--strict`."""
    for edition, strict in ((each, s) for each in possible_editions(built) for s in (False, True)):
        options = edition.options._replace(strict=strict)
        tried = replace(edition, options=options)
        if TagStamp.of(edition.build, options, manifest_of(tried)) == stamp:
            return tried
    return None


def _stamp_of(wiki: Wiki, name: str) -> TagStamp:
    if not (tag := all_tags(wiki.repo).get(name)):
        fix = "If the remote has it, run: git fetch --tags"
        raise UsageError(f"there is no tag {quoted(name)} here", fix, code=Code.NO_SUCH_REVISION)
    if not (stamp := TagStamp.from_message(tag.message)) or not tag.commit:
        fix = f"For a new release of its commit, run: benchwiki release --ref {name}"
        message = f"the tag {name} was not made by release --tag"
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    if stamp.build.commit != tag.commit:
        fix = "Fetch the tag again from where it was made."
        raise Refused(f"the tag {name} is not on the commit that it stamps", fix)
    return stamp
