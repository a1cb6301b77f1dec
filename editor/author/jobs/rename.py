"""Gives a page a new id, and makes all that names it follow, in one commit."""

import posixpath
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from editor.author.jobs.amend import amended
from editor.author.jobs.rewriting import Move, not_carried_over, rewrites
from editor.claims.jobs import citations, ledger
from editor.errors import Code, Refused, Unreadable, UsageError
from editor.evidence.jobs.scores import evidence_naming, models_scored
from editor.findings import errors_in
from editor.page.schema import values
from editor.review.jobs.signing import PageToSign
from editor.rules.permission import unreviewed
from editor.rules.signoffs.retractions import retraction_file
from editor.rules.signoffs.retractions_v1 import with_entry
from editor.rules.standing import standing_of
from editor.rules.state import Assessment, State
from editor.rules.steps import Command, Step
from editor.threads.jobs import files as threads
from editor.wiki.arguments import job
from editor.wiki.copy_edits import copy_edit, keeping_edits
from editor.wiki.expectation import require_unchanged
from editor.wiki.signing import Signer, signer_name
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki
from editor.wiki.writers import Writers


class Renamed(NamedTuple):
    """What a rename did, or would do."""

    old: str
    new: str
    into: bool
    name: str
    reason: str
    amended: list[str]
    edited: dict[str, State]  # the pages that were not signed, with the states that they had
    moved: list[str]  # the kinds of file that went with the page
    model_cards: int
    evidence: list[str]
    not_carried_over: list[str]
    dry_run: bool
    commit: str | None
    left_alone: list[str]  # they point to the old id, and wait for a review


@job
def rename(
    wiki: Wiki,
    old: str,
    new: str | None = None,
    *,
    into: str | None = None,
    name: str | None = None,
    expect: Collection[str] = (),
    dry_run: bool = False,
    commit: bool = True,
) -> Renamed:
    """Give the page `old` the id `new`, or delete it as a duplicate of the page `into`.

    `expect` holds the digest of `old` as the caller read it.
    """
    name = signer_name(wiki, name)
    with transaction(wiki, commit=commit and not dry_run) as tx:
        view = tx.working()
        move = _move(view, old, new, into)
        require_unchanged(move.page, expect)
        found = rewrites(view, move)
        find = partial(PageToSign, view, view.context(tx.today), Writers(tx, view))
        subjects = {rewrite.id: find(rewrite.id) for rewrite in found}
        signer = Signer(view, name, tx.today)
        heir, *linking = (subject.assessment for subject in subjects.values())
        _require_no_pending_research(heir, signer)
        left_alone = [page.id for page in linking if _is_left_alone(page, signer)]
        found = [rewrite for rewrite in found if rewrite.id not in left_alone]
        subjects = {rewrite.id: subjects[rewrite.id] for rewrite in found}
        for rewrite in found:
            subjects[rewrite.id].page = rewrite.after
        signed = [each for each, subject in subjects.items() if _is_signed(subject.assessment)]
        pages = _page_edits(move, subjects, signed, signer.rehearsal() if dry_run else signer)
        files = {kind.name: kind.moving_edits(view, move.page.id, move.new) for kind in PAGE_FILES}
        files["retractions"] = list(_retraction_edits(view, move))
        ids = {rewrite.id: rewrite.after.fields.id for rewrite in found}
        result = Renamed(
            old=move.page.id,
            new=move.new,
            into=move.is_merge,
            name=name,
            reason=move.reason,
            amended=[ids[each] for each in signed],
            edited={
                ids[each]: subjects[each].assessment.state for each in ids if each not in signed
            },
            moved=[kind for kind, edits in files.items() if edits],
            model_cards=models_scored(view, move.old_ids),
            evidence=evidence_naming(view, move.old_ids),
            not_carried_over=not_carried_over(view, move) if move.is_merge else [],
            dry_run=dry_run,
            commit=None,
            left_alone=left_alone,
        )
        if dry_run:
            return result
        message = f"{move.reason}\n" + (f"\nAmended-by: {name}\n" if signed else "")
        moves = [edit for each in files.values() for edit in each]
        made = tx.write([*pages, *moves, *_placeholders(view, move, moves)], message)
    return result._replace(commit=made)


def _move(view: View, old: str, new: str | None, into: str | None) -> Move:
    (page_id,) = view.resolve([old])
    if new is not None and into is None:
        return Move(view.summary(page_id), _free_id(view, page_id, new), is_merge=False)
    if into is None or new is not None:
        fix = f"Run: benchwiki rename {page_id} NEW, or benchwiki rename {page_id} --into EXISTING"
        raise UsageError("give either a new id or --into", fix, code=Code.INVALID_ARGUMENT)
    if [page_id] == (kept := view.resolve([into])):
        message, fix = f"both names mean the page {page_id}", "Name two pages."
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    return Move(view.summary(page_id), kept[0], is_merge=True)


def _free_id(view: View, page_id: str, typed: str) -> str:
    try:
        new = values.page_id(typed)
    except Unreadable as error:
        raise UsageError(
            f"the new id: {error.message}", error.fix, code=Code.INVALID_ARGUMENT
        ) from None
    if new == page_id:
        message = f"the page is called {new} already"
        raise UsageError(message, "Give another id.", code=Code.INVALID_ARGUMENT)
    holder = next((each for each in view.paths if each.lower() == new), None)
    other = holder or view.neighbours.heir_of(new)
    if holder or other not in (None, page_id):
        message = f"{new} is {'the id' if holder else 'an earlier id'} of the page {other}"
        fix = f"Choose another id, or for a duplicate: benchwiki rename {page_id} --into {other}"
        raise Refused(message, fix, code=Code.ALREADY_EXISTS)
    return new


def _page_edits(
    move: Move, subjects: dict[str, PageToSign], signed: list[str], signer: Signer
) -> list[Edit]:
    """Write each rewritten page, with one more amendment if every word that it had was signed."""

    def edits(page_id: str, signer: Signer) -> list[Edit]:
        subject = subjects[page_id]
        is_signed = page_id in signed
        return subject.edits(
            amended(subject, signer, move.reason) if is_signed else subject.found.signoffs
        )

    signer.sign_ahead(signed, edits)
    view = next(iter(subjects.values())).view
    gone = Edit(move.page.path, view.content(move.page.id), None, is_moved=not move.is_merge)
    kept = []
    if move.is_merge:  # it stays published until the merge is approved
        standing = standing_of(move.page, view.approvals.last(move.page), view.context(signer.day))
        kept = keeping_edits(view, move.page, standing)
    elif move.new in view.approvals.names and move.new not in move.page.former_ids:
        kept = [copy_edit(view, move.new, None)]  # or a deleted page's words would come back
    return [*(edit for page_id in subjects for edit in edits(page_id, signer)), *kept, gone]


def _placeholders(view: View, move: Move, edits: list[Edit]) -> Iterator[Edit]:
    """Keep each emptied folder, or Git would not merge a branch that has added a file to it."""
    for folder in sorted({posixpath.dirname(edit.path) for edit in edits if edit.new is None}):
        path = f"{folder}/.gitkeep"
        if posixpath.basename(folder) in move.old_ids and view.snapshot.read(path) is None:
            yield Edit(path, None, b"")


def _retraction_edits(view: View, move: Move) -> Iterator[Edit]:
    """Enter the page's retractions for its new id too, so that no edit of the page sheds them."""
    entries = view.policy.retractions.entries
    own = () if move.is_merge else (move.page.id, *move.page.former_ids)
    copies = dict.fromkeys(each._replace(page=move.new) for each in entries if each.page in own)
    path = view.settings.retractions
    old = data = view.snapshot.read(path)
    for entry in copies:
        if entry not in entries and entry.id:
            file, content = retraction_file(view.settings.retractions_folder, entry)
            yield Edit(file, None, content)
        elif entry not in entries:
            data = with_entry(data, entry)
    if data != old:
        yield Edit(path, old, data)


def _require_no_pending_research(page: Assessment, signer: Signer) -> None:
    """Refuse to edit the ids of a page if that would void someone else's research."""
    research = page.summary.signoffs.research
    is_waiting = page.needs(Command.REVIEW) and research in unreviewed(page.summary.signoffs)
    if is_waiting and not signer.is_named(research.name):
        message = (
            f"{page.id} waits for a review, and this would void the research of {research.name}"
        )
        fix = f"Leave it to them, or have the page reviewed first: {Step(Command.REVIEW, page.id)}"
        raise Refused(message, fix, code=Code.NOT_READY)


def _is_left_alone(page: Assessment, signer: Signer) -> bool:
    """Tell whether a page waits for a review of more than this person's own amendments."""
    waiting = unreviewed(page.summary.signoffs) if page.needs(Command.REVIEW) else []
    is_theirs = all(signer.is_named(stamp.name) for stamp in waiting)
    return bool(waiting) and not (is_theirs and _is_signed(page))


def _is_signed(page: Assessment) -> bool:
    """Tell whether a page was approved, and any change since is somebody's amendment."""
    is_sound = page.state in (State.APPROVED, State.AMENDED, State.STALE)
    return is_sound and page.summary.signoffs.review.is_present and not errors_in(page.findings)


class PageFiles(NamedTuple):
    """A kind of file that is kept under a page's id, and so has to move with the page."""

    name: str
    owners: Callable[[View], Collection[str]]  # the ids that have such files
    moving_edits: Callable[[View, str, str], list[Edit]]  # from an old id to a new or existing one


PAGE_FILES = (
    PageFiles("threads", threads.pages_with_threads, threads.moving_edits),
    PageFiles("citations", citations.pages_with_citations, ledger.moving_edits),
)
