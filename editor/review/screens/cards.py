"""Lays out a page's statements: a mark on each, and a card that has its passages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from time import monotonic
from typing import NamedTuple

from editor.claims.batch import Backing, Quote
from editor.claims.jobs.progress import Progress
from editor.claims.jobs.statements import ShownQuote, ShownStatement
from editor.claims.marks import Piece, marked
from editor.claims.quoting import QuoteContext, QuoteStanding, link_to
from editor.claims.statement import Statement
from editor.errors import BenchwikiError
from editor.page.reader import Page
from editor.review.jobs.checks import offers
from editor.review.jobs.show import Shown
from editor.review.jobs.walk import walk
from editor.sources.jobs.library import Library, cited_urls
from editor.threads.thread import Thread
from editor.ui.article.facts import label_of
from editor.ui.article.links import is_outside
from editor.ui.article.marks import Mark
from editor.wiki.wiki import Wiki

STANDINGS = ("checked", "agreed", "objected", "doubtful", "quoted", "derived", "own", "unbacked")


def place_of(path: str | None) -> str:
    """Name a field or a section for people. Without a path, it is the whole page."""
    name, _, title = (path or "the whole page").partition("[")
    return (title[:-1] or "its opening") if name == "body" else path or name


def statement_mark(statement: Statement, standing: str) -> Mark:
    """Mark a statement's words, or the label of a field whose value is shown in other words."""
    words = (" ".join(statement.parts) or statement.text).replace("~~", "")  # as it is shown
    name, classes = f"at-statement-{statement.id}", f"statement is-{standing}"
    return Mark(name, classes, statement.path, words, title=standing, is_statement=True)


class Excerpt(NamedTuple):
    """A quote between the words around it in the reader's copy."""

    shown: ShownQuote
    words: Sequence[Piece]
    context: QuoteContext

    @property
    def name(self) -> str:
        """Return the source's address without its scheme, and without its middle if it is long."""
        address = self.shown.quote.source.partition("://")[2]
        return address if len(address) <= 60 else f"{address[:25]}…{address[-34:]}"

    @property
    def link(self) -> str:
        """Return the address that opens the source at the quote, if it is one of the web."""
        return link_to(self.shown.quote) if is_outside(self.shown.quote.source) else ""

    @property
    def where(self) -> str:
        """Say where in the source it stands."""
        quote = self.shown.quote
        return ", ".join(
            [
                *(self.context.under or quote.under)[-2:],
                *([f"page {quote.page}"] if quote.page else []),
            ]
        )


class Proposal(NamedTuple):
    """A backing that a reviewer may take, with the statement as marked against it."""

    key: str
    backing: Backing
    words: Sequence[Piece]
    excerpt: Excerpt | None = None

    @property
    def value(self) -> str:
        """Return what a form sends to take it."""
        return self.backing.model_dump_json(exclude_defaults=True)


class Card(NamedTuple):
    """What is shown of one statement."""

    shown: ShownStatement
    words: Sequence[Piece]
    excerpts: Sequence[Excerpt]
    proposals: Sequence[Proposal]
    rivals: Sequence[Excerpt]  # of a doubtful statement that has a backing
    step: int  # its place in the walk from 1, or 0
    is_agreed: bool
    taken: Backing | None
    threads: Sequence[Thread]
    is_objected_by_reader: bool
    barred: str  # why the reader cannot agree with it

    @property
    def id(self) -> str:
        return self.shown.id

    @property
    def statement(self) -> Statement:
        return self.shown.backed.statement

    @property
    def place(self) -> str:
        """Name its section or its field as the page does."""
        path = self.statement.path
        if self.statement.is_in_body:
            return place_of(path)
        return " · ".join(map(label_of, dict.fromkeys((path.partition(".")[0], path))))

    @property
    def chosen(self) -> Proposal | None:
        """Return the proposal that was taken, or else the best passage. `own` is never assumed."""
        taken = (each for each in self.proposals if each.backing == self.taken)
        return next(chain(taken, self.proposals[:-1]), None)

    @property
    def kind(self) -> str:
        """Return the kind of its backing."""
        return backing.kind if (backing := self.shown.backed.backing) else "unbacked"

    @property
    def standing_before(self) -> str:
        """Return its standing apart from agreements and objections."""
        if self.shown.backed.checked_by:
            return "checked"
        return "doubtful" if self.shown.is_doubtful else self.kind

    @property
    def standing(self) -> str:
        """Return the one of `STANDINGS` that the page shows."""
        return "agreed" if self.is_agreed else "objected" if self.threads else self.standing_before


class Cards:
    """The cards of one page as one person sees them. A page with errors has none."""

    def __init__(self, wiki: Wiki, shown: Shown, page: Page) -> None:
        self.drawn = monotonic()  # an agreement that was saved before this is in the cards
        self._shown, self.cited = shown, cited_urls(page)
        copies = zip(self.cited, map(Library(wiki).copy, self.cited), strict=True)
        self.without_copy = {
            url: copy.why if copy else "" for url, copy in copies if not (copy and copy.hash)
        }
        self.read_in_part: dict[str, str] = {}
        self.all: dict[str, Card] = {}
        self.error: BenchwikiError | None = None
        try:
            self._walk = walk(wiki, shown.id, shown.name, jointly=bool(shown.partners))
        except BenchwikiError as error:
            self.error = error
            return
        self.read_in_part = {
            u: why for u, why in self._walk.gaps.items() if u not in self.without_copy
        }
        self._taken = Progress(wiki.working(), shown.id, shown.name).read()
        self._numbers = {name: number for number, name in enumerate(self._walk.steps, 1)}
        self.all = {each.id: self._card(each) for each in self._walk.statements}

    @cached_property
    def steps(self) -> list[Card]:
        """List the cards that lack a check, in the order of the walk."""
        return sorted((card for card in self.all.values() if card.step), key=lambda card: card.step)

    @cached_property
    def waiting(self) -> list[Card]:
        """List the steps that have neither an agreement nor an objection."""
        return [card for card in self.steps if not (card.is_agreed or card.threads)]

    @cached_property
    def counts(self) -> Counter[str]:
        """Count the statements of each standing."""
        return Counter(dict.fromkeys(STANDINGS, 0) | Counter(c.standing for c in self.all.values()))

    def after(self, card: Card) -> str:
        """Return the id of the step after this one, or `end`."""
        return self.steps[card.step].id if 0 < card.step < len(self.steps) else "end"

    def repeats_passage(self, card: Card) -> bool:
        """Tell whether the step before this one had the same passages."""
        earlier = self._walk.passages(self.steps[card.step - 2].shown) if card.step > 1 else ()
        return bool(earlier) and earlier == self._walk.passages(card.shown)

    def stating(self, path: str, value: str) -> Card | None:
        """Find the statement that has this value, or else the first at its path."""
        there = [card for card in self.all.values() if card.statement.path == path]
        return next((c for c in there if value in c.statement.text), next(iter(there), None))

    def marks(self) -> Iterator[Mark]:
        """Yield a mark for each statement, in reading order."""
        return (statement_mark(card.statement, card.standing) for card in self.all.values())

    def _card(self, shown: ShownStatement) -> Card:
        backed, found = shown.backed, self._walk
        text, is_agreed = backed.statement.text, shown.id in found.agreed
        grounds = [each.quote.passage for each in shown.quotes]
        grounds += [backed.backing.derived] if backed.backing else []
        taken = self._taken.get(backed.version) if is_agreed else None
        return Card(
            shown,
            marked(text, " ".join(grounds)).statement,
            [self._excerpt(text, each) for each in shown.quotes],
            [] if backed.backing and not taken else list(self._proposals(shown, taken)),
            [self._proposed(text, each) for each in found.rivals(shown) if backed.backing],
            self._numbers.get(shown.id, 0),
            is_agreed,
            taken,
            found.objected.get(shown.id, ()),
            shown.id in found.objected_by_me,
            self._barred(shown),
        )

    def _proposals(self, shown: ShownStatement, taken: Backing | None) -> Iterator[Proposal]:
        text, (own, *quoting) = shown.backed.statement.text, offers(shown)
        # What was taken stays in sight, even if a new copy no longer proposes it.
        quoting += [taken] if taken and taken.quotes and taken not in quoting else []
        for number, backing in enumerate(quoting, 1):
            excerpt = self._proposed(text, backing.quotes[0])
            words = marked(text, backing.quotes[0].passage).statement
            yield Proposal(str(number), backing, words, excerpt)
        yield Proposal("0", own, marked(text, "").statement)

    def _proposed(self, text: str, quote: Quote) -> Excerpt:
        return self._excerpt(text, ShownQuote(quote, QuoteStanding.CONFIRMED, quote.by_hand))

    def _excerpt(self, text: str, shown: ShownQuote) -> Excerpt:
        words = marked(text, shown.quote.passage).passage
        return Excerpt(shown, words, self._walk.context(shown.quote))

    def _barred(self, shown: ShownStatement) -> str:
        if not self._shown.assessment.summary.signed_words:
            return "Nobody has signed the present words, so they cannot be checked yet."
        if shown.id in self._walk.own and not self._shown.partners:
            return "You are among its writers, so someone else has to check it."
        if any(each.standing is QuoteStanding.NOT_IN_COPY for each in shown.quotes):
            return "Your copy of the source lacks this passage. Fetch it again, or object."
        return shown.fault and f"It has to be backed again: {shown.fault}."
