"""Works out from a page's batches what backs each statement, and whose checks of it count."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from editor.claims.batch import Backing, Batch, Check, Checks
from editor.claims.statement import Statement
from editor.rules.context import Context
from editor.rules.summary import Summary


class Checker(NamedTuple):
    """Someone whose check of a statement counts."""

    name: str
    date: str
    agent: bool

    def __str__(self) -> str:
        return f"{self.name} (agent)" if self.agent else self.name


class Backed(NamedTuple):
    """A statement with what is written down of it."""

    statement: Statement
    backing: Backing | None = None
    checked_by: tuple[Checker, ...] = ()
    half_checked_by: tuple[Checker, ...] = ()  # writers, whose checks wait for that of another

    @property
    def digest(self) -> str:
        """Return the digest that a check of it covers, or nothing if it has no backing."""
        return self.backing.digest(self.statement) if self.backing else ""

    @property
    def version(self) -> str:
        """Name it as it stands, so that another backing gives it another name."""
        return f"{self.statement.id}:{self.digest[-8:]}"


class Ledger:
    """Holds the batches of one page, by the paths of their files."""

    def __init__(self, batches: Mapping[str, Batch]) -> None:
        self.batches = dict(sorted(batches.items(), key=lambda each: (each[1].turn, each[1].name)))
        self._backings: dict[str, list[Backing]] = {}
        self._checks: dict[str, list[tuple[Checks, Check]]] = {}
        for batch in self.batches.values():
            for backing in batch.backings:
                self._backings.setdefault(backing.statement, []).append(backing)
            for signed in (each for each in batch.checks if each.digest == each.expected_digest):
                for check in signed.checks:
                    self._checks.setdefault(check.of, []).append((signed, check))

    @property
    def next_turn(self) -> int:
        """Return the turn of a batch that comes after all of these."""
        return max((batch.turn for batch in self.batches.values()), default=0) + 1

    def backed(
        self, statements: Iterable[Statement], page: Summary, urls: Iterable[str], context: Context
    ) -> list[Backed]:
        """Return each statement with its latest backing that quotes only cited sources."""
        cited, found = set(urls), []
        for statement in statements:
            backings = reversed(self._backings.get(statement.id, ()))
            backing = next((b for b in backings if all(q.source in cited for q in b.quotes)), None)
            found.append(self._with_checks(Backed(statement, backing), page, context))
        return found

    def _with_checks(self, backed: Backed, page: Summary, context: Context) -> Backed:
        alone, joint = dict[str, Checker](), dict[str, Checker]()
        for signed, check in self._checks.get(backed.digest, ()):
            if _counts(signed, check, page, context):
                checker = Checker(signed.by, signed.date, signed.agent)
                (joint if check.jointly else alone)[context.people.key(signed.by)] = checker
        if len(joint) > 1:
            return backed._replace(checked_by=tuple((joint | alone).values()))
        return backed._replace(
            checked_by=tuple(alone.values()), half_checked_by=tuple(joint.values())
        )


def _counts(signed: Checks, check: Check, page: Summary, context: Context) -> bool:
    authors = page.signoffs.research.authors
    is_own = any(context.people.same(signed.by, name) for name in authors)
    return (
        signed.page in (page.id, *page.former_ids)
        and (check.jointly or check.of_amendment or not is_own)
        and (not context.signatures or context.signatures.accepts(signed.stamp))
    )
