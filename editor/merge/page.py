"""The three-way merge of a whole page."""

import re
from collections.abc import Collection
from typing import NamedTuple

from editor.errors import Refused
from editor.merge.body import BodyMerge, Chosen
from editor.merge.comments import with_comments_of
from editor.merge.fields import FieldMerge
from editor.merge.layout import body_pieces, with_markers
from editor.page.meaning import meaning_of
from editor.page.reader import Page, read_sound_page
from editor.page.yamltree import YamlError
from editor.signoff.digest import meaning_digest
from editor.signoff.stamps import Signoffs
from editor.signoff.writing import with_signoffs


class Merged(NamedTuple):
    data: bytes
    is_clean: bool


class _Version(NamedTuple):
    """The merged page, with every conflict given to one side."""

    page: Page
    body: list[str]


def merge_pages(
    base_data: bytes, our_data: bytes, their_data: bytes, path: str, extra_fields: Collection[str]
) -> Merged:
    """Raises `Refused` if a side is no sound page, or if the result would not read as intended."""
    base, ours, theirs = sides = [
        read_sound_page(data, path, extra_fields) for data in (base_data, our_data, their_data)
    ]
    body = BodyMerge(base, ours, theirs)
    try:
        mine, other = (
            _version(sides, FieldMerge(*sides, theirs_win=wins), body.blocks(theirs_win=wins))
            for wins in (False, True)
        )
    except YamlError:
        raise _cannot_merge(path) from None
    if mine.page.meaning != other.page.meaning:
        return Merged(_conflicted(mine, other).encode(), is_clean=False)
    signoffs = (Signoffs.of(page.fields.freshness) for page in sides)
    wanted = _signoffs(*signoffs, digest=meaning_digest(mine.page.meaning))
    return Merged(with_signoffs(mine.page, wanted), is_clean=True)


def _version(sides: list[Page], fields: FieldMerge, blocks: list[Chosen]) -> _Version:
    ours = sides[1]
    newline = ours.document.newline
    front = with_comments_of(fields.text, newline, *(page.document.front for page in sides))
    document = ours.document._replace(front=front)
    pieces = body_pieces(blocks, ours)
    if blocks != [Chosen(ours, position) for position in range(len(ours.blocks))]:
        closing = document.closing.rstrip("\r\n") + newline
        document = document._replace(closing=closing, body="".join(pieces).replace("\n", newline))
    extra_fields = {".".join(path) for page in sides for path in page.extras}
    page = read_sound_page(document.text.encode(), ours.path, extra_fields)
    # Two sound blocks can read as something else once they are neighbours.
    if page.meaning != meaning_of(fields.data, (b.page.blocks[b.position] for b in blocks)):
        raise _cannot_merge(ours.path)
    return _Version(page, pieces)


def _cannot_merge(path: str) -> Refused:
    return Refused(f"the changes to {path} cannot be joined field by field")


def _conflicted(mine: _Version, other: _Version) -> str:
    document = mine.page.document
    fronts = (version.page.document.front.replace("\r\n", "\n") for version in (mine, other))
    front = with_markers(*(re.findall(r".*\n", text) for text in fronts))
    rest = front + document.closing.rstrip("\r\n") + "\n" + with_markers(mine.body, other.body)
    return document.opening + rest.replace("\n", document.newline)


def _signoffs(base: Signoffs, ours: Signoffs, theirs: Signoffs, *, digest: str) -> Signoffs:
    """One side's sign-offs, whole: a merge never makes up an approval."""
    matching = [s for s in (ours, theirs) if s.research.digest and not s.mismatched(digest)]
    if not matching:
        are_typed = not (ours.research.digest or theirs.research.digest)
        return theirs if are_typed and ours == base else ours
    return max(
        matching,
        key=lambda side: (
            side != base,  # what one side left alone, the other side has answered
            side.is_sent_back,
            max(side.research.date, side.review.date),
            side.review.is_present,
        ),
    )
