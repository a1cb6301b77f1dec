"""Writes the site's files, with relative links, and formats the result of `site`."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from importlib.resources import files
from typing import Any, NamedTuple, TypeVar

from markupsafe import Markup

from editor.claims.quoting import link_to
from editor.claims.statement import Statement, statements_of
from editor.page.quotes import as_typed, places_of
from editor.page.record import record_path
from editor.site.jobs import BuiltSite, File, Renderer, Site
from editor.site.published import CardScore, CatalogueEntry, PublishedPage, VerifiedResult
from editor.text import counted
from editor.ui.article.article import Article, render_article
from editor.ui.article.links import is_outside
from editor.ui.article.marks import Mark
from editor.ui.html import render_page, stylesheet
from editor.ui.json import json_form
from editor.ui.lines import Line, Span
from editor.ui.markdown import escape

_FACETS = ("category", "status", "disposition", "licence")
_IN_THE_FEED = 50
_NOT_IN_XML = re.compile("[\ufffe\uffff]")
_MOST_BARS = 10
_PIECE = re.compile(r'<mark [^>]*data-mark="said-([^"]+)"[^>]*>.*?</mark>', re.DOTALL)
_TICK = '<a class="tick" href="#check-{}" aria-label="Checked: see its backing"></a>'
_Score = TypeVar("_Score", CardScore, VerifiedResult)


def _folder_of(page_id: str) -> str:
    """Give each page a folder, so that no id, not even `index` or `404`, is special to a host."""
    return f"benchmarks/{page_id}/"


def _path_of(page_id: str) -> str:
    return f"{_folder_of(page_id)}index.html"


def _page(site: Site, page: PublishedPage) -> bytes:
    def page_url(page_id: str) -> str | None:
        target = site.release.leads_to.get(page_id)
        return target and f"../{target}/index.html"

    record, metric = page.record, page.record.page.metric
    verified = best_first(record.disposition.verified_results, metric.direction)
    stated = best_first(record.models_covered, metric.direction)
    # Results in different units or on different versions do not belong on one axis.
    scales = {(each.unit, each.benchmark_version) for each in verified}
    ceilings = {metric.unit: metric.max_score, "%": 100, "percent": 100}
    bars = [(each.model_id, each.score) for each in verified if len(scales) == 1]
    statements = statements_of(page.meaning) if page.checked else []
    article, ticked = _with_ticks(
        lambda marks: render_article(page.meaning, marks=marks, page_url=page_url),
        statements,
        {each.id for each in page.checked},
    )
    return _fill(
        "benchmark.html",
        site,
        root="../../",
        entry=page.entry,
        record=record,
        article=article,
        checked=page.checked,
        ticked=ticked,
        statements=max(len(statements), len(page.checked)),
        link_to=link_to,
        page_url=page_url,
        verified=verified,
        verified_chart=chart(bars, ceilings.get(verified[0].unit) if verified else None),
        stated=stated,
        stated_chart=chart([(each.display_name, each.score) for each in stated], metric.max_score),
    )


def _with_ticks(
    render: Callable[[list[Mark]], Article], statements: list[Statement], checked: Collection[str]
) -> tuple[Markup, set[str]]:
    """Render an article with a link after each checked statement, and list those that got one."""
    marks = list(_marks(statements, checked))
    article = render(marks)
    # A field may show its value in other words, such as yes for true. Then its label is marked.
    at_path = Counter(each.path for each in statements if not each.is_in_body)
    if reworded := {each for each in article.unplaced if at_path[each.path] == 1}:
        article = render([each._replace(text="") if each in reworded else each for each in marks])
    html = str(article.html)
    ends = {piece[1]: piece.end() for piece in _PIECE.finditer(html)}

    def linked(piece: re.Match[str]) -> str:
        return piece[0] + _TICK.format(piece[1]) * (piece.end() == ends[piece[1]])

    return Markup(_PIECE.sub(linked, html)), set(ends)


def _marks(statements: list[Statement], checked: Collection[str]) -> Iterator[Mark]:
    """Mark each in its own place, though an earlier statement may hold the same words."""
    before = defaultdict[str, str](str)
    for each in statements:
        words = (" ".join(each.parts) or each.text).replace("~~", "")
        if each.id in checked:
            nth = len(places_of(words, before[each.path]))
            yield Mark(f"said-{each.id}", "checked", each.path, words, nth=nth)
        before[each.path] += as_typed(words) + " "


def _other_files(site: Site, entries: list[CatalogueEntry]) -> Iterator[File]:
    entries = sorted(entries, key=lambda entry: (entry.name.casefold(), entry.id))
    facets = {name: Counter(entry.facets[name] for entry in entries) for name in _FACETS}
    reviewed = [entry for entry in entries if entry.reviewed]
    newest = sorted(reviewed, key=lambda entry: entry.reviewed, reverse=True)[:_IN_THE_FEED]
    yield "index.html", _fill("catalogue.html", site, entries=entries, facets=facets)
    yield "404.html", _fill("404.html", site, root=site.base_url)
    yield "feed.xml", _fill("feed.xml", site, entries=newest)
    yield "llms.txt", _fill("llms.txt", site, entries=entries, as_markdown=_on_one_line)
    if site.base_url:
        yield "sitemap.xml", _fill("sitemap.xml", site, entries=entries)
    yield "site.css", stylesheet().encode() + _fill("site.css", site)
    yield "site.js", files("editor.site").joinpath("site.js").read_bytes()
    for old, new in site.release.leads_to.items():
        if old != new:
            yield _path_of(old), _fill("redirect.html", site, root="../../", target=new)


def _on_one_line(text: str) -> str:
    return escape(" ".join(text.split()))


def _fill(template: str, site: Site, root: str = "", **values: Any) -> bytes:
    text = render_page(
        f"site/{template}",
        site=site,
        build=site.release.build,
        root=root,
        path_of=_path_of,
        folder_of=_folder_of,
        record_path=record_path,
        is_outside=is_outside,
        counted=counted,
        figure=figure,
        **values,
    )
    return _NOT_IN_XML.sub("\ufffd", text).encode()


RENDERER = Renderer(_path_of, _page, _other_files)


class Bar(NamedTuple):
    """Places one model's bar, which starts at zero, in percentages of the axis."""

    label: str
    score: float
    start: float
    length: float


class Chart(NamedTuple):
    """Holds the best scores, on an axis from `low` to `high`."""

    bars: list[Bar]
    low: float
    high: float


def best_first(scores: Sequence[_Score], direction: str) -> list[_Score]:
    """Sort scores by the metric's direction."""
    return sorted(scores, key=lambda each: each.score, reverse=direction != "lower_is_better")


def chart(scores: Sequence[tuple[str, float]], ceiling: float | None) -> Chart:
    """Lay out the first few scores. The axis ends at the ceiling, unless a score lies above it."""
    shown = scores[:_MOST_BARS]
    ends = [0, *(score for _, score in shown)]
    low, high = min(ends), max(*ends, ceiling or 0)
    span = (high - low) or 1
    bars = [
        Bar(label, score, 100 * (min(score, 0) - low) / span, 100 * abs(score) / span)
        for label, score in shown
    ]
    return Chart(bars, low, high)


def figure(score: float) -> str:
    """Write a score with all its digits, and without a needless `.0`."""
    return repr(score).removesuffix(".0")


def site_text(result: BuiltSite) -> Iterator[Line]:
    """Yield what was built, and how to open it."""
    pages, folder = counted(len(result.pages), "page"), os.path.relpath(result.out)
    yield Span(f"Built a site of {pages} in {folder}/", "bold")
    yield f"Open {(result.out / 'index.html').as_uri()}"
    yield from result.hints


@json_form.register
def site_json(result: BuiltSite) -> dict[str, Any]:
    """Return where the site is, what it holds, and what it could still have."""
    return {
        "build": result.build.as_published(),
        "out": str(result.out),
        "pages": result.pages,
        "redirects": result.redirects,
        "search": result.has_search,
        "hints": result.hints,
    }
