"""Notices that a page has changed since it was put on screen, and tells how."""

from contextlib import suppress
from hashlib import sha256

from editor.diff.jobs.comparison import PageFile
from editor.errors import BenchwikiError
from editor.ui.desk import Remembered
from editor.wiki.wiki import Wiki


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


class ShownFiles(Remembered[PageFile]):
    """Keeps the pages that were shown, since Git does not have an uncommitted one."""
