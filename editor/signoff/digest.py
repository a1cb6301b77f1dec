"""Digests. The bytes that are hashed are a stored format, documented in docs/digests.md."""

import hashlib

from editor.page.meaning import Meaning
from editor.text import canonical_json, tidy

PREFIX = "sha256-v1:"


def meaning_digest(meaning: Meaning) -> str:
    return _digest(meaning.canonical())


def signoff_digest(role: str, covers: str, date: str, name: str) -> str:
    """Research `covers` the meaning's digest, and a review the research digest."""
    return _digest(canonical_json([role, covers, date, tidy(name)]))


def _digest(text: str) -> str:
    return PREFIX + hashlib.sha256(text.encode("ascii")).hexdigest()
