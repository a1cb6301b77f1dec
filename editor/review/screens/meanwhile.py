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
    content = b""
    with suppress(BenchwikiError):
        view = wiki.working()
        content = view.content(page_id) if page_id in view.paths else b""
    return _key(f"{wiki.repo.find_commit('HEAD')} ".encode() + content)


class ShownTexts:
    """Remembers the files that were shown last, since Git does not have an uncommitted one."""

    def __init__(self) -> None:
        self._texts: OrderedDict[str, bytes] = OrderedDict()
        self._lock = Lock()

    def keep(self, page: Shown) -> str:
        """Remember a page's file, and return the key by which a browser refers to it."""
        key = _key(data := page.text.encode())
        with self._lock:
            self._texts[key] = data
            self._texts.move_to_end(key)
            if len(self._texts) > _TEXTS_KEPT:
                self._texts.popitem(last=False)
        return key

    def difference(self, wiki: Wiki, key: str, page: Shown) -> PageDiff | None:
        """Compare the file that had this key with the page, unless it is forgotten or the same."""
        if (data := self._texts.get(key)) is None:
            return None
        path = page.assessment.summary.path
        old, new = (PageFile(page.id, path, each) for each in (data, page.text.encode()))
        found = compare_files(old, new, wiki.working().schema, None)
        return None if found.is_empty else found


def _key(data: bytes) -> str:
    return sha256(data).hexdigest()[:20]
