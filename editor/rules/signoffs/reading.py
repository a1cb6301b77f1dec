"""A quick look at a page's sign-offs, for walks through history that need nothing else."""

import re

from pydantic import ValidationError

from editor.errors import Unreadable
from editor.page.document import split
from editor.page.schema.freshness import Freshness
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.tree import Mapping
from editor.rules.signoffs.stamps import Signoffs
from editor.text import decode


def read_freshness(data: bytes) -> Freshness | None:
    """Read only a page's `freshness`, passing over unknown keys. Return None if that fails."""
    try:
        tree = yamlparser.parse(split(decode(data, ""), "").front, only=("freshness", "<<"))
        node = yamltree.find(tree, ("freshness",)) if isinstance(tree, Mapping) else None
        written = yamltree.as_data(node) if node else None
        if isinstance(written, dict):
            written = {key: written[key] for key in written.keys() & Freshness.model_fields.keys()}
        freshness: Freshness = Freshness.model_validate(written)
        return freshness
    except (Unreadable, ValidationError):
        return None


_REVIEW_DIGEST = re.compile(rb"""reviewed_digest["']?\s*:\s*["']?(sha256-v\d+:[0-9a-f]+)""")


def signoffs_in(data: bytes) -> Signoffs | None:
    """Read only a page's sign-offs, or return None if they cannot be read."""
    freshness = read_freshness(data)
    return Signoffs.of(freshness) if freshness else None


def review_digests_in(data: bytes) -> list[str]:
    """Find review digests in a file that does not parse, so that no review is passed over."""
    return [digest.decode() for digest in _REVIEW_DIGEST.findall(data)]
