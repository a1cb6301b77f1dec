"""Reads a README's links and the BibTeX entry of its own paper."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from editor.sources.document import Passage
from editor.sources.prefill.bibtex import Field, authors, entries_in
from editor.sources.prefill.links import arxiv_id, fill_paper
from editor.sources.prefill.sheet import Sheet, several
from editor.sources.readers.reading import read_source
from editor.text import lookup_key, quoted, shorten

KIND = "README"

_LABELS = {
    **dict.fromkeys(("paper", "abstract", "arxiv", "preprint", "arxivpaper"), "paper.url"),
    **dict.fromkeys(("repository", "repo", "code", "github", "githubrepo"), "repo_url"),
    **dict.fromkeys(("dataset", "data", "huggingfacedataset", "hfdataset"), "dataset.url"),
    **dict.fromkeys(("leaderboard", "leaderboards"), "leaderboard_url"),
    **dict.fromkeys(("homepage", "website", "projectpage", "projectwebsite"), "publisher.url"),
}
_URL = r"https?://(?:[^\s<>()\[\]\"`*{}|]|\([^\s()]*\))+"
_BARE_URL = re.compile(rf"(?:(?<!\w)(\w{{1,20}}(?: page)?): *)?({_URL})|git@github\.com:(\S+)")
_REPOSITORY = re.compile(r"https://github\.com/[\w-]+/([\w.-]+)/?")
_DATASET = re.compile(r"https://huggingface\.co/datasets/[\w.-]+/([\w.-]+)/?")
_ARXIV_ID = re.compile(r"(?<!\d)(\d\d[01]\d\.\d{4,5}|[a-z-]+/\d{7})(?!\d)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_TITLE_LINE = re.compile(r"^\W{0,6}Title\W{0,3}:(.*)", re.MULTILINE)
_Entry = dict[str, Field]


class Link(NamedTuple):
    """Holds an address, with what the README calls it."""

    url: str
    text: str = ""
    label: str = ""  # as in `Code: …`
    heading: str = ""


def fill(sheet: Sheet, text: str, *, only_citation: bool = False) -> None:
    """Put what a README states on the sheet. A dataset card has its own way to label links."""
    passages = read_source(text.encode(), url="README.md").passages
    links = list(_links(passages))
    title = next((each.text for each in passages if each.kind == "heading"), "")
    # `Tides: a test (TT)` goes by its whole title, by Tides and by TT.
    called = [
        title,
        re.split(r": | [-\u2013\u2014] |\(", title)[0],
        *re.findall(r"\((.*?)\)", title),
    ]
    names = set(map(lookup_key, called)) - {""}
    found = {field: _candidates(field, links, names) for field in dict.fromkeys(_LABELS.values())}
    if only_citation:
        found = {"paper.url": [str(url)] if (url := sheet.values.get("paper.url")) else []}
    shown = re.sub(r"(?m)^[ >]+", "", _COMMENT.sub("", text))
    names |= set(map(lookup_key, _TITLE_LINE.findall(shown))) - {""}
    if entry := _own_entry(sheet, shown, names, links, found["paper.url"]):
        found["paper.url"] = _fill_from_entry(sheet, entry, links, found["paper.url"])
    for field, urls in found.items():
        if urls[1:]:
            sheet.skip(field, f"the README gives {several(urls, 'link')}")
        elif urls and field == "paper.url":
            fill_paper(sheet, urls[0])
        elif urls:
            sheet.fill(field, urls[0])


def _links(passages: Sequence[Passage]) -> Iterator[Link]:
    for _, group in groupby(passages, lambda passage: passage.block):
        block = list(group)
        heading = "".join(block[0].headings[-1:])
        linked = [each for each in block if each.kind == "link"]
        label = block[0].text.partition(": ")[0] if len(linked) == 1 else ""
        for each in linked:
            yield Link(each.value, each.text.removesuffix(f"({each.value})"), label, heading)
        for each in block:
            for label, url, by_ssh in _BARE_URL.findall(each.text if each.kind != "link" else ""):
                url = (url or f"https://github.com/{by_ssh}").rstrip(".,;").removesuffix(".git")
                yield Link(url, "", label if each.kind != "code" else "", heading)


def _candidates(field: str, links: list[Link], names: set[str]) -> list[str]:
    """List the links that are labelled so, or else stand under that heading, or bear the name."""
    links = [link for link in links if re.fullmatch(_URL, link.url)]
    labelled = [link for link in links if _labelled_as(link) == field]
    fitting = [link for link in links if _looks_like(link.url) == field]
    headed = [link for link in fitting if _LABELS.get(lookup_key(link.heading)) == field]
    named = [link for link in fitting if _bears_a_name(link, names)]
    urls = (link.url for link in reversed(labelled or headed or named))
    return list({arxiv_id(url) or url.rstrip("/").lower(): url for url in urls}.values())[::-1]


def _labelled_as(link: Link) -> str | None:
    text = link.text.partition(": ")[0]  # a badge says `arXiv: 2401.00010`
    field = _LABELS.get(lookup_key(text)) or _LABELS.get(lookup_key(link.label))
    # The harness's READMEs call any of these the homepage.
    return _looks_like(link.url) or field if field == "publisher.url" else field


def _looks_like(url: str) -> str | None:
    if arxiv_id(url):
        return "paper.url"
    if _REPOSITORY.fullmatch(url):
        return "repo_url"
    if _DATASET.fullmatch(url):
        return "dataset.url"
    return "leaderboard_url" if "leaderboard" in url.lower() else None


def _bears_a_name(link: Link, names: set[str]) -> bool:
    if named := _REPOSITORY.fullmatch(link.url) or _DATASET.fullmatch(link.url):
        return lookup_key(named[1]) in names
    if arxiv_id(link.url):
        return _is_titled(link.text, names)
    words = re.split(r"[/.-]", link.url)
    own = lookup_key(link.text).removesuffix("leaderboard")
    is_first_word = own != lookup_key(link.text) and own and any(n.startswith(own) for n in names)
    return bool(is_first_word) or not names.isdisjoint(map(lookup_key, words))


def _is_titled(title: str, names: set[str]) -> bool:
    return not names.isdisjoint(map(lookup_key, (title, title.partition(":")[0])))


def _own_entry(
    sheet: Sheet, text: str, names: set[str], links: list[Link], papers: list[str]
) -> _Entry | None:
    """Return the only entry, or the only one that the README links as its paper or is named for."""
    by_title = {lookup_key(e["title"].text): e for e in entries_in(text) if "title" in e}
    own = arxiv_id(papers[0]) if len(papers) == 1 else ""
    titles = {lookup_key(link.text) for link in links if own and arxiv_id(link.url) == own}
    left = {key: e for key, e in by_title.items() if not own or _arxiv_of(e) in ("", own)}
    for chosen in (
        list(left.values()) if len(by_title) == 1 else [],
        [e for key, e in left.items() if own and (_arxiv_of(e) == own or key in titles)],
        [e for e in left.values() if _is_titled(e["title"].text, names)],
    ):
        if len(chosen) == 1:
            return chosen[0]
    if by_title:
        cited = several([quoted(shorten(e["title"].text, 40)) for e in by_title.values()], "work")
        sheet.skip("paper.title", f"it is not clear that any of the {cited} is the benchmark's own")
    return None


def _arxiv_field(entry: _Entry) -> Field:
    keys = ("eprint", "arxiv", "journal", "url", "doi", "volume", "note", "howpublished")
    fields = (entry[key] for key in keys if key in entry and _ARXIV_ID.search(entry[key].tex))
    # A DOI may have the shape of an arXiv id.
    return next((f for f in fields if re.search(r"(?i)^eprint|arxiv|\{abs/", f.written)), Field())


def _arxiv_of(entry: _Entry) -> str:
    return found[1] if (found := _ARXIV_ID.search(_arxiv_field(entry).tex)) else ""


def _fill_from_entry(
    sheet: Sheet, entry: _Entry, links: list[Link], papers: list[str]
) -> list[str]:
    """Fill in the paper and its authors, and return the addresses that may be the paper's."""
    title, author, year = (entry.get(key, Field()) for key in ("title", "author", "year"))
    year = year if year.tex else entry.get("date", year)
    sheet.fill("paper.title", title.text, title.written)
    sheet.fill("publisher.authors", authors(author.tex), author.written)
    sheet.fill("paper.year", year.text.partition("-")[0], year.written)
    sheet.fill("paper.arxiv", own := _arxiv_of(entry), _arxiv_field(entry).written)
    urls = papers[:1] if len(papers) == 1 else []
    urls += re.findall(_URL, entry.get("url", Field()).tex.replace("\\_", "_"))
    urls += [link.url for link in links if lookup_key(link.text) == lookup_key(title.text)]
    urls += [link.url for link in links if own and arxiv_id(link.url) == own]
    fitting = (url for url in urls if _looks_like(url) in (None, "paper.url"))
    return [url for url in fitting if not own or arxiv_id(url) in ("", own)][:1]
