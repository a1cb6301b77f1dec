"""Points a page's links and lineage at another id, and leaves every other byte as it is."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator
from urllib.parse import unquote

from editor.page.markdown import parse_body
from editor.page.nodes import Definition, Html, LinkStart, Tag, descendants
from editor.page.reader import FrontMatter
from editor.page.yamltext.splice import Splicer

_HREF = re.compile(r"""<a\s(?:[^<>]*\s)?href\s*=\s*["']?([^"'\s>]+)""", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def relinked(body: str, old: Collection[str], new: str, folder: str) -> str:
    """Return the body with each link to one of the `old` pages in `folder` pointing at `new`.

    Every mention of such a file gets a name of its own, and the parser tells which are links.
    """
    mention = re.compile(rf"(?<![\w-])(?:{'|'.join(map(_spellings, old))})(?=\\?\.md)")
    if not mention.search(body):
        return body
    marked = mention.sub(lambda found: f"mention{found.start()}of{new}", body)
    linked = set(_linked_files(marked, folder))

    def follow(found: re.Match[str]) -> str:
        path = posixpath.normpath(f"{folder}/mention{found.start()}of{new}.md")
        return new if path in linked else found[0]

    return mention.sub(follow, body)


def _spellings(page_id: str) -> str:
    return re.escape(page_id).replace("_", r"(?:\\?_|%5[fF])")


def _linked_files(body: str, folder: str) -> Iterator[str]:
    for url in _urls(body):
        path = unquote(re.split("[#?]", url)[0])
        yield posixpath.normpath(posixpath.join(folder, path))


def _urls(body: str) -> Iterator[str]:
    for block in parse_body(body):
        for node in descendants(block.node):
            if isinstance(node, LinkStart):
                yield node.target.url
            elif isinstance(node, Definition):
                yield node.url
            elif isinstance(node, Html | Tag):
                yield from _HREF.findall(_COMMENT.sub("", node.html))


def redirect_lineage(page: FrontMatter, splicer: Splicer, old: Collection[str], new: str) -> None:
    """Write `new` for each of the `old` ids in the page's lineage.

    An id is dropped where it would stand twice in a list, or make the page its own relative.
    """
    is_own = page.fields.id == new
    for key, value in page.fields.lineage:
        if isinstance(value, list):
            _redirect_list(page, splicer, key, old, None if is_own or new in value else new)
        elif value in old:
            splicer.set(("lineage", key), "" if is_own else new)


def _redirect_list(
    page: FrontMatter, splicer: Splicer, key: str, old: Collection[str], new: str | None
) -> None:
    ids: Iterable[str] = getattr(page.fields.lineage, key)
    places = [page.as_written(("lineage", key, i)) for i, each in enumerate(ids) if each in old]
    if new and places:
        splicer.set(places.pop(0), new)
    for place in reversed(places):
        splicer.remove(place)
