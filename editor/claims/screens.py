"""A page's claims as cards, each with the passages that its verdict rests on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self
from urllib.parse import quote

from editor.claims.claim import Claim, Sighting, Verdict
from editor.claims.report import ClaimResult, PageClaims, tally
from editor.claims.views.text import COUNTED_AS, STANDINGS
from editor.page.quotes import as_typed, places_of
from editor.text import tidy
from editor.ui.article.marks import Mark

_REACH = 220  # characters of a long passage that are shown on each side of its value
_HEADINGS = {
    Verdict.DIFFERS: "Differs from a source",
    Verdict.NOT_FOUND: "Not found in any source",
    Verdict.UNSURE: "Unsure: does it mean the same?",
    Verdict.NO_SOURCE: "Not in the copies at hand",
    Verdict.DERIVED: "Derived",
    Verdict.FOUND: "Found",
    None: "A cited sentence",
}


def place_of(path: str | None) -> str:
    """Name a field or a section for people. Without a path, it is the whole page."""
    name, _, title = (path or "the whole page").partition("[")
    return (title[:-1] or "its opening") if name == "body" else path or name


def claim_mark(anchor: str, classes: str, claim: Claim) -> Mark:
    """Mark a claim's value on the rendered page, or its sentence if it has none."""
    end = claim.start + len(claim.value) if claim.value else None
    return Mark(anchor, classes, claim.path, claim.text, claim.start, end)


class Excerpt(NamedTuple):
    """A value between the words around it."""

    before: str
    value: str = ""
    after: str = ""

    @classmethod
    def at(cls, text: str, start: int, end: int) -> Self:
        """Cut a text down to the words around one stretch."""
        before, after = text[:start], text[end:]
        if len(before) > _REACH:
            before = "…" + before[-_REACH:].split(" ", 1)[-1]
        if len(after) > _REACH:
            after = after[:_REACH].rsplit(" ", 1)[0] + "…"
        return cls(before, text[start:end], after)

    @classmethod
    def around(cls, text: str, value: str) -> Self:
        """Find a value in a passage, preferring a place where it is a whole word."""
        text = tidy(text)
        whole = places_of(value, as_typed(text))
        if whole or (value and value in text):
            start = whole[0].start if whole else text.index(value)
            return cls.at(text, start, start + len(value))
        return cls.at(text, _REACH, _REACH)


class Ground(NamedTuple):
    """One reason for a verdict, and the source's words if it rests on any."""

    label: str
    words: Excerpt | None = None
    source: str = ""
    where: str = ""  # within the source

    @property
    def link(self) -> str:
        """Return the source's address, with a fragment that takes a browser to the value."""
        if not self.source.lower().startswith(("http://", "https://")):
            return ""
        if "#" in self.source or not (self.words and self.words.value):
            return self.source
        return f"{self.source}#:~:text={quote(self.words.value, safe='').replace('-', '%2D')}"


class Card(NamedTuple):
    """What is shown of a claim when it is chosen."""

    anchor: str
    entry: ClaimResult
    is_changed: bool  # since the revision that was read before

    @property
    def verdict(self) -> str:
        return self.entry.verdict or "quiet"

    @property
    def heading(self) -> str:
        return _HEADINGS[self.entry.verdict]

    @property
    def place(self) -> str:
        """Name the claim's field or section."""
        return place_of(self.entry.claim.path)

    @property
    def words(self) -> Excerpt:
        claim = self.entry.claim
        return Excerpt.at(claim.text, claim.start, claim.start + len(claim.value))

    @property
    def needs_a_look(self) -> bool:
        """Tell whether it is anything but plainly found."""
        entry = self.entry
        is_doubted = entry.other_side or entry.derivation or (entry.cited and entry.cited.is_picked)
        return entry.verdict is not Verdict.FOUND or bool(is_doubted)

    @property
    def grounds(self) -> list[Ground]:
        return list(_grounds(self.entry))


class Panel(NamedTuple):
    """All that the screen shows of a page's claims."""

    cards: Sequence[Card]
    counts: Sequence[tuple[Verdict, str]]
    without_copy: Mapping[str, str]
    idle: Sequence[str]
    caveat: str
    is_reread: bool  # an earlier revision was read, so the changed claims lead

    @classmethod
    def of(cls, claims: PageClaims, latest: PageClaims) -> Self:
        """Number the claims in the order of the page. A sentence counts only if it is cited."""
        entries = (entry for entry in claims.entries if entry.verdict or entry.cited)
        is_reread = latest.only_changed
        changed = {entry.claim for entry in latest.entries if is_reread}
        cards = [Card(f"claim-{n}", e, e.claim in changed) for n, e in enumerate(entries, 1)]
        counts = [(each, f"{n:,} {COUNTED_AS[each]}") for each, n in tally([claims]).items() if n]
        return cls(cards, counts, claims.without_copy, claims.idle, claims.caveat, is_reread)

    @property
    def changed(self) -> list[Card]:
        """List the claims that changed, the worst first."""
        return _worst_first(card for card in self.cards if card.is_changed)

    @property
    def doubts(self) -> list[Card]:
        """List the other claims that need a look, the worst first."""
        return _worst_first(c for c in self.cards if c.needs_a_look and not c.is_changed)


def _worst_first(cards: Iterable[Card]) -> list[Card]:
    order = [*Verdict, None]
    return sorted(cards, key=lambda card: order.index(card.entry.verdict))


def _grounds(entry: ClaimResult) -> Iterator[Ground]:
    value, cited = entry.claim.value, entry.cited
    shown = {part.sighting.passage.text for part in entry.parts if part.sighting}
    if entry.derivation:
        wrong = f"Cited as {entry.derivation}, which does NOT give {value}"
        yield Ground(f"{value} = {entry.derivation}" if entry.parts else wrong)
    for part, seen in entry.parts:
        yield _quoted(f"{part} stands here", seen) if seen else Ground(f"{part} is not found")
    if cited and (cited.is_picked or cited.is_exposed or not entry.sightings):
        shown.add(cited.passage)
        yield Ground(STANDINGS[cited.standing], Excerpt.around(cited.passage, value), cited.source)
    for seen in filter(None, [*entry.sightings[:1], entry.other_side]):
        if not (seen.agrees and seen.passage.text in shown):
            yield _quoted(_relation(entry, seen), seen)


def _relation(entry: ClaimResult, seen: Sighting) -> str:
    if entry.verdict in (Verdict.NOT_FOUND, Verdict.NO_SOURCE) or not seen.value:
        return "The closest passage"
    return f"The source {'has' if seen.agrees else 'says'} {seen.value}"


def _quoted(label: str, seen: Sighting) -> Ground:
    passage = seen.passage
    where = [*passage.headings[-1:], *([f"page {passage.page}"] if passage.page else [])]
    return Ground(label, Excerpt.around(passage.text, seen.value), seen.source, ", ".join(where))
