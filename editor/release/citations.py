"""Turns a page's checked statements into the file that a release publishes."""

import zlib
from collections.abc import Iterable
from typing import Any

from editor.claims.ledger import Backed
from editor.page.record import json_bytes

_OF_A_QUOTE = {"source", "passage", "under", "row", "key", "page", "by_hand"}


def citations_path(page_id: str) -> str:
    """Return where a release keeps a page's checked statements."""
    return f"citations/{page_id}.json"


def packed_statements(statements: Iterable[Backed]) -> bytes:
    """Return the file of the checked statements, if there are any, compressed to save memory."""
    entries = [_entry(each) for each in statements if each.checked_by]
    return zlib.compress(json_bytes({"statements": entries}), 1) if entries else b""


def _entry(backed: Backed) -> dict[str, Any]:
    statement, backing = backed.statement, backed.backing
    assert backing
    is_joint = all(checker.jointly for checker in backed.checked_by)
    optional = {"columns": statement.columns, "derived": backing.derived, "jointly": is_joint}
    return {
        "id": statement.id,
        "path": statement.path,
        "text": statement.text,
        "backing": backing.kind,
        "quotes": [
            q.model_dump(include=_OF_A_QUOTE, exclude_defaults=True) for q in backing.quotes
        ],
        "checked_by": list(map(str, backed.checked_by)),
    } | {key: value for key, value in optional.items() if value}
