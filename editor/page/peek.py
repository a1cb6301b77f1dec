"""A quick look at a page's sign-offs, for walks through history that need nothing else."""

from pydantic import ValidationError

from editor.errors import Unreadable
from editor.page import yamltree
from editor.page.document import split
from editor.page.schema import Freshness
from editor.page.yamltree import Mapping, YamlError
from editor.text import decode


def read_freshness(data: bytes) -> Freshness | None:
    """None if it cannot be read. Keys that the schema does not know are passed over."""
    try:
        tree = yamltree.parse(split(decode(data, ""), "").front, only=("freshness", "<<"))
        node = yamltree.find(tree, ("freshness",)) if isinstance(tree, Mapping) else None
        written = yamltree.as_data(node) if node else None
        if isinstance(written, dict):
            written = {key: written[key] for key in written.keys() & Freshness.model_fields.keys()}
        return Freshness.model_validate(written)
    except (Unreadable, YamlError, ValidationError):
        return None
