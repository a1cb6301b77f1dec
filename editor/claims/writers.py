"""Tells from a page's sign-offs who may have written each of its statements."""

from collections.abc import Collection, Iterable

from editor.page.schema.freshness import Stamp
from editor.rules.signoffs.stamps import Signoffs

_NONE = "none"  # an empty list would be left out, and then says nothing


def amended_ids(ids: Iterable[str], approved: Collection[str]) -> tuple[str, ...]:
    """List the statements that pending amendments bring, as their approval writes them down."""
    return tuple(each for each in ids if each not in approved) or (_NONE,)


def stamps_behind(
    statement: str, signoffs: Signoffs, approved: Collection[str] | None = None
) -> list[Stamp]:
    """List the research and the amendments that may have brought the statement with this id.

    `approved` holds the ids in the approved copy, which tell what a pending amendment brings.
    Where nothing tells, both the amendment and the research count.
    """
    words, _, twin = statement.partition("-")
    stamps, is_researched = [], True
    for each in signoffs.amendments:
        brought = each.review.statements
        if not each.review.is_present and approved is not None:
            brought = amended_ids([statement], approved)
        if not brought or any(name.partition("-")[0] == words for name in brought):
            stamps.append(each.stamp)
        if statement in brought and not twin:  # a twin repeats words that were there
            is_researched = False
    return [signoffs.research, *stamps] if is_researched else stamps


def names_in(stamps: Iterable[Stamp]) -> list[str]:
    """List everyone whose words these cover. Whoever only renewed a page wrote none."""
    return [name for stamp in stamps for name in stamp.authors if name]
