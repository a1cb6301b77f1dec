"""Works out from a page's batches what backs each statement, and whose checks of it count."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import combinations, starmap
from typing import NamedTuple

from editor.claims.batch import Backing, Batch, Check, Checks, Recorded, checksum
from editor.claims.statement import Statement
from editor.claims.writers import names_in, stamps_behind
from editor.page.schema.freshness import Stamp
from editor.rules.context import Context
from editor.rules.summary import Summary


class Checker(NamedTuple):
    """Someone whose check of a statement counts."""

    name: str
    date: str
    agent: bool
    jointly: bool = False  # one of two writers who vouch for each other

    def __str__(self) -> str:
        return f"{self.name} (agent)" if self.agent else self.name


_Checkers = tuple[tuple[Checker, ...], tuple[Checker, ...]]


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
    """Holds the batches of one page, by the paths of their files.

    While an amendment is pending, `approved` holds the ids of the approved copy's statements.
    """

    def __init__(
        self, batches: Mapping[str, Batch], approved: Collection[str] | None = None
    ) -> None:
        self.approved = approved
        self.batches = dict(sorted(batches.items(), key=lambda each: (each[1].turn, each[1].name)))
        self._backings: dict[str, list[Backing]] = {}
        self._checks: dict[str, list[tuple[int, Checks, Check]]] = {}
        self._records: dict[str, list[tuple[int, Recorded]]] = {}
        self._withdrawn: dict[str, list[tuple[int, str]]] = {}
        self.signed: list[Checks] = []  # the sets of checks that are as their maker wrote them
        for batch in self.batches.values():
            for each in batch.withdrawn:
                self._withdrawn.setdefault(each.statement, []).append((batch.turn, each.by))
            for record in batch.sources:
                self._records.setdefault(record.url, []).append((batch.turn, record))
            for backing in batch.backings:
                self._backings.setdefault(backing.statement, []).append(backing)
            for signed in (each for each in batch.checks if each.digest == each.expected_digest):
                self.signed.append(signed)
                for check in signed.checks:
                    self._checks.setdefault(check.of, []).append((batch.turn, signed, check))
        for records in self._records.values():
            records.sort(key=lambda each: each[1].date)  # a branch may bring a later copy

    @property
    def next_turn(self) -> int:
        """Return the turn of a batch that comes after all of these."""
        return max((batch.turn for batch in self.batches.values()), default=0) + 1

    def backed(
        self, statements: Iterable[Statement], page: Summary, urls: Iterable[str], context: Context
    ) -> list[Backed]:
        """Return each statement with its latest backing that quotes only cited sources."""
        cited, found = set(urls), []
        writers = cache(partial(_Writers, context=context))  # most statements have the same
        for statement in statements:
            backed = Backed(statement, self.backing(statement.id, cited))
            if self._checks and page.signoffs.research.is_present:
                checks = [
                    (signed, check.jointly)
                    for turn, signed, check in self._checks.get(backed.digest, ())
                    if turn > self._lost_at(backed)
                    and turn > self._withdrawn_at(statement.id, signed.by, context)
                    and signed.page in (page.id, *page.former_ids)
                    and (not context.signatures or context.signatures.accepts(signed.stamp))
                ]
                stamps = stamps_behind(statement.id, page.signoffs, self.approved)
                backed = Backed(statement, backed.backing, *writers(tuple(stamps)).judge(checks))
            found.append(backed)
        return found

    def backing(self, statement: str, cited: Collection[str]) -> Backing | None:
        """Return the latest backing of a statement's id that quotes only cited sources."""
        backings = reversed(self._backings.get(statement, ()))
        return next((b for b in backings if _holds(b, cited)), None)

    def records(self, url: str) -> list[Recorded]:
        """List the records of a source, oldest first."""
        return [record for _, record in self._records.get(url, ())]

    def record(self, url: str) -> Recorded | None:
        """Return the latest record of a source, if it has any."""
        return self._records[url][-1][1] if url in self._records else None

    def has_check_by(self, name: str, statement: str, context: Context) -> bool:
        """Tell whether someone has a check of a statement, with any backing, to withdraw."""
        return any(
            check.statement == statement
            and context.people.alike(signed.by, name)
            and turn > self._withdrawn_at(statement, signed.by, context)
            for checks in self._checks.values()
            for turn, signed, check in checks
        )

    def _withdrawn_at(self, statement: str, name: str, context: Context) -> int:
        """Return the turn in which someone last withdrew their checks of a statement."""
        withdrawn = self._withdrawn.get(statement, ())
        return max((turn for turn, by in withdrawn if context.people.alike(by, name)), default=-1)

    def _lost_at(self, backed: Backed) -> int:
        """Return the turn of the latest record, if that lacks a quote. It undoes earlier checks."""
        turns = (
            turn
            for quote in (backed.backing.quotes if backed.backing else ())
            for turn, record in self._records.get(quote.source, [])[-1:]
            if checksum(quote.passage) in record.lost
        )
        return max(turns, default=-1)


def _holds(backing: Backing, cited: Collection[str]) -> bool:
    has_quotes = bool(backing.quotes) or backing.kind != "quoted"
    return has_quotes and all(quote.source in cited for quote in backing.quotes)


class _Writers:
    """The writers of a statement, by their names and by their keys."""

    def __init__(self, stamps: tuple[Stamp, ...], context: Context) -> None:
        self._people, self._signatures = context.people, context.signatures
        own = (each for each in stamps if each.name in each.authors)
        self._keys = set(filter(None, map(self._key_of, own)))
        names = names_in(stamps)
        self._judged: dict[object, _Checkers] = {}
        self._is_named = cache(lambda by: any(self._people.alike(by, each) for each in names))

    def judge(self, checks: Sequence[tuple[Checks, bool]]) -> _Checkers:
        """List the checkers who count, and those who wait for another writer's joint check."""
        # Most statements of a page have the same checks, which a digest and a signature name.
        key = tuple([(signed.digest, signed.signature, jointly) for signed, jointly in checks])
        if key not in self._judged:
            self._judged[key] = self._judge(checks)
        return self._judged[key]

    def _judge(self, checks: Iterable[tuple[Checks, bool]]) -> _Checkers:
        alone, halves = dict[str, Checker](), dict[str, Checks]()
        for signed, jointly in checks:
            person, is_named = self._people.key(signed.by), self._is_named(signed.by)
            if jointly and is_named:
                halves[person] = signed
            elif person and not (jointly or is_named or self._has_their_key(signed)):
                alone[person] = Checker(signed.by, signed.date, signed.agent)
        joint = tuple(Checker(each.by, each.date, each.agent, True) for each in halves.values())
        if any(starmap(self._are_two, combinations(halves.values(), 2))):
            return (*joint, *alone.values()), ()
        return tuple(alone.values()), joint

    def _has_their_key(self, signed: Checks) -> bool:
        return self._key_of(signed.stamp) in self._keys

    def _are_two(self, one: Checks, other: Checks) -> bool:
        key = self._key_of(one.stamp)
        return not (
            self._people.alike(one.by, other.by) or (key and key == self._key_of(other.stamp))
        )

    def _key_of(self, stamp: Stamp) -> str | None:
        return self._signatures.key_of(stamp) if self._signatures else None
