"""Finds the URL to which a page sends a browser on, by a meta refresh or its header."""

import re
from contextlib import suppress

import httpx
from selectolax.lexbor import LexborHTMLParser

from editor.store.web.hosts import Part

_REFRESH = re.compile(
    r"""\s*([0-9]{1,9})[0-9.]*[\s;,]+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))""", re.I | re.S
)
_LONGEST_DELAY = 30  # seconds; a page that stays longer is there to be read
_HEAD_BYTES = 32 << 10


def refresh_target(page: Part, header: str) -> httpx.URL | None:
    """Return where a page leads, or None if it stays or only reloads itself."""
    base = here = httpx.URL(page.served_at)
    instructions, head = [header], page.data[:_HEAD_BYTES]
    kind = page.content_type.lower()
    is_html = "html" in kind or (not kind and head.lstrip().startswith(b"<"))
    if is_html and b"http-equiv" in head.lower():
        tree = LexborHTMLParser(head.decode(errors="replace"), scripting=True)
        metas = tree.css("meta[http-equiv=refresh i][content]")
        instructions += [meta.attributes["content"] or "" for meta in metas]
        if not header and (element := tree.css_first("base[href]")):
            with suppress(httpx.InvalidURL):
                base = here.join(element.attributes["href"] or "")
    for found in filter(None, map(_REFRESH.match, instructions)):
        place = (found[2] or found[3] or found[4] or "").strip()
        if place and int(found[1]) <= _LONGEST_DELAY:
            target = base.join(place).copy_with(fragment=None)
            return None if target == here else target
    return None
