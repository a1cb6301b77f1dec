"""Sums up the verdicts on a page's values for a terminal, and spells out those that differ."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from editor.claims.claim import Verdict
from editor.claims.report import CitationStanding, ClaimResult, PageClaims, is_in_body, tally
from editor.text import counted, listed, shorten, stretch_around, tidy
from editor.ui.lines import Line, Span, Style, wrap

MARGIN = " " * 7
BAR = f"{MARGIN}│ "  # on every line of a source's words, so that none passes for ours
BY_HAND = Span("the copy was added by hand", "yellow")
_MOST_PAGES_IN_FULL = 3
_STYLES: dict[Verdict, Style] = {Verdict.DIFFERS: "red", Verdict.NOT_FOUND: "yellow"}
_COUNTED_AS = {
    Verdict.DIFFERS: "differing",
    Verdict.NOT_FOUND: "not found",
    Verdict.NO_SOURCE: "not in the copies at hand",
    Verdict.UNSURE: "unsure",
    Verdict.DERIVED: "derived",
    Verdict.FOUND: "found",
}


def overview(pages: Sequence[PageClaims], width: int, *, named: bool = False) -> Iterator[Line]:
    """Yield a count and what deserves a look. Of many pages, only what differs is spelled out."""
    yield from wrap(_count_line(pages), width)
    yield from _summary(pages, width) if named else _details(pages[0], width)


def _summary(pages: Sequence[PageClaims], width: int) -> Iterator[Line]:
    """Yield the values that differ on the first few pages, and which pages have other doubts."""
    differing = [page for page in pages if page.having(Verdict.DIFFERS)]
    for page in differing[:_MOST_PAGES_IN_FULL]:
        yield from ("", Span(f"Differs from a source, on {page.id}", "bold"))
        for entry in page.having(Verdict.DIFFERS):
            yield from (*_claim(entry, width), *contradiction(entry, width))
    troubled = {
        "Differing on": [page.id for page in differing],
        "Not found on": [page.id for page in pages if page.having(Verdict.NOT_FOUND)],
        "A quote is not in your copy on": [page.id for page in pages if _exposed(page)],
        "A copy was added by hand for": [page.id for page in pages if page.by_hand],
    }
    for index, (label, ids) in enumerate(pair for pair in troubled.items() if pair[1]):
        yield from () if index else [""]
        yield from wrap([Span(label, "yellow"), f" {listed(ids, 20)}"], width, "", "  ")


def _count_line(pages: Sequence[PageClaims]) -> list[str | Span]:
    """Return one line that counts the values by verdict."""
    counts = {verdict: count for verdict, count in tally(pages).items() if count}
    noun = "changed value" if any(page.only_changed for page in pages) else "value"
    if not counts:
        return [f"No {noun} to hold against the sources."]
    line: list[str | Span] = [f"{counted(sum(counts.values()), noun)} held against the sources: "]
    for verdict, count in counts.items():
        line += [Span(f"{count:,} {_COUNTED_AS[verdict]}", _STYLES.get(verdict, "")), ", "]
    return [*line[:-1], "."]


def _details(page: PageClaims, width: int) -> Iterator[Line]:
    """Yield the values that a source speaks against or lacks, and then the state of the copies."""
    groups = {
        "Differs from a source": page.having(Verdict.DIFFERS),
        "Its quote is NOT in your copy": _exposed(page),
        "Not found in any source": [
            each for each in page.having(Verdict.NOT_FOUND) if not _is_quoted(each)
        ],
    }
    for heading, entries in groups.items():
        yield from ("", Span(heading, "bold")) if entries else ()
        for entry in entries:
            yield from (*_claim(entry, width), *contradiction(entry, width))
    yield from source_notes(page, width)


def contradiction(entry: ClaimResult, width: int) -> Iterator[Line]:
    """Yield the passage that has another value, if the verdict is that they differ."""
    against = (each for each in entry.sightings if each.value and not each.agrees)
    if entry.verdict is not Verdict.DIFFERS or (sighting := next(against, None)) is None:
        return
    theirs, passage = Span(shorten(sighting.value), "red"), sighting.passage
    yield from wrap([f"The page says {entry.claim.value}, the source ", theirs, ":"], width, MARGIN)
    where = sighting.source + (f" (page {passage.page})" if passage.page else "")
    where += f"; {BY_HAND.text}" if sighting.source in entry.by_hand else ""
    yield from quotation(passage.text, sighting.value, where, width)


def source_notes(page: PageClaims, width: int) -> Iterator[Line]:
    """Yield the sources whose copies are missing, of no help, or added by hand."""
    yield from ("", *wrap(Span(page.caveat, "yellow"), width)) if page.caveat else ()
    groups: dict[str, Collection[str]] = {
        "Sources whose copy was added by hand": page.by_hand,
        "Sources that neither name the benchmark nor back a claim": page.idle,
        "Sources that could be read only in part": page.read_in_part,
        "Sources without a copy that can be read": page.without_copy,
    }
    for heading, urls in groups.items():
        yield from ("", Span(heading, "bold")) if urls else ()
        for url in urls:
            yield Span(f"  {url}", "cyan")
            if isinstance(urls, Mapping) and (why := urls[url]):
                yield from wrap(Span(why, "dim"), width, "    ")
    if page.without_copy:
        yield from wrap(Span(_how_to_get(page.id), "dim"), width, "  ")


def no_copies(ids: Sequence[str]) -> Iterator[str]:
    """Yield that these pages were not held against their sources, and how to change that."""
    yield f"No source of {listed(ids)} has a copy to check against."
    yield _how_to_get(ids[0] if len(ids) == 1 else "PAGE")


def _how_to_get(page_id: str) -> str:
    return f"Get copies: benchwiki sources fetch {page_id} (or: sources add URL FILE)"


def _exposed(page: PageClaims) -> list[ClaimResult]:
    return [each for each in page.entries if each.cited and each.cited.is_exposed]


def _is_quoted(entry: ClaimResult) -> bool:
    return bool(entry.cited and entry.cited.standing is CitationStanding.CONFIRMED)


def _claim(entry: ClaimResult, width: int) -> Iterator[Line]:
    claim = entry.claim
    label = [] if is_in_body(claim) else [Span(f"{claim.path}: ", "cyan")]
    # Brackets tell a sentence's values apart where there is no colour.
    mark = Span(claim.value if claim.value in ("", claim.text) else f"[{claim.value}]", "yellow")
    words = _excerpt(claim.text, claim.start, claim.value, mark, width)
    yield from wrap([*label, *words], width, Span(f"{entry.line:>5}  ", "dim"))


def quotation(text: str, value: str, where: str, width: int) -> Iterator[Line]:
    """Yield a source's words around a value, set off from ours, and below them where they are."""
    value = value if value in (text := tidy(text)) else ""
    words = _excerpt(text, text.find(value), value, Span(value, "bold"), width)
    yield from wrap(words, width, BAR, BAR)
    yield Span(f"{MARGIN}{where}", "dim")


def _excerpt(text: str, start: int, value: str, mark: Span, width: int) -> list[str | Span]:
    """Cut a text down to two lines around a value, and put `mark` in the value's place."""
    end = start + len(value)
    low, high = stretch_around(text, start, end, 2 * width - 30)
    return ["…" * (low > 0), text[low:start], mark, text[end:high], "…" * (high < len(text))]
