"""Rules that hold a page against the other pages or the calendar."""

from collections.abc import Iterator
from datetime import date

from editor.findings import Finding, Place
from editor.rules.context import Context, Neighbours
from editor.rules.registry import Level, RuleSet
from editor.rules.summary import Mark, Summary
from editor.text import quoted, shorten

rule: RuleSet[[Summary, Context]] = RuleSet()

_SUCCESSORS = "lineage.successors"
_ORDERINGS = (("lineage.family",), ("lineage.predecessor", _SUCCESSORS))


def _at(mark: Mark, message: str, fix: str) -> Finding:
    return Finding.at(mark.place, message, fix, mark.field)


def _comes_after(
    start: Summary, fields: tuple[str, ...], neighbours: Neighbours
) -> dict[str, list[str]]:
    """Map each page that `start` leads to by these fields to the pages that it comes after."""
    earlier: dict[str, list[str]] = {}
    waiting, seen = [start], {start.id}
    while waiting:
        page = waiting.pop()
        for link in page.links:
            if link.field not in fields:
                continue
            later, sooner = page.id, link.value
            if link.field == _SUCCESSORS:
                later, sooner = sooner, later
            earlier.setdefault(later, []).append(sooner)
            if link.value not in seen and link.value in neighbours.ids:
                seen.add(link.value)
                waiting.append(neighbours.summary_of(link.value))
    return earlier


def _cycle_through(page_id: str, earlier: dict[str, list[str]]) -> list[str]:
    """Return the ids on a way from the page back to itself, if there is one."""
    reached_from: dict[str, str] = {}
    waiting = [page_id]
    while waiting and page_id not in reached_from:
        current = waiting.pop()
        for other in earlier.get(current, []):
            if other not in reached_from:
                reached_from[other] = current
                waiting.append(other)
    if page_id not in reached_from:
        return []
    way = [page_id, reached_from[page_id]]
    while way[-1] != page_id:
        way.append(reached_from[way[-1]])
    return way[::-1]


@rule("lineage-cycle", Level.ERROR)
def lineage_does_not_loop(page: Summary, context: Context) -> Iterator[Finding]:
    """No page is its own family, variant, predecessor or successor, directly or through others."""
    fix = "Remove the link that is wrong."
    lineage = [link for link in page.links if link.field != "body"]
    for link in lineage:
        if link.field == "lineage.variants" and link.value == page.id:
            yield _at(link, "the page is listed as its own variant", fix)
    for fields in _ORDERINGS:
        links = [link for link in lineage if link.field in fields]
        if links and (
            way := _cycle_through(page.id, _comes_after(page, fields, context.neighbours))
        ):
            link = next((link for link in links if link.value in way), links[0])
            yield _at(link, f"the lineage loops: {shorten(' → '.join(way), 200)}", fix)


@rule("future-access", Level.ERROR)
def sources_were_accessed_already(page: Summary, context: Context) -> Iterator[Finding]:
    """No access date lies after the as-of date, with one day's grace for time zones."""
    for mark in page.accessed:
        if mark.value > context.tomorrow:
            message = f"{mark.field} is {mark.value}, after {context.as_of}"
            yield _at(mark, message, "Give the day on which the source was opened.")


@rule("future-date", Level.WARNING)
def events_have_happened(page: Summary, context: Context) -> Iterator[Finding]:
    """`released`, `last_updated` and `saturation.as_of` lie at most a day after the as-of date."""
    for mark in page.dates:
        if mark.value > context.tomorrow:
            message = f"{mark.field} is {mark.value}, after {context.as_of}"
            yield _at(mark, message, "Correct it, or leave it empty until it has happened.")


@rule("old-source", Level.WARNING)
def sources_were_accessed_lately(page: Summary, context: Context) -> Iterator[Finding]:
    """No source was last accessed longer ago than research may be old."""
    for mark in page.accessed:
        age = (context.as_of - date.fromisoformat(mark.value)).days
        if age > context.settings.research_max_age_days:
            message = f"this source was last accessed {age} days ago"
            yield _at(mark, message, "Open it again, and update the date.")


@rule("missing-page", Level.WARNING)
def links_lead_to_pages(page: Summary, context: Context) -> Iterator[Finding]:
    """Every lineage id, and every link such as `[MMLU](mmlu.md)`, has a page."""
    for link in page.links:
        if link.value not in context.neighbours.ids:
            meant = context.neighbours.called(link.value)
            fix = f'Did you mean "{meant[0]}"?' if meant else "Correct the id, or write that page."
            if heir := context.neighbours.heir_of(link.value):
                fix = f'It is now called "{heir}".'
            yield _at(link, f"there is no page {quoted(link.value)}", fix)


@rule("taken-id", Level.WARNING)
def earlier_ids_are_not_reused(page: Summary, context: Context) -> Iterator[Finding]:
    """No page has, or lists as its own earlier id, an earlier id of another page."""
    for page_id in (page.id, *page.earlier_ids):
        if (heir := context.neighbours.heir_of(page_id)) not in (None, page.id):
            message = f"{page_id} is an earlier id of {heir}, whose scores and links may use it"
            fix = "Use another id, or take it out of that page's former_ids or merged_ids."
            yield Finding.at(Place(), message, fix, "id")


@rule("shared-name", Level.WARNING)
def names_belong_to_one_page(page: Summary, context: Context) -> Iterator[Finding]:
    """No other page has this page's name or one of its aliases."""
    for mark in page.names:
        for other in context.neighbours.called(mark.value):
            if other != page.id:
                message = f"{quoted(mark.value)} also names the page {other}"
                yield _at(mark, message, "Join the two pages, or tell their names apart.")
                break
