"""Builds backings from what a researcher gives, and refuses what the sources do not bear out."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from editor.claims.agreement import Fit
from editor.claims.arithmetic import read_derivation
from editor.claims.backing import states
from editor.claims.batch import Backing, Quote
from editor.claims.entries import invalid
from editor.claims.jobs.statements import PageStatements
from editor.claims.quoting import LONGEST_QUOTE, QuoteStanding, SourceText, short_ones
from editor.claims.ranking import Index
from editor.claims.statement import Statement
from editor.claims.values import values_in
from editor.errors import Code, Refused
from editor.sources.document import CUT
from editor.sources.jobs.library import cited_urls, without_fragment
from editor.text import did_you_mean, listed, quoted, shorten
from editor.wiki.arguments import one_line_of_text

_OFFERED = 3
_MOST_QUOTES = 12  # of one statement


class BackingBuilder:
    """Builds the backings of one page's statements from this clone's copies."""

    def __init__(self, statements: PageStatements) -> None:
        self.statements, self._urls = statements, cited_urls(statements.page)

    @property
    def sources(self) -> list[SourceText]:
        """Return the page's sources that have a copy."""
        return [each for url in self._urls if (each := self.statements.source(url))]

    def quote(self, statement: Statement, url: str, words: str) -> Quote:
        """Return the whole passage around some words of a source, or refuse them."""
        one_line_of_text(words, "the passage", "Copy the source's words.")
        source = self._source(without_fragment(url))
        if (found := source.quote(words, _about(statement))) is None:
            message = f"{quoted(words)} is not in the copy of {source.url}"
            if source.document.truncated:
                message = f"{quoted(words)} is not in what was read of {source.url}: {CUT}"
                fix = "Save the part that has it, for: benchwiki sources add URL FILE"
                raise Refused(message, fix, code=Code.NOT_READY)
            raise Refused(message, self._instead(source, words))
        if len(found.passage) > LONGEST_QUOTE:
            message = (
                f"the passage is too long: {len(found.passage):,} characters as whole sentences, "
                f"and a quote has at most {LONGEST_QUOTE}"
            )
            fix = (
                "Quote only the sentence or the cell that states it. A statement may have several."
            )
            raise Refused(message, fix)
        return found

    def search(self, statement: Statement, words: str) -> list[Quote]:
        """List the passages that have these words in any source, or else the nearest ones."""
        if not words.strip():
            return []
        if holding := [each for each in self.sources if each.quote(words)]:
            return [self.quote(statement, each.url, words) for each in holding[:_OFFERED]]
        near = list(short_ones((q for each in self.sources for q in each.nearest(words)), words))
        if not near:
            raise Refused(
                f"no copy of a source has {quoted(words)}, or anything like it{self._unread}"
            )
        return [near[at] for at in Index(q.passage for q in near).best(words, _OFFERED)] or near[:1]

    def backing(
        self,
        statement: Statement,
        quotes: Sequence[Quote] = (),
        derived: str | None = None,
        others: Sequence[Quote] = (),
    ) -> Backing:
        """Back a statement by quotes, a sum, or else as `own`. `others` are about to be stored."""
        quotes = tuple(dict.fromkeys(quotes))
        if len(quotes) > _MOST_QUOTES:
            message = f"a statement has at most {_MOST_QUOTES} quotes"
            raise Refused(message, "Keep those that state it, or divide the statement.")
        own = Backing(statement=statement.id, text=statement.text, kind="own")
        if derived is None:
            return own.model_copy(update={"kind": "quoted", "quotes": quotes}) if quotes else own
        text = one_line_of_text(derived, "the sum", "Give the arithmetic.")
        for part in _parts(statement, text):
            if not any(states(each.passage, part, Fit.EXACT) for each in quotes):
                quotes = (*quotes, self._stating(part, statement, others))
        return own.model_copy(update={"kind": "derived", "quotes": quotes, "derived": text})

    @property
    def _unread(self) -> str:
        gaps = [f"{url} ({why})" for url, why in self.statements.gaps.items()]
        return f"; not read in full: {listed(gaps)}" if gaps else ""

    def _source(self, url: str) -> SourceText:
        page_id = self.statements.summary.id
        if url not in self._urls:
            fix = did_you_mean(url, self._urls, "Add it under sources first.")
            raise Refused(f"{page_id} does not cite {quoted(url)}", fix)
        if (source := self.statements.source(url)) is None:
            message = f"there is no copy of {url} to find the passage in"
            message += f": {why}" if (why := self.statements.gap(url)) else ""
            fix = f"Get one: benchwiki sources fetch {page_id} (or: sources add URL FILE)"
            raise Refused(message, fix, code=Code.NOT_READY)
        return source

    def _instead(self, source: SourceText, words: str) -> str:
        if other := next((each for each in self.sources if each.quote(words)), None):
            return f"It is in {other.url}. Give that URL."
        if near := [f"  {shorten(each.passage, 400)}" for each in source.nearest(words)]:
            return "\n".join(["Copy the source's own words. These are nearest:", *near])
        return f"Copy whole words from: benchwiki sources show {source.url}"

    def _stating(self, part: str, statement: Statement, others: Sequence[Quote]) -> Quote:
        """Return a passage with this number: one that is quoted already, or else any."""
        for quotes in (others, self._stored(), self._in_copies(part)):
            if found := [each for each in quotes if states(each.passage, part, Fit.EXACT)]:
                best = Index(each.passage for each in found).best(_about(statement), 1)
                return found[best[0] if best else 0]
        fix = "Each number of a sum needs a passage. Correct it, or fetch the source that has it."
        raise Refused(f"no copy of a source states {part}{self._unread}", fix)

    def _stored(self) -> Iterator[Quote]:
        for backed in self.statements.backed.values():
            shown = self.statements.quotes(backed)
            yield from (e.quote for e in shown if e.standing is not QuoteStanding.NOT_IN_COPY)

    def _in_copies(self, part: str) -> Iterator[Quote]:
        for source in self.sources:
            stating = (p for p in source.document.passages if states(p.text, part, Fit.EXACT))
            yield from short_ones((Quote.of(source.url, p, source.by_hand) for p in stating), part)


def _parts(statement: Statement, text: str) -> Sequence[str]:
    """Return the numbers of a sum, or refuse it unless it gives a number of the statement."""
    derivation = read_derivation(text)
    numbers = [each.written for each in values_in(statement.text) if each.number is not None]
    if not numbers:
        raise invalid("only a number can be derived", "Give --url URL and --passage WORDS.")
    if not any(map(derivation.gives, numbers)):
        result = Decimal(derivation.result.numerator) / derivation.result.denominator
        message = f"{quoted(text)} gives {result:,.10g}, and the page says {listed(numbers)}"
        raise Refused(message, "Correct the arithmetic, or the page.")
    return derivation.parts


def _about(statement: Statement) -> str:
    return " ".join([*statement.label, statement.text])
