"""Notices that a page has changed since it was put on screen, and tells how."""

from collections import OrderedDict
from contextlib import suppress
from hashlib import sha256
from threading import Lock

from editor.diff.jobs.comparison import PageDiff, PageFile, compare_files
from editor.errors import BenchwikiError
from editor.review.jobs.show import Shown
from editor.wiki.wiki import Wiki

_TEXTS_KEPT = 200


def revision(wiki: Wiki, page_id: str) -> str:
    """Return a value that changes when the page is saved or anything is committed."""
    return text_key(f"{wiki.repo.find_commit('HEAD')} {present_key(wiki, page_id)}")


def present_key(wiki: Wiki, page_id: str) -> str:
    """Return the key of a page's file as it is now."""
    content = b""
    with suppress(BenchwikiError):
        view = wiki.working()
        content = view.content(view.resolve([page_id])[0])
    return text_key(content.decode(errors="replace"))


def text_key(text: str) -> str:
    """Return the key by which a browser says which text it was shown."""
    return sha256(text.encode()).hexdigest()[:20]


class ShownTexts:
    """Remembers the files that were shown last, since Git does not have an uncommitted one."""

    def __init__(self) -> None:
        self._texts: OrderedDict[str, bytes] = OrderedDict()
        self._lock = Lock()

    def keep(self, page: Shown) -> str:
        """Remember a page's file, and return the key by which a browser refers to it."""
        key = text_key(page.text)
        with self._lock:
            self._texts[key] = page.text.encode()
            self._texts.move_to_end(key)
            if len(self._texts) > _TEXTS_KEPT:
                self._texts.popitem(last=False)
        return key

    def difference(self, wiki: Wiki, key: str, page: Shown) -> PageDiff | None:
        """Compare the file that had this key with the page, unless it is forgotten."""
        if (data := self._texts.get(key)) is None:
            return None
        path = page.assessment.summary.path
        old, new = (PageFile(page.id, path, each) for each in (data, page.text.encode()))
        return compare_files(old, new, wiki.working().schema, None)
