"""Reads an Atom feed, which is how arXiv's API describes a paper."""

from xml.etree import ElementTree

from editor.sources.document import UnreadableSource
from editor.sources.prefill.links import arxiv_id
from editor.sources.readers.outline import Outline

_OTHER_VALUES = ("published", "updated", "comment", "journal_ref", "doi")


def read_atom(outline: Outline, text: str) -> None:
    """Read each entry's title, authors, dates and abstract."""
    if "<!ENTITY" in text:
        raise UnreadableSource("it is XML that defines entities of its own")
    try:
        entries = ElementTree.fromstring(text.lstrip()).findall("{*}entry")
    except (ElementTree.ParseError, ValueError):
        raise UnreadableSource("it is broken XML") from None
    if not entries:
        raise UnreadableSource("it is a feed with no entry")
    for entry in entries:
        _add_entry(outline, entry)


def _add_entry(outline: Outline, entry: ElementTree.Element) -> None:
    address, title = entry.findtext("{*}id", "").strip(), entry.findtext("{*}title", "")
    if "arxiv.org/api/errors" in address:
        raise UnreadableSource("it is an error page")
    outline.heading(1, title)
    outline.value(("id",), address)
    if paper := arxiv_id(address):
        outline.value(("arXiv",), paper, "paper.arxiv")
        outline.value(("title",), title, "paper.title")
        outline.value(("year",), entry.findtext("{*}published", "").strip()[:4], "paper.year")
    for name in entry.iterfind("{*}author/{*}name"):
        outline.value(("author",), name.text or "", "publisher.authors" if paper else "")
    for key in _OTHER_VALUES:
        outline.value((key,), entry.findtext(f"{{*}}{key}", ""))
    outline.paragraph(entry.findtext("{*}summary", ""))
