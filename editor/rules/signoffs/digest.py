"""Digests. The hashed bytes are a stored format, defined in docs/reference/digests.md."""

import hashlib
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple
from weakref import WeakKeyDictionary

from editor.page.digest_v1 import canonical_v1
from editor.page.reader import Page
from editor.text import canonical_json


class Version(StrEnum):
    """A way of computing digests. Its value is their prefix."""

    V1 = "sha256-v1:"
    V2 = "sha256-v2:"

    @classmethod
    def of(cls, digest: str) -> "Version | None":
        """Return the version that made a digest, or None if it is no digest that we know."""
        return _BY_PREFIX.get(digest[: digest.find(":") + 1])

    def of_text(self, text: str) -> str:
        """Compute the digest of canonical JSON."""
        return self + hashlib.sha256(text.encode("ascii")).hexdigest()

    def of_parts(self, *parts: str) -> str:
        """Compute the digest of a list of texts."""
        return self.of_text(canonical_json(parts))


_BY_PREFIX = {version.value: version for version in Version}


class Digests(NamedTuple):
    """The digest of one page's meaning in each version, so that a stamp is judged by its own."""

    v1: str
    v2: str

    @classmethod
    def of(cls, page: Page) -> "Digests":
        """Compute a page's digests, once for each reading of it."""
        if page not in _COMPUTED:
            v1, v2 = canonical_v1(page), page.meaning.canonical()
            _COMPUTED[page] = cls(Version.V1.of_text(v1), Version.V2.of_text(v2))
        return _COMPUTED[page]

    def by(self, version: Version) -> str:
        """Return the digest in that version."""
        return self.v1 if version is Version.V1 else self.v2


def undated_digest(page: Page) -> str:
    """Compute a digest of the meaning that new access dates and a rename leave the same."""
    meaning = page.meaning.undated()
    fields = {key: value for key, value in meaning.fields.items() if key not in _IDS}
    return Version.V2.of_parts("undated", replace(meaning, fields=fields).canonical())


_IDS = ("id", "former_ids", "merged_ids")
_COMPUTED: WeakKeyDictionary[Page, Digests] = WeakKeyDictionary()
