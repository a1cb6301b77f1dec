"""Writes down what backs a page's statements. The page is not touched."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from editor.claims.arithmetic import read_derivation
from editor.claims.backing import is_made_by, states
from editor.claims.batch import Backing, Quote
from editor.claims.entries import BackingRequest, choosing, invalid, read_entry, statements_with
from editor.claims.jobs.backings import BackingBuilder
from editor.claims.jobs.claims import ClaimChecker
from editor.claims.jobs.ledger import adding_edits
from editor.claims.jobs.statements import PageStatements, ShownStatement
from editor.claims.report import ClaimResult
from editor.claims.statement import Statement
from editor.claims.values import values_in
from editor.errors import BenchwikiError, Refused, UsageError
from editor.page.field_text import require_field
from editor.page.quotes import without_markup
from editor.sources.jobs.library import Library
from editor.text import counted, listed
from editor.wiki.arguments import job, one_line_of_text
from editor.wiki.expectation import require_unchanged
from editor.wiki.transaction import Transaction, transaction
from editor.wiki.wiki import Wiki


class CitedClaim(NamedTuple):
    """The statements that were backed, the values in them, and the commit that holds that."""

    page: str
    entries: list[ClaimResult]
    commit: str | None
    statements: Sequence[ShownStatement] = ()
    unbacked: int = 0  # of all the page's statements
    replaced: Sequence[str] = ()  # the ids of those that had another backing


@job
def cite(
    wiki: Wiki,
    page: str,
    *,
    statement: str | None = None,
    on: str | None = None,
    quote: str | None = None,
    url: str | None = None,
    passage: str | None = None,
    derived: str | None = None,
    own: bool = False,
    expect: Collection[str] = (),
    commit: bool = True,
) -> CitedClaim:
    """Back a statement by a `passage` of the source `url`, by the sum `derived`, or as `own`.

    It is named by its id, by its field `on`, or by its words `quote`.
    """
    if [statement, on, quote].count(None) != 2:
        raise invalid("name one statement", "Give --statement ID, --on FIELD or --quote WORDS.")
    entry = BackingRequest("", url, passage, derived, own)
    entry.require_coherent()
    with transaction(wiki, commit=commit) as tx:
        builder = open_page(tx, page, expect)
        if statement is not None:
            named = [builder.statements.named(statement).statement]
        elif on is not None:
            named = _in_field(builder.statements, on, entry)
        else:
            named = _in_words(builder.statements, quote or "")
        backings = [builder.backing(each, _quotes(builder, each, entry), derived) for each in named]
        return _write(tx, builder.statements, backings)


@job
def cite_many(
    wiki: Wiki,
    page: str,
    entries: Sequence[Any],
    *,
    expect: Collection[str] = (),
    commit: bool = True,
) -> CitedClaim:
    """Back many statements in one commit, or none if any entry is refused.

    Each entry is a dict with a `statement`, and `url` with `passage`, or `derived`, or `own`.
    Several entries for one statement give it several quotes.
    """
    with transaction(wiki, commit=commit) as tx:
        builder = open_page(tx, page, expect)
        return _write(tx, builder.statements, _backings(builder, entries))


def save_backings(
    wiki: Wiki, builder: BackingBuilder, backings: Sequence[Backing], commit: bool
) -> CitedClaim:
    """Write backings that were built earlier, even if the page has been edited since."""
    with transaction(wiki, commit=commit) as tx:
        page = PageStatements(tx.working(), Library(tx), builder.statements.page)
        return _write(tx, page, backings)


def open_page(wiki: Wiki, page: str, expect: Collection[str] = ()) -> BackingBuilder:
    """Read a page's statements in order to back them."""
    view = wiki.working()
    (page_id,) = view.resolve([page])
    require_unchanged(view.summary(page_id), expect)
    return BackingBuilder(PageStatements(view, Library(wiki), view.page(page_id)))


def _backings(builder: BackingBuilder, entries: Sequence[object]) -> list[Backing]:
    faults: dict[int, BenchwikiError] = {}
    given: dict[Statement, dict[int, BackingRequest]] = {}
    quotes: dict[int, list[Quote]] = {}
    for number, data in enumerate(entries, 1):
        with _noting(faults, number):
            entry = read_entry(data)
            statement = builder.statements.named(entry.statement).statement
            _require_compatible(entry, given.get(statement, {}))
            quotes[number] = _quotes(builder, statement, entry)
            given.setdefault(statement, {})[number] = entry
    backings, every = [], [quote for found in quotes.values() for quote in found]
    for statement, its in given.items():
        number = next((at for at, each in its.items() if each.derived is not None), max(its))
        with _noting(faults, number):
            found = [quote for at in its for quote in quotes[at]]
            backings.append(builder.backing(statement, found, its[number].derived, every))
    if faults:
        raise _refusal(faults, len(entries))
    return backings


@contextmanager
def _noting(faults: dict[int, BenchwikiError], number: int) -> Iterator[None]:
    try:
        yield
    except (Refused, UsageError) as error:
        faults[number] = error


def _refusal(faults: dict[int, BenchwikiError], total: int) -> BenchwikiError:
    """Join the faults of all entries in one error, of the kind of the first."""
    causes = [
        type(error)(f"entry {number}: {error.message}", error.fix, code=error.code)
        for number, error in sorted(faults.items())
    ]
    verb = "is" if len(faults) == 1 else "are"
    message = f"nothing was cited: of {total:,} given, {len(faults):,} {verb} refused"
    fix = "Mend or leave out what is refused, and give the whole list again."
    return type(causes[0])(message, fix, causes=causes, code=causes[0].code)


def _require_compatible(entry: BackingRequest, earlier: dict[int, BackingRequest]) -> None:
    for number, other in earlier.items():
        has_two_sums = len({entry.derived, other.derived} - {None}) > 1
        if entry.own != other.own or has_two_sums:
            fix = "Keep one. A statement is own, or has quotes and at most one sum."
            raise invalid(f"entry {number} backs {entry.statement} in another way", fix)


def _quotes(builder: BackingBuilder, statement: Statement, entry: BackingRequest) -> list[Quote]:
    if entry.url is None or entry.passage is None:
        return []
    return [builder.quote(statement, entry.url, entry.passage)]


def _in_field(page: PageStatements, field: str, entry: BackingRequest) -> list[Statement]:
    """Return a field's one statement, or those of its sentences whose values the entry gives."""
    require_field(page.page, field)
    every = [each.statement for each in page.backed.values()]
    if not (held := [each for each in every if each.path == field]):
        fields = list(dict.fromkeys(each.path for each in every if not each.is_in_body))
        fix = f"These fields have one: {listed(fields, 20)}." if fields else "Fill it in first."
        raise invalid(f"{field} has no value that a source could state", fix)
    if meant := [each for each in held if len(held) == 1 or _gives_a_value(entry, each)]:
        return meant
    message = f"{field} has {counted(len(held), 'statement')}"
    raise invalid(message, choosing("Give one with --statement ID:", held))


def _gives_a_value(entry: BackingRequest, statement: Statement) -> bool:
    values = [each.written for each in values_in(statement.text)]
    if entry.derived is not None:
        return any(map(read_derivation(entry.derived).gives, values))
    return any(states(entry.passage or "", value) for value in values)


def _in_words(page: PageStatements, typed: str) -> list[Statement]:
    typed = one_line_of_text(typed, "--quote", "Copy words of the page.")
    every = [each.statement for each in page.backed.values()]
    return statements_with(every, [typed, without_markup(page.page, typed)])


def _write(tx: Transaction, before: PageStatements, backings: Sequence[Backing]) -> CitedClaim:
    """Write the backings that are new, and return their statements as they then stand."""
    page_id, page = before.summary.id, before.page
    had = {name: each.backing for name, each in before.backed.items() if each.backing}
    new = [each for each in backings if had.get(each.statement) != each]
    edits = adding_edits(tx.working(), page_id, before.ledger, new)
    made = tx.write(edits, f"Back {counted(len(new), 'statement')} of {page_id}\n")
    after = PageStatements(tx.working(), Library(tx), page)
    cited = [found for each in backings if (found := after.backed.get(each.statement))]
    values = ClaimChecker(tx).claims(page_id, page, sentences=False).entries
    return CitedClaim(
        page_id,
        [e for e in values if any(is_made_by(e.claim, each.statement) for each in cited)],
        made,
        [ShownStatement(each, after.quotes(each)) for each in cited],
        sum(not each.backing for each in after.backed.values()),
        [each.statement for each in new if each.statement in had],
    )
