"""Files requests for changes as threads, and tells a signer which of them to name."""

from collections.abc import Collection
from datetime import datetime

from editor.errors import Code, Refused
from editor.rules.copies import Withdrawal, plain_text
from editor.rules.objections import Objection
from editor.rules.standing import Standing
from editor.rules.state import Assessment
from editor.rules.summary import Summary
from editor.threads.comment import Comment, ObjectedTo
from editor.threads.jobs.files import next_comment, read_threads, saving_edits
from editor.wiki.transaction import Edit
from editor.wiki.view import View


def objecting_edits(
    view: View, page: Summary, standing: Standing, by: str, note: str, now: datetime
) -> list[Edit]:
    """Return the edit that files a request for changes, unless this person has just made it."""
    signoff = page.signoffs.last_link
    if any(
        (o.by, o.note, o.signoff) == (by, note, signoff) for o in view.approvals.objections(page)
    ):
        return []
    spares = {*standing.known, *(review.digest for review in page.signoffs.reviews)}
    about = ObjectedTo(
        page=page.id,
        words=page.signed_words,
        signoff=signoff,
        spares=tuple(sorted(spares)),
        text=plain_text(view.content(page.id)),
    )
    comment = next_comment(read_threads(view, page.id), by, note, now)
    request = comment.model_copy(update={"action": "request-changes", "objection": about})
    return saving_edits(view, page.id, [request])


def objection_ids(view: View, page: Summary) -> tuple[str, ...]:
    """List the ids of all the page's objections, for a new sign-off to name."""
    filed = [each.id for each in view.approvals.objections(page)]
    return tuple(sorted({*filed, *(_note_id(page) for _ in _notes_in(view, page))}))


def filing_edits(view: View, page: Summary, standing: Standing) -> list[Edit]:
    """Return the edit that files a request which an earlier version wrote into the page itself."""
    edits = []
    for note in _notes_in(view, page):
        is_spared = standing.withdrawal is not Withdrawal.SENT_BACK
        about = ObjectedTo(
            words=note.words,
            signoff=note.signoff,
            spares=tuple(sorted(standing.known)) if is_spared else (),
            text=note.text,
        )
        comment = Comment.from_note(note.request).model_copy(update={"objection": about})
        edits += saving_edits(view, page.id, [comment])
    return edits


def require_objections_seen(page: Assessment, seen: Collection[str] | None) -> None:
    """Refuse to answer a request for changes that `seen` does not name, unless that is None."""
    shown = {version.partition(":")[0] for version in seen or ()}
    if seen is not None and any(
        (o.id or _note_id(page.summary)) not in shown for o in page.objections
    ):
        message = f"{page.id} was sent back since you read it, and this would answer that unread"
        raise Refused(message, f"Read why: benchwiki show {page.id}", code=Code.CHANGED_MEANWHILE)


def _notes_in(view: View, page: Summary) -> list[Objection]:
    if not page.signoffs.is_sent_back:
        return []
    request, found = page.signoffs.sent_back, view.approvals.last_objection(page)
    if found and found.request == request:
        return [found]
    text = plain_text(view.content(page.id)) if page.signed_words else ""
    return [Objection("", *request, page.signed_words, page.signoffs.last_link, text=text)]


def _note_id(page: Summary) -> str:
    return Comment.from_note(page.signoffs.sent_back).new_id(page.id)
