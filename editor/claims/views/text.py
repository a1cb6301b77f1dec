"""Formats claims for a terminal, with the doubtful ones first, each beside its passage."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from editor.claims.claim import Sighting, Verdict
from editor.claims.jobs.cite import CitedClaim
from editor.claims.report import (
    Cited,
    ClaimResult,
    PageClaims,
    Standing,
    is_in_body,
    is_near_miss,
    tally,
)
from editor.text import counted, listed, shorten, tidy
from editor.ui.lines import Line, Span, Style, commit_span, wrap

_WORDING: dict[Verdict | None, tuple[str, Style]] = {  # heading and colour
    Verdict.DIFFERS: ("Differs from a source", "red"),
    Verdict.NOT_FOUND: ("Not found in any source", "yellow"),
    Verdict.NO_SOURCE: ("Not in the copies at hand", "yellow"),
    Verdict.UNSURE: ("Unsure: see whether the passage means the same", "yellow"),
    Verdict.DERIVED: ("Derived", "cyan"),
    Verdict.FOUND: ("Found", "green"),
    None: ("Sentences without a value, and their closest passages", ""),
}
_STANDING_STYLES: dict[Standing, Style] = {
    Standing.CONFIRMED: "dim",
    Standing.UNCONFIRMED: "yellow",
    Standing.NOT_IN_COPY: "red",
    Standing.WITHOUT_VALUE: "red",
}
_MARGIN = " " * 7
_BAR = f"{_MARGIN}│ "  # on every line of a source's words, so that none passes for ours
_MOST_PAGES_IN_FULL = 3
COUNTED_AS = {
    Verdict.DIFFERS: "differing",
    Verdict.NOT_FOUND: "not found",
    Verdict.NO_SOURCE: "not in the copies at hand",
    Verdict.UNSURE: "unsure",
    Verdict.DERIVED: "derived",
    Verdict.FOUND: "found",
}
STANDINGS = {
    Standing.CONFIRMED: "Cited, and in your copy:",
    Standing.UNCONFIRMED: "Cited, but unconfirmed, as you have no copy:",
    Standing.NOT_IN_COPY: "Cited, but these words are NOT in your copy:",
    Standing.WITHOUT_VALUE: "Cited, but these words do not hold the value:",
}


def claims_text(pages: Sequence[PageClaims], width: int, *, everything: bool) -> Iterator[Line]:
    """Yield the result of `claims`. Pages of which nothing can be said share one line."""
    bare = []
    for page in pages:
        if page.has_copies or everything or any(map(_is_cited, page.entries)):
            yield Span(f"── {page.id} ".ljust(width, "─"), "bold")
            yield from wrap(count_line([page]), width)
            yield from (*details(page, width, everything=everything), "")
        else:
            bare.append(page)
    if len(pages) - len(bare) > 1:
        yield from wrap([Span("In all, ", "bold"), *count_line(pages)], width)
    if bare:
        yield from no_copies([page.id for page in bare], width)
    if len(bare) < len(pages) and not everything:
        yield Span("--all shows what was found too, and passages for the other sentences.", "dim")
    if not pages:
        yield "There is no page to hold against its sources."


def cited_text(result: CitedClaim, width: int) -> Iterator[Line]:
    """Yield what was cited, as a reviewer will see it."""
    done = f"{counted(len(result.statements), 'statement')} of {result.page}"
    yield [Span("Backed ", "green"), done, commit_span(result.commit)]
    yield from _entries(result.entries, width)


def overview(pages: Sequence[PageClaims], width: int, *, named: bool = False) -> Iterator[Line]:
    """Yield a count and what deserves a look. Of many pages, only what differs is spelled out."""
    yield from wrap(count_line(pages), width)
    yield from doubts(pages, width, named=named)


def doubts(pages: Sequence[PageClaims], width: int, *, named: bool) -> Iterator[Line]:
    """Yield what deserves a look: in full for a page alone, and summed up if pages are `named`."""
    yield from _summary(pages, width) if named else details(pages[0], width)


def _summary(pages: Sequence[PageClaims], width: int) -> Iterator[Line]:
    """Yield the values that differ on the first few pages, and which pages have other doubts."""
    differing = [page for page in pages if page.having(Verdict.DIFFERS)]
    for page in differing[:_MOST_PAGES_IN_FULL]:
        yield from ("", Span(f"Differs from a source, on {page.id}", "bold"))
        yield from _entries(page.having(Verdict.DIFFERS), width)
    troubled = {
        f"{COUNTED_AS[verdict].capitalize()} on": [p.id for p in pages if p.having(verdict)]
        for verdict in Verdict
        if verdict is not Verdict.FOUND
    } | {
        "A cited passage is not in your copy on": [
            p.id for p in pages if any(map(_is_exposed, p.entries))
        ]
    }
    for index, (label, ids) in enumerate(pair for pair in troubled.items() if pair[1]):
        yield from () if index else [""]
        yield from wrap([Span(label, "yellow"), f" {listed(ids, 20)}"], width, "", "  ")


def count_line(pages: Sequence[PageClaims]) -> list[str | Span]:
    """Return one line that counts the values by verdict."""
    every = tally(pages)
    counts = {verdict: every[verdict] for verdict in _WORDING if verdict and every[verdict]}
    noun = "changed value" if any(page.only_changed for page in pages) else "value"
    if not counts:
        return [f"No {noun} to hold against the sources."]
    line: list[str | Span] = [f"{counted(sum(counts.values()), noun)} held against the sources: "]
    for verdict, count in counts.items():
        words, style = COUNTED_AS[verdict], _WORDING[verdict][1]
        line += [Span(f"{count:,} {words}", style), ", "]
    return [*line[:-1], "."]


def details(page: PageClaims, width: int, *, everything: bool = False) -> Iterator[Line]:
    """Yield a page's claims under their verdicts, and then the sources that were of no help."""
    yield from wrap(Span(page.caveat, "yellow"), width) if page.caveat else ()
    for verdict, (heading, _) in _WORDING.items():
        entries = page.having(verdict)
        if verdict in (Verdict.FOUND, None) and not everything:
            entries = list(filter(_still_deserves_a_look, entries))
            heading = "Found, but worth a look" if verdict else "Sentences with a citation"
        if entries:
            yield from ("", Span(heading, "bold"))
            yield from _entries(entries, width, in_full=everything)
    if page.idle:
        yield from ("", Span("Sources that neither name the benchmark nor back a claim", "bold"))
        yield from (Span(f"  {url}", "cyan") for url in page.idle)
    if page.without_copy:
        yield from ("", Span("Sources without a copy that can be read", "bold"))
        for url, why in page.without_copy.items():
            yield Span(f"  {url}", "cyan")
            yield from wrap(Span(why, "dim"), width, "    ") if why else ()
        yield from wrap(Span(_how_to_get(page.id), "dim"), width, "  ")


def no_copies(ids: Sequence[str], width: int) -> Iterator[Line]:
    """Yield that these pages were not held against their sources, and how to change that."""
    how = _how_to_get(ids[0] if len(ids) == 1 else "PAGE")
    yield from wrap(Span(f"No source of {listed(ids)} has a copy to check against.", "dim"), width)
    yield from wrap(Span(how, "dim"), width)


def _how_to_get(page_id: str) -> str:
    return f"Get copies: benchwiki sources fetch {page_id} (or: sources add URL FILE)"


def _is_cited(entry: ClaimResult) -> bool:
    return bool(entry.cited or entry.derivation)


def _is_exposed(entry: ClaimResult) -> bool:
    return bool(entry.cited and entry.cited.is_exposed)


def _still_deserves_a_look(entry: ClaimResult) -> bool:
    return bool(entry.other_side or entry.derivation or (entry.cited and entry.cited.is_picked))


def _entries(entries: Iterable[ClaimResult], width: int, *, in_full: bool = True) -> Iterator[Line]:
    """Yield each sentence once, with its values marked, and below it what bears on each."""
    for (path, text), run in groupby(entries, lambda entry: (entry.claim.path, entry.claim.text)):
        same = list(run)
        label = [] if is_in_body(same[0].claim) else [Span(f"{path}: ", "cyan")]
        marks = [(e.claim.start, e.claim.start + len(e.claim.value)) for e in same]
        words = _excerpt(text, marks, _WORDING[same[0].verdict][1], 2 * width - 30)
        yield from wrap([*label, *words], width, Span(f"{same[0].line:>5}  ", "dim"))
        shown: set[str] = set()
        for entry in same:
            yield from _grounds(entry, width, shown, in_full)


def _grounds(entry: ClaimResult, width: int, shown: set[str], in_full: bool) -> Iterator[Line]:
    """Yield what a verdict rests on, but no passage that is `shown` for this sentence already."""
    value, cited = entry.claim.value, entry.cited
    if entry.derivation:
        yield from _derivation(entry, width)
        shown.update(part.sighting.passage.text for part in entry.parts if part.sighting)
    if cited and (cited.is_picked or cited.standing is not Standing.CONFIRMED):
        yield from _citation(cited, value, width)
        shown.add(cited.passage)
    sides = _sides(entry, in_full)
    for sighting in sides:
        if entry.verdict in (Verdict.NOT_FOUND, Verdict.NO_SOURCE):
            if shown and not is_near_miss(entry.claim, sighting):
                continue
            stated = f", with {shorten(sighting.value)}" if sighting.value else ""
            yield from wrap(f"Closest to {shorten(value)}{stated}:", width, _MARGIN)
        elif sighting.value and not sighting.agrees:
            theirs = Span(shorten(sighting.value), "bold")
            yield from wrap([f"The page says {value}, the source ", theirs, ":"], width, _MARGIN)
        elif sighting.passage.text in shown:
            continue
        elif entry.verdict and sides[1:]:
            yield [_MARGIN, f"This passage has {value}:"]
        shown.add(sighting.passage.text)
        yield from _passage(sighting, width)


def _sides(entry: ClaimResult, in_full: bool) -> list[Sighting]:
    """Choose the passages to show. Short of a contradiction, another value must be a near miss."""
    if entry.verdict is None:
        return list(entry.sightings)
    sides = [*entry.sightings[:1], *filter(None, [entry.other_side])]
    if entry.verdict in (Verdict.UNSURE, Verdict.NO_SOURCE) and not in_full:
        telling = [side for side in sides if side.agrees or is_near_miss(entry.claim, side)]
        return telling or (sides if entry.verdict is Verdict.UNSURE else [])
    return sides


def _derivation(entry: ClaimResult, width: int) -> Iterator[Line]:
    value, arithmetic = entry.claim.value, entry.derivation
    wrong = Span(f"Cited as {arithmetic}, which does NOT give {value}", "red")
    yield from wrap(f"{value} = {arithmetic}" if entry.parts else wrong, width, _MARGIN)
    for part, sighting in entry.parts:
        if sighting:
            yield from (Span(f"{_MARGIN}{part} stands here:", "dim"), *_passage(sighting, width))
        else:
            yield Span(f"{_MARGIN}{part} is not found", "red")


def _citation(cited: Cited, value: str, width: int) -> Iterator[Line]:
    yield [_MARGIN, Span(STANDINGS[cited.standing], _STANDING_STYLES[cited.standing])]
    yield from quotation(cited.passage, value, cited.source, width)


def _passage(sighting: Sighting, width: int) -> Iterator[Line]:
    passage = sighting.passage
    where = sighting.source + (f" (page {passage.page})" if passage.page else "")
    yield from quotation(passage.text, sighting.value, where, width)


def quotation(text: str, value: str, where: str, width: int) -> Iterator[Line]:
    """Yield a source's words around a value, set off from ours, and below them where they are."""
    text = tidy(text)
    start = text.find(value) if value else -1
    marks = [(start, start + len(value))] if start >= 0 else []
    yield from wrap(_excerpt(text, marks, "bold", 2 * width - 30), width, _BAR, _BAR)
    yield Span(f"{_MARGIN}{where}", "dim")


def _excerpt(
    text: str, marks: Sequence[tuple[int, int]], style: Style, room: int
) -> list[str | Span]:
    """Cut a long text down to the words around its marked stretches, and set those off."""
    marks = sorted(mark for mark in marks if mark[0] < mark[1])
    first, last = (marks[0][0], marks[-1][1]) if marks else (0, 0)
    spare = max(room - (last - first), 40)
    start = max(0, min(first - spare // 2, len(text) - room))
    end = min(len(text), max(last + spare // 2, start + room))
    start = (text.find(" ", start, first) + 1 or start) if start else 0
    end = max(text.rfind(" ", last, end), last) or end if end < len(text) else end
    spans: list[str | Span] = ["…"] if start else []
    for low, high in marks:
        if low >= start:
            # Brackets tell the page's values apart where there is no colour.
            is_bare = style == "bold" or (low, high) == (0, len(text))
            spans += [
                text[start:low],
                Span(text[low:high] if is_bare else f"[{text[low:high]}]", style),
            ]
            start = high
    return [*spans, text[start:end] + ("…" if end < len(text) else "")]
