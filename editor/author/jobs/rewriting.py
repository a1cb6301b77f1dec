"""Works out the new text of every page that a rename touches. Nothing is signed or written."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from editor.author.links import redirect_lineage, relinked
from editor.diff.page import meaning_changes
from editor.errors import Code, Refused, Unreadable
from editor.findings import errors_in
from editor.page.reader import Page, read_page, read_sound_page
from editor.page.yamltext.splice import Splicer
from editor.rules.context import Neighbours
from editor.rules.state import SIGNOFF_RULES, assess
from editor.rules.summary import Summary, summarize
from editor.wiki.view import View
from editor.wiki.wiki import today

_ID_FIELDS = (("id",), ("former_ids",), ("merged_ids",))


class Move(NamedTuple):
    """A page, and the id that is to mean it from now on."""

    page: Summary
    new: str
    is_merge: bool  # `new` is another page, and this one its duplicate

    @property
    def reason(self) -> str:
        """Return the reason that all the amendments of this rename carry."""
        if self.is_merge:
            return f"Merge {self.page.id} into {self.new}"
        return f"Rename {self.page.id} to {self.new}"

    @property
    def old_ids(self) -> list[str]:
        """List the ids that have to lead to the new one."""
        return [each for each in (self.page.id, *self.page.earlier_ids) if each != self.new]


class Rewrite(NamedTuple):
    """One page before and after a rename."""

    before: Page
    after: Page

    @property
    def id(self) -> str:
        """Return the id that the page has until the rename."""
        return PurePosixPath(self.before.path).stem


def rewrites(view: View, move: Move) -> list[Rewrite]:
    """Rewrite the page that takes the ids, which comes first, and each page that points to them."""
    heir = move.new if move.is_merge else move.page.id
    page = read_sound_page(view.content(heir), view.path_of(heir), view.schema)
    # An earlier id that another page has taken since means that page.
    old_ids = [each for each in move.old_ids if each == move.page.id or each not in view.paths]
    found = [_rewritten(view, page, move, old_ids, is_heir=True)]
    for page_id in _mentioning(view, old_ids):
        if page_id not in (heir, move.page.id):
            rewrite = _rewritten(view, _readable(view, page_id), move, old_ids, is_heir=False)
            found += [rewrite] if rewrite.after.document != rewrite.before.document else []
    _require_no_new_errors(view, move, found)
    return found


def not_carried_over(view: View, move: Move) -> list[str]:
    """List the fields and sections in which a duplicate says what the other page does not."""
    kept, duplicate = (view.page(each).meaning for each in (move.new, move.page.id))
    changes = (each for each in meaning_changes(kept, duplicate) if each.new is not None)
    return list(dict.fromkeys(c.path for c in changes if c.field_steps[:1] not in _ID_FIELDS))


def _mentioning(view: View, ids: list[str]) -> Iterator[str]:
    for page_id, page in view.summaries.items():
        if any(link.value in ids for link in page.links):
            yield page_id
        elif any(each.encode() in view.content(page_id) for each in ids):
            yield page_id  # it may link in HTML or by a longer path, or be too broken to tell


def _readable(view: View, page_id: str) -> Page:
    try:
        return view.page(page_id)
    except Unreadable as error:
        message = f"{page_id} may point to the page, and cannot be read"
        raise Refused(message, "Mend it first.", error.findings, code=Code.NOT_READY) from None


def _rewritten(view: View, page: Page, move: Move, old_ids: list[str], *, is_heir: bool) -> Rewrite:
    splicer = page.splicer()
    redirect_lineage(page, splicer, old_ids, move.new)
    if is_heir:
        _take_ids(page, splicer, move)
    body = relinked(page.document.body, old_ids, move.new, view.snapshot.in_repo(view.folder))
    text = page.document._replace(front=splicer.text, body=body).text
    path = view.path_of(move.new) if is_heir else page.path
    return Rewrite(page, read_page(text.encode(), path, view.schema))


def _take_ids(page: Page, splicer: Splicer, move: Move) -> None:
    former, merged = page.fields.former_ids, page.fields.merged_ids
    if move.is_merge:
        wanted = {"merged_ids": list(dict.fromkeys([*merged, *move.old_ids]))}
    else:
        splicer.set(("id",), move.new)
        wanted = {
            "former_ids": [each for each in (*former, move.page.id) if each != move.new],
            "merged_ids": [each for each in merged if each != move.new],
        }
    for field, ids in wanted.items():
        if ids != getattr(page.fields, field):
            if field not in page.schema.fields:
                fix = "Give the wiki's own field another name."
                raise Refused(f"rename needs the field {field}, which is this wiki's own", fix)
            splicer.set((field,), ids, one_line=True)


def _require_no_new_errors(view: View, move: Move, found: list[Rewrite]) -> None:
    """Refuse a rename that would break a page, as by closing a loop in the lineage."""
    changed = [summarize(rewrite.after) for rewrite in found]
    pages = {name: page for name, page in view.summaries.items() if name != move.page.id}
    pages |= {page.id: page for page in changed}
    before, after = view.context(today()), view.policy.context(today(), Neighbours.among(pages))
    for rewrite, page in zip(found, changed, strict=True):
        had = errors_in(assess(summarize(rewrite.before), before, warnings=False).findings)
        known = SIGNOFF_RULES | {error.rule for error in had}
        errors = errors_in(assess(page, after, warnings=False).findings)
        if fresh := [error for error in errors if error.rule not in known]:
            message = f"the rename would give {page.id} errors, so nothing was changed"
            raise Refused(message, "Change that page first.", fresh, code=Code.NOT_READY)
