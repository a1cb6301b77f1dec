"""Writes down the passage or the arithmetic behind a value. The page is not touched."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import NamedTuple

from editor.claims.arithmetic import read_derivation
from editor.claims.backing import CopyText
from editor.claims.citations import Citation
from editor.claims.claim import Claim, Kind
from editor.claims.extraction import claims_of
from editor.claims.jobs.citations import read_citations, saving_edit
from editor.claims.jobs.claims import ClaimChecker
from editor.claims.ranking import Index
from editor.claims.report import ClaimResult
from editor.errors import Code, Refused, UsageError
from editor.page.field_text import require_field
from editor.page.quotes import as_typed, places_of, without_markup
from editor.page.reader import Page
from editor.sources.jobs.library import Library, cited_urls, without_fragment
from editor.text import counted, did_you_mean, listed, quoted, shorten
from editor.wiki.arguments import job, one_line_of_text
from editor.wiki.expectation import require_unchanged
from editor.wiki.transaction import transaction
from editor.wiki.wiki import Wiki

_MOST_SHOWN = 5


class CitedClaim(NamedTuple):
    """The claims that were cited, as they are judged now, and the commit that holds that."""

    page: str
    entries: list[ClaimResult]
    commit: str | None


@job
def cite(
    wiki: Wiki,
    page: str,
    *,
    on: str | None = None,
    quote: str | None = None,
    url: str | None = None,
    passage: str | None = None,
    derived: str | None = None,
    expect: Collection[str] = (),
    commit: bool = True,
) -> CitedClaim:
    """Back the field `on` or the words `quote` by a `passage` of the source `url`, or by `derived`.

    Of several values there, those are cited that the passage holds or the arithmetic gives.
    """
    _require_coherent(on, quote, url, passage, derived)
    with transaction(wiki, commit=commit) as tx:
        view = tx.working()
        (page_id,) = view.resolve([page])
        require_unchanged(view.summary(page_id), expect)
        read, checker = view.page(page_id), ClaimChecker(tx)
        claims = _in_field(read, on) if on is not None else _in_words(read, quote or "")
        if derived is not None:
            new = _derived(claims, one_line_of_text(derived, "--derived", "Give the arithmetic."))
        else:
            copy = _copy(checker.library, page_id, read, url or "")
            new = _stated(claims, copy, one_line_of_text(passage or "", "--passage", "Quote it."))
        citations = read_citations(view, page_id)
        for citation in new:
            citations = citations.with_cited(citation)
        edit = saving_edit(view, page_id, citations)
        made = tx.write([edit], f"Cite a source on {page_id}\n")
        entries = ClaimChecker(tx).claims(page_id, read, sentences=False).entries
    cited = [entry for entry in entries if any(each.applies_to(entry.claim) for each in new)]
    return CitedClaim(page_id, cited, made)


def _require_coherent(
    on: str | None, quote: str | None, url: str | None, passage: str | None, derived: str | None
) -> None:
    if (on is None) == (quote is None):
        raise _error(
            "a citation backs one field or some words", "Give --on FIELD or --quote WORDS."
        )
    if (url is None, passage is None) != (derived is not None,) * 2:
        fix = 'Give --url URL with --passage WORDS, or else --derived "7473 + 1319".'
        raise _error("a citation is either a source's passage or a derivation", fix)


def _in_field(page: Page, field: str) -> list[Claim]:
    require_field(page, field)
    every = claims_of(page)
    if claims := [claim for claim in every if claim.path == field]:
        return claims
    fields = list(dict.fromkeys(c.path for c in every if c.path in page.schema.names))
    fix = f"These fields have one: {listed(fields, 20)}." if fields else "Fill it in first."
    raise _error(f"{field} has no value that a source could state", fix)


def _in_words(page: Page, typed: str) -> list[Claim]:
    """Return the values that stand in these words, or else the one sentence that they are of."""
    typed, every = one_line_of_text(typed, "--quote", "Copy words of the page."), claims_of(page)
    for words in (typed, without_markup(page, typed)):
        places = [(c, place) for c in every for place in places_of(words, as_typed(c.text))]
        # Words that run over several sentences take in each of those whole.
        whole = [c for c in every if " " in c.text and places_of(c.text, as_typed(words))]
        if len(texts := list(dict.fromkeys(claim.text for claim, _ in places))) > 1 and not whole:
            message = f"{quoted(typed)} stands in {counted(len(texts), 'place')} in {page.path}"
            raise _error(message, _with_list("Quote more words, or name a field with --on:", texts))
        held = [c for c, (start, end) in places if start <= c.start < end or not c.value]
        if claims := whole or held or [claim for claim, _ in places]:
            return claims
    texts = list(dict.fromkeys(claim.text for claim in every))
    near = [texts[at] for at in Index(texts).best(typed, 3)]
    fix = _with_list("Copy whole words of one sentence, in their letter case.", near)
    raise _error(f"{quoted(typed)} is in no claim of {page.path}", fix)


def _copy(library: Library, page_id: str, page: Page, url: str) -> CopyText:
    url, urls = without_fragment(url), cited_urls(page)
    if url not in urls:
        fix = did_you_mean(url, urls, "Add it under sources first.")
        raise Refused(f"{page_id} does not cite {quoted(url)}", fix)
    if (document := library.document(url)) is None or document.unreadable:
        fix = f"Get one: benchwiki sources fetch {page_id} (or: sources add URL FILE)"
        raise Refused(f"there is no copy of {url} to find the passage in", fix, code=Code.NOT_READY)
    return CopyText(url, document)


def _stated(claims: Sequence[Claim], copy: CopyText, words: str) -> list[Citation]:
    sightings = {claim: found for claim in claims if (found := copy.find(words, claim))}
    if not sightings:
        fix = f"Copy whole words from: benchwiki sources show {copy.url}"
        near = copy.nearest(words)
        fix = _with_list(fix + "\nThese are nearest:" * bool(near), near)
        raise Refused(f"{quoted(words)} is not in the copy of {copy.url}", fix)
    # A passage holds any sentence, so beside values the sentences are left out.
    values = [claim for claim in claims if claim.value]
    held = [claim for claim in values or claims if sightings[claim].agrees]
    if not held:
        fix = "Quote the words that state it, or correct the page. For a total, use --derived."
        raise Refused(f"the passage does not hold {_values(values)}", fix)
    return [Citation.by_hand(claim, sightings[claim]) for claim in held]


def _derived(claims: Sequence[Claim], text: str) -> list[Citation]:
    derivation = read_derivation(text)
    if not (numbers := [claim for claim in claims if claim.kind is Kind.NUMBER]):
        raise _error("only a number can be derived", "Give --url URL and --passage WORDS.")
    if given := [claim for claim in numbers if derivation.gives(claim.value)]:
        return [Citation.derived(claim, text) for claim in given]
    result = Decimal(derivation.result.numerator) / derivation.result.denominator
    message = f"{quoted(text)} gives {result:,.10g}, and the page says {_values(numbers)}"
    raise Refused(message, "Correct the arithmetic, or the page.")


def _values(claims: Sequence[Claim]) -> str:
    return listed(list(dict.fromkeys(claim.value for claim in claims)))


def _with_list(advice: str, texts: Sequence[str]) -> str:
    return "\n".join([advice, *(f"  {shorten(text, 200)}" for text in texts[:_MOST_SHOWN])])


def _error(message: str, fix: str) -> UsageError:
    return UsageError(message, fix, code=Code.INVALID_ARGUMENT)
