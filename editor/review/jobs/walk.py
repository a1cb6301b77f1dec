"""Leads a reviewer through the statements that lack a check: agree, object, next."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from editor.claims.batch import Backing, Quote
from editor.claims.jobs.progress import Progress
from editor.claims.jobs.statements import PageStatements, ShownStatement
from editor.claims.quoting import QuoteContext
from editor.claims.tally import Tally
from editor.errors import Code, Refused
from editor.review.jobs.checks import Checking, require_sound
from editor.review.jobs.signing import PageToSign
from editor.sources.jobs.library import Library, cited_urls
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
    left: Sequence[ShownStatement]  # the steps that this person may check, and has not agreed with
    digest: str | None  # of the page's words
    context: Callable[[Quote], QuoteContext]  # what stands around a quote in this person's copy
    without_copy: Sequence[str]  # the cited sources that this person cannot read
    gaps: Mapping[str, str]  # by URL: why a source, or a part of it, could not be read

    @property
    def tally(self) -> Tally:
        """Count how far the page is backed and checked."""
        return Tally.of([each.backed for each in self.statements])

    @staticmethod
    def passages(shown: ShownStatement) -> tuple[Quote, ...]:
        """Return a statement's quotes, or the proposals if it has no backing."""
        return shown.backed.backing.quotes if shown.backed.backing else tuple(shown.proposed)

    @staticmethod
    def rivals(shown: ShownStatement) -> list[Quote]:
        """List the proposals for a doubtful statement that it does not quote."""
        quoted = {each.quote.passage for each in shown.quotes}
        return [each for each in shown.proposed if shown.is_doubtful and each.passage not in quoted]


@job
def walk(wiki: Wiki, page: str, name: str | None = None, *, jointly: bool = False) -> Walk:
    """List what this person has to read of a page.

    Doubtful statements come first, then those that are new since its approval, and each is
    followed by the others that rest on its passage.
    """
    checking, progress = _checking(wiki, page, name, jointly)
    waiting = {each.statement.id for each in checking.unchecked()}
    checking.resume(progress.read())
    shown, summary = checking.statements.shown, checking.statements.summary
    by_passage: dict[object, list[ShownStatement]] = {}
    for each in sorted(shown, key=lambda s: (not s.is_doubtful, not checking.is_new(s.id))):
        if each.id in waiting:
            by_passage.setdefault(Walk.passages(each) or each.id, []).append(each)
    steps = [each for together in by_passage.values() for each in together]
    own = frozenset(each.id for each in shown if checking.is_own(each.backed))
    agreed, urls = frozenset(checking.agreed), cited_urls(checking.statements.page)

    def context(quote: Quote) -> QuoteContext:
        source = checking.statements.source(quote.source)
        found = source.context(quote) if source else QuoteContext()
        return found._replace(under=found.under or quote.under)

    return Walk(
        page=summary.id,
        statements=shown,
        steps=[each.id for each in steps],
        agreed=agreed,
        own=own,
        objected=checking.objected,
        objected_by_me=frozenset(filter(checking.own_objections, checking.objected)),
        left=[s for s in steps if s.id not in agreed and (jointly or s.id not in own)],
        digest=summary.digest,
        context=context,
        without_copy=[url for url in urls if not checking.statements.source(url)],
        gaps=checking.statements.gaps,
    )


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
    agreed = checking.agree(statement, backing)
    stored = checking.statements.backed[agreed.statement.id]
    progress.add(stored.version, None if agreed.digest == stored.digest else agreed.backing)


@job
def save_agreement(
    wiki: Wiki, page: str, version: str, *, backing: Backing | None = None, name: str | None = None
) -> None:
    """Save an agreement with a step of a walk, if the statement and its backing are as they were.

    This reads no source and no other page. What else `agree` refuses, `walk` has shown, and a
    decision passes over.
    """
    view = wiki.working()
    (page_id,) = view.resolve([page])
    statement = version.partition(":")[0]
    backed = PageStatements(view, Library(wiki), view.page(page_id)).backed.get(statement)
    if not backed or backed.version != version:
        message = "the statement or its backing has changed since you read it"
        raise Refused(message, "Read it again.", code=Code.CHANGED_MEANWHILE)
    if not (backing := backing or backed.backing) or backing.statement != statement:
        message, fix = "the statement has no backing", "Take a proposal for it, or object."
        raise Refused(message, fix, code=Code.NOT_READY)
    require_sound(ShownStatement(backed._replace(backing=backing)), page_id)
    taken = None if backing == backed.backing else backing
    Progress(view, page_id, signer_name(wiki, name)).add(version, taken)


@job
def disagree(wiki: Wiki, page: str, statement: str, *, name: str | None = None) -> None:
    """Take back an agreement that is not committed yet."""
    view = wiki.working()
    Progress(view, view.resolve([page])[0], signer_name(wiki, name)).remove(statement)


@job
def withdraw(
    wiki: Wiki,
    page: str,
    statement: str,
    *,
    thread: str | None = None,
    name: str | None = None,
    commit: bool = True,
) -> None:
    """Resolve the threads that this person has started on a statement, or only `thread`."""
    checking, _ = _checking(wiki, page, name, jointly=False)
    for each in checking.own_objections(statement.partition(":")[0]):
        if thread in (None, each.id):
            text = "I withdraw my objection."
            comment(wiki, page, text, reply=each.id, resolve=True, name=name, commit=commit)


def _checking(wiki: Wiki, page: str, name: str | None, jointly: bool) -> tuple[Checking, Progress]:
    view = wiki.working()
    (page_id,) = view.resolve([page])
    signer = Signer(view, signer_name(wiki, name), today())
    subject = PageToSign(view, view.context(signer.day), Writers(wiki, view), page_id)
    return Checking(subject, Library(wiki), signer, jointly), Progress(view, page_id, signer.name)
