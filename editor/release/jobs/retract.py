"""`retract`: one person pulls a page until it is researched and reviewed anew."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from editor.errors import Refused, Unreadable
from editor.page.reader import read_page
from editor.rules.signoffs.digest import Digests
from editor.rules.signoffs.reading import review_digests_in, signoffs_in
from editor.rules.signoffs.retractions import (
    Retraction,
    read_retractions,
    research_digest,
    researched_meaning,
    with_entry,
)
from editor.store.git import needs_history
from editor.wiki.arguments import job, one_line_of_text
from editor.wiki.expectation import require_unchanged
from editor.wiki.history.duplicates import waiting_duplicate
from editor.wiki.signing import signer_name
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today


class Retracted(NamedTuple):
    """A retraction, with the file and the commit that hold it."""

    entry: Retraction
    path: str
    commit: str | None


@job
def retract(
    wiki: Wiki,
    page: str,
    reason: str,
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    commit: bool = True,
) -> Retracted:
    """Bar every sign-off that the page has had so far, on any branch that the clone knows.

    `expect` holds the digest of the page as the caller read it.
    """
    reason = one_line_of_text(reason, "--reason", "Say what is wrong with the page.")
    name = signer_name(wiki, name)
    with transaction(wiki, commit=commit) as tx:
        view = tx.working()
        committed = tx.head_under(view.policy)
        (page_id,) = view.resolve([page], committed)
        summary = (view if page_id in view.paths else committed).summary(page_id)
        if duplicate := waiting_duplicate(
            committed, summary, PurePath(page).name.removesuffix(".md")
        ):
            page_id, summary = duplicate.id, duplicate
        require_unchanged(summary, expect)
        if tx.repo.shallow_edges:
            raise needs_history(f"every sign-off that {page_id} has had")
        # A release holds the page under an earlier id for as long as its rename waits for review.
        ids = [page_id, *(each for each in summary.earlier_ids if each not in view.paths)]
        entries = [
            Retraction(each, tx.today.isoformat(), name, reason, digests)
            for each in ids
            if (digests := _every_digest(view, committed, each))
        ]
        if not entries:
            fix = "A page without sign-offs is not published. Correct it, or delete it."
            raise Refused(f"{page_id} has never been signed, so there is nothing to retract", fix)
        path = view.settings.retractions
        old = new = view.snapshot.read(path)
        for entry in entries:
            # After a run that was killed before its commit, the entry is there already.
            new = new if entry in view.policy.retractions.entries else with_entry(new, entry)
        if not set(entries) <= set(read_retractions(new or b"", path)):
            raise Refused(f"an entry cannot be added to {path}", "Write it as a plain YAML list.")
        message = f"Retract {page_id}\n\nReason: {reason}\nRetracted-by: {name}\n"
        made = tx.write([Edit(path, old, new)], message)
    return Retracted(entries[0], path, made)


def _every_digest(view: View, committed: View, page_id: str) -> tuple[str, ...]:
    revisions = _every_revision(view, committed, page_id)
    return tuple(dict.fromkeys(d for data in revisions for d in _digests(view, data) if d))


def _every_revision(view: View, committed: View, page_id: str) -> Iterator[bytes]:
    if page_id in view.paths:
        with suppress(Unreadable):
            yield view.content(page_id)
    path = committed.snapshot.in_repo(committed.path_of(page_id))
    history = committed.history()
    for version in (*history.every_version(path), *history.unmerged_versions(path)):
        yield view.snapshot.repo.blob(version.blob)


def _digests(view: View, data: bytes) -> Iterator[str]:
    """Yield the digests that bar a revision's sign-offs, as written and in their other forms."""
    if (signoffs := signoffs_in(data)) is None:
        yield from review_digests_in(data)
        return
    stamps = signoffs.stamps()
    yield from (stamp.digest for stamp in stamps)
    is_typed = not all(stamp.digest for stamp in stamps)
    is_barred_by_date = signoffs.research.date < today().isoformat()
    if is_barred_by_date and not is_typed:
        return
    with suppress(Unreadable):
        digests = Digests.of(read_page(data, "", view.schema))
        if is_typed:
            signoffs = signoffs.bound_to(digests)  # as `adopt` would
            yield from (stamp.digest for _, stamp in signoffs.present())
        if not is_barred_by_date and (researched := researched_meaning(signoffs, digests)):
            yield research_digest(researched, *signoffs.research.typed)
