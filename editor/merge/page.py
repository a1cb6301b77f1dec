"""Merges three revisions of a whole page."""

import re
from typing import NamedTuple

from editor.errors import Refused, Unreadable
from editor.merge.body import BodyMerge
from editor.merge.comments import CommentMerge
from editor.merge.fields import FieldMerge
from editor.merge.markers import USUAL_MARKERS, Markers
from editor.merge.outline import Chosen
from editor.merge.signoffs import SignoffMerge
from editor.merge.writing import BodyWriter
from editor.page.document import Document, split
from editor.page.meaning import Meaning, meaning_of
from editor.page.reader import Page, read_sound_page
from editor.page.schema.schema import Schema
from editor.rules.signoffs.stamps import Signoffs
from editor.rules.signoffs.writing import with_signoffs


class Merged(NamedTuple):
    """Holds the merged file, with conflict markers unless it is clean."""

    data: bytes
    is_clean: bool


class _Plan(NamedTuple):
    """Holds the merged fields and blocks, with every conflict given to one side."""

    fields: FieldMerge
    blocks: list[Chosen]

    @property
    def meaning(self) -> Meaning:
        return meaning_of(
            self.fields.data, (b.page.blocks[b.position] for b in self.blocks), self.fields.schema
        )


def merge_pages(
    base_data: bytes,
    our_data: bytes,
    their_data: bytes,
    path: str,
    schema: Schema,
    markers: Markers = USUAL_MARKERS,
) -> Merged:
    """Merge three revisions of a page.

    Raise `Refused` if a side is no sound page, or if the fields cannot be written as merged.
    """
    sides = [read_sound_page(data, path, schema) for data in (base_data, our_data, their_data)]
    try:
        return _Merge(*sides).result(markers)
    except Refused as error:
        if isinstance(error, Unreadable) and error.finding.rule == "limit":
            raise Refused(f"with the changes of both sides, {error.finding.message}") from None
        raise Refused(f"the changes to {path} cannot be joined field by field") from None


class _Merge:
    def __init__(self, *sides: Page) -> None:
        self._sides, self._ours = sides, sides[1]
        self._comments = CommentMerge(*(p.document.front for p in sides), schema=self._ours.schema)
        self._writer = BodyWriter(self._ours)
        self._signoffs = SignoffMerge(*sides)

    def result(self, markers: Markers) -> Merged:
        body = BodyMerge(*self._sides)
        mine, other = (
            _Plan(FieldMerge(*self._sides, theirs_win=wins), body.blocks(theirs_win=wins))
            for wins in (False, True)
        )
        if mine.meaning != other.meaning:
            return self._conflicted(markers, mine, other)
        page = self._read(self._document(mine))
        if page.meaning != mine.meaning:
            # Sound blocks can read as something else together, and nothing says which is at fault.
            whole = map(_all_blocks, self._sides[1:])
            return self._conflicted(markers, *(_Plan(mine.fields, blocks) for blocks in whole))
        if self._signoffs.is_conflict:
            return self._conflicted(markers, mine, other)
        return Merged(with_signoffs(page, self._signoffs.chosen(merged=page)), is_clean=True)

    def _read(self, document: Document) -> Page:
        return read_sound_page(document.text.encode(), self._ours.path, self._ours.schema)

    def _with_fields(self, fields: FieldMerge) -> Document:
        document = self._ours.document
        return document._replace(front=self._comments.applied_to(fields.text(), document.newline))

    def _document(self, plan: _Plan) -> Document:
        document = self._with_fields(plan.fields)
        if plan.blocks == _all_blocks(self._ours):
            return document
        body = "".join(self._writer.pieces(plan.blocks)).replace("\n", document.newline)
        closing = document.closing.rstrip("\r\n") + document.newline
        return document._replace(closing=closing, body=body)

    def _checked_front(self, fields: FieldMerge, signoffs: Signoffs) -> str:
        page = self._read(self._with_fields(fields)._replace(body=""))
        if page.meaning != _Plan(fields, []).meaning:
            raise Refused("the merged fields do not read as they were meant")
        return split(with_signoffs(page, signoffs).decode(), page.path).front

    def _conflicted(self, markers: Markers, *plans: _Plan) -> Merged:
        base, document = self._sides[0], self._ours.document
        fronts = [base.document.front] + [
            self._checked_front(plan.fields, self._signoffs.chosen(theirs_win=wins))
            for plan, wins in zip(plans, (False, True), strict=True)
        ]
        front = markers.around(*(re.findall(r".*\n", f.replace("\r\n", "\n")) for f in fronts))
        bodies = [_all_blocks(base), *(plan.blocks for plan in plans)]
        body = document.clean_body
        if any(plan.blocks != _all_blocks(self._ours) for plan in plans):
            body = markers.around(*map(self._writer.pieces, bodies))
        rest = front + document.closing.rstrip("\r\n") + "\n" + body
        text = document.opening + rest.replace("\n", document.newline)
        return Merged(text.encode(), is_clean=False)


def _all_blocks(page: Page) -> list[Chosen]:
    return [Chosen(page, position) for position in range(len(page.blocks))]
