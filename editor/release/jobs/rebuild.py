"""Builds a tagged release again, to the very bytes that its tag vouches for."""

from editor.errors import Code, Refused, UsageError
from editor.release.jobs.editions import (
    build_edition,
    edition_stamped,
    wrongly_published,
)
from editor.release.jobs.history import WithHistory, with_history
from editor.release.manifest import TagRecord, TagStamp
from editor.store.tags import all_tags
from editor.text import quoted
from editor.wiki.wiki import Wiki


def rebuild_edition(wiki: Wiki, name: str) -> WithHistory:
    """Build the edition that a tag stamps, or refuse if its manifest would have another hash."""
    stamp, record = _read_tag(wiki, name)
    built, before = build_edition(wiki, stamp.build, stamp.stale, tag=name), None
    if record:
        built, before = with_history(wiki, built, record.previous)
    if edition := edition_stamped(built, stamp):
        if wrong := list(wrongly_published(edition, built.edition)):
            raise Refused(
                f"an earlier benchwiki made {name}, and published what it should not have",
                f"For a new release of that commit, run: benchwiki release --ref {name}",
                causes=map(Refused, wrong),
            )
        return WithHistory(built._replace(edition=edition), before)
    raise Refused(
        f"the commit of {name} does not give the release that the tag describes",
        "The tag was renamed or altered.\n"
        f"For a new release of that commit, run: benchwiki release --ref {name}",
    )


def _read_tag(wiki: Wiki, name: str) -> tuple[TagStamp, TagRecord | None]:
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
    return stamp, TagRecord.from_message(tag.message)
