"""Turns a page's checked statements into the file that a release publishes."""

import zlib
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

from editor.claims.ledger import Backed

_OF_A_QUOTE = {"source", "passage", "under", "row", "key", "page", "by_hand"}


def citations_path(page_id: str) -> str:
    """Return where a release keeps a page's checked statements."""
    return f"citations/{page_id}.json"


def packed_statements(statements: Iterable[Backed]) -> bytes:
    """Return the file of the checked statements, if there are any, compressed to save memory."""
    if not (entries := [_entry(each) for each in statements if each.checked_by]):
        return b""
    # What `json_bytes` writes, far sooner. The keys are sorted already, and no value is a float.
    data = to_json({"statements": entries}, indent=1, ensure_ascii=True)
    return zlib.compress(data.replace(b"\x7f", rb"\u007f"), 1)


def _entry(backed: Backed) -> dict[str, Any]:
    statement, backing = backed.statement, backed.backing
    assert backing
    is_joint = all(checker.jointly for checker in backed.checked_by)
    optional = {"columns": statement.columns, "derived": backing.derived, "jointly": is_joint}
    quotes = (
        each.model_dump(include=_OF_A_QUOTE, exclude_defaults=True) for each in backing.quotes
    )
    entry = {
        "id": statement.id,
        "path": statement.path,
        "text": statement.text,
        "backing": backing.kind,
        "quotes": [dict(sorted(each.items())) for each in quotes],
        "checked_by": list(map(str, backed.checked_by)),
    } | {key: value for key, value in optional.items() if value}
    return dict(sorted(entry.items()))
