"""Writes the page of one benchmark: its article and ticks, its scores, and how to cite it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from markupsafe import Markup

from editor.claims.quoting import link_to
from editor.claims.statement import Statement, statements_of
from editor.page.record import record_path
from editor.site.jobs import File, Site
from editor.site.published_page import PublishedPage
from editor.site.views.changes import corrections_of, place_label
from editor.site.views.charts import best_first, chart
from editor.site.views.filling import fill, folder_of, path_of, plain
from editor.ui.article.article import Article, render_article
from editor.ui.article.marks import Mark

_PIECE = re.compile(r'(<mark [^>]*data-mark="said-([^"]+)"[^>]*>)(.*?)</mark>', re.DOTALL)
_TICK = (
    '<button class="tick" id="tick-{0}" popovertarget="check-{0}"'
    ' aria-label="Checked: show its backing"></button>'
)
_IN_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_IN_TEX |= {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"} | {c: f"\\{c}" for c in "&%$#_"}


def page_files(site: Site, page: PublishedPage) -> Iterator[File]:
    """Yield a page at its address. An earlier id gets all of it too, so a `#section` is there."""
    values = _values(site, page)
    for name in (page.id, *site.release.earlier_ids.get(page.id, ())):
        yield path_of(name), fill("benchmark.html", site, "../../", address=name, **values)
        if name != page.id:
            yield record_path(name), page.data


def _values(site: Site, page: PublishedPage) -> dict[str, Any]:
    def page_url(page_id: str) -> str | None:
        target = site.release.leads_to.get(page_id, page_id)
        return f"../{target}/index.html" if target in site.release.addresses else None

    record, metric = page.record, page.record.page.metric
    verified = best_first(record.disposition.verified_results, metric.direction)
    stated = best_first(record.models_covered, metric.direction)
    # Results in different units or on different versions do not belong on one axis.
    scales = {(each.unit, each.benchmark_version) for each in verified}
    ceilings = {metric.unit: metric.max_score, "%": 100, "percent": 100}
    bars = [(each.model_id, each.score) for each in verified if len(scales) == 1]
    statements = statements_of(page.meaning) if page.checked else []
    marks = _marks(statements, {each.id for each in page.checked})
    article, ticked = _with_ticks(render_article(page.meaning, marks=marks, page_url=page_url))
    return {
        "entry": page.entry,
        "record": record,
        "article": article,
        "checked": page.checked,
        "ticked": ticked,
        "statements": max(len(statements), len(page.checked)),
        "corrections": corrections_of(site.release, page.id),
        "bibtex": _bibtex(site, page),
        "linked_data": _linked_data(site, page),
        "link_to": link_to,
        "page_url": page_url,
        "place_label": place_label,
        "verified": verified,
        "verified_chart": chart(bars, ceilings.get(verified[0].unit) if verified else None),
        "stated": stated,
        "stated_chart": chart([(e.display_name, e.score) for e in stated], metric.max_score),
    }


def _with_ticks(article: Article) -> tuple[Markup, set[str]]:
    """Put a button after each marked statement, and list those that got one."""
    html = str(article.html)
    ends = {piece[2]: piece.end() for piece in _PIECE.finditer(html)}

    def with_button(piece: re.Match[str]) -> str:
        opening, name, words = piece.groups()
        tick = _TICK.format(name) if piece.end() == ends[name] else ""
        return f'{opening}<label for="tick-{name}">{words}</label></mark>{tick}'

    return Markup(_PIECE.sub(with_button, html)), set(ends)


def _marks(statements: list[Statement], checked: Collection[str]) -> Iterator[Mark]:
    """Go through the statements in order, as an earlier one may hold the same words."""
    at_path = Counter(each.path for each in statements)
    paths = {each.path for each in statements if each.id in checked}
    for each in (each for each in statements if each.path in paths):
        words = " ".join(each.parts) or each.text
        yield Mark(
            f"said-{each.id}" if each.id in checked else "",
            "checked",
            each.path,
            words.replace("~~", "") if each.is_in_body else plain(words),
            is_statement=True,
            is_whole_field=not each.is_in_body and at_path[each.path] == 1,
            is_exact=True,
        )


def _bibtex(site: Site, page: PublishedPage) -> str:
    def tex(text: str) -> str:
        return " ".join(text.split()).translate(str.maketrans(_IN_TEX))

    release = site.release
    fields = {
        "title": f"{{{tex(page.entry.name)}}}",
        "howpublished": f"Benchmark catalogue, release {tex(release.name)}",
        "year": release.build.built_at.year,
        "url": site.base_url and site.base_url + folder_of(page.id),
        "note": f"Commit {release.build.commit}",
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{benchwiki_{page.id},\n{lines}}}"


def _linked_data(site: Site, page: PublishedPage) -> dict[str, Any]:
    """Describe the benchmark and its page in the words of schema.org."""

    def filled(**values: Any) -> dict[str, Any]:
        return {name.replace("_", "@"): value for name, value in values.items() if value}

    fields, entry = page.record.page, page.entry
    address = site.base_url and site.base_url + folder_of(page.id)
    return filled(
        _context="https://schema.org",
        _type="Dataset",
        name=fields.name,
        alternateName=fields.aliases,
        description=plain(fields.summary),
        identifier=page.id,
        url=address,
        sameAs=[url for url in (fields.dataset.url, fields.repo_url) if url],
        license=fields.dataset.license,
        keywords=[fields.category, *fields.tags],
        creator=fields.publisher.org and filled(_type="Organization", name=fields.publisher.org),
        mainEntityOfPage=filled(
            _type="WebPage",
            url=address,
            version=site.release.name,
            lastReviewed=entry.reviewed,
            expires=entry.standing.expires.isoformat(),
        ),
    )
