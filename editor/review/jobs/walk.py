"""Leads a reviewer through the statements that lack a check: agree, object, next."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from editor.claims.batch import Backing
from editor.claims.jobs.progress import Progress
from editor.claims.jobs.statements import ShownStatement
from editor.review.jobs.checks import Checking
from editor.review.jobs.signing import PageToSign
from editor.sources.jobs.library import Library
from editor.threads.jobs.comment import comment
from editor.threads.thread import Thread
from editor.wiki.arguments import job
from editor.wiki.signing import Signer, signer_name
from editor.wiki.wiki import Wiki, today
from editor.wiki.writers import Writers


class Walk(NamedTuple):
    """Holds a page's statements, and how far one person has come with them."""

    page: str
    statements: Sequence[ShownStatement]  # in reading order
    steps: Sequence[str]  # the ids of those that lack a check, in the order of the walk
    agreed: frozenset[str]  # those that this person has agreed with, and not yet committed
    own: frozenset[str]  # those that they may check only jointly
    objected: Mapping[str, Sequence[Thread]]  # the unresolved threads on each that has any
    objected_by_me: frozenset[str]  # this person cannot agree with these until they `withdraw`


@job
def walk(wiki: Wiki, page: str, name: str | None = None, *, jointly: bool = False) -> Walk:
    """List what this person has to read of a page. Doubtful statements come first."""
    checking, progress = _checking(wiki, page, name, jointly)
    waiting = {each.statement.id for each in checking.unchecked()}
    checking.resume(progress.read())
    shown = checking.statements.shown
    steps = sorted(
        (each for each in shown if each.id in waiting), key=lambda each: not each.is_doubtful
    )
    own = frozenset(each.id for each in shown if checking.is_own(each.backed))
    page_id = checking.statements.summary.id
    ids, mine = [each.id for each in steps], filter(checking.own_objections, checking.objected)
    agreed = frozenset(checking.agreed)
    return Walk(page_id, shown, ids, agreed, own, checking.objected, frozenset(mine))


@job
def agree(
    wiki: Wiki,
    page: str,
    statement: str,
    *,
    backing: Backing | None = None,
    name: str | None = None,
    jointly: bool = False,
) -> None:
    """Save that this person agrees with a statement, named by its version. Nothing is committed.

    For a statement without a backing, `backing` is the proposal that they take.
    """
    checking, progress = _checking(wiki, page, name, jointly)
    agreed = checking.agree(statement, backing).statement.id
    progress.add(checking.statements.backed[agreed].version, backing)


@job
def disagree(wiki: Wiki, page: str, statement: str, *, name: str | None = None) -> None:
    """Take back an agreement that is not committed yet."""
    view = wiki.working()
    Progress(view, view.resolve([page])[0], signer_name(wiki, name)).remove(statement)


@job
def withdraw(
    wiki: Wiki, page: str, statement: str, *, name: str | None = None, commit: bool = True
) -> None:
    """Resolve the threads that this person has started on a statement."""
    checking, _ = _checking(wiki, page, name, jointly=False)
    for thread in checking.own_objections(statement.partition(":")[0]):
        text = "I withdraw my objection."
        comment(wiki, page, text, reply=thread.id, resolve=True, name=name, commit=commit)


def _checking(wiki: Wiki, page: str, name: str | None, jointly: bool) -> tuple[Checking, Progress]:
    view = wiki.working()
    (page_id,) = view.resolve([page])
    signer = Signer(view, signer_name(wiki, name), today())
    subject = PageToSign(view, view.context(signer.day), Writers(wiki, view), page_id)
    return Checking(subject, Library(wiki), signer, jointly), Progress(view, page_id, signer.name)
