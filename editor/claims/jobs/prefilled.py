"""Backs the fields that were filled in from a cited source's copy with that source's words."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from editor.claims.batch import Backing
from editor.claims.jobs.backings import BackingBuilder
from editor.claims.jobs.ledger import adding_edits
from editor.claims.jobs.statements import PageStatements
from editor.claims.statement import Statement
from editor.errors import Refused
from editor.page.reader import Page
from editor.sources.jobs.library import Library
from editor.wiki.transaction import Edit
from editor.wiki.view import View


def prefilled_edits(
    view: View, library: Library, page: Page, stated: Iterable[tuple[str, Mapping[str, str]]]
) -> tuple[list[str], list[Edit]]:
    """Return the fields that gain a backing, and the edits for that. No backing is replaced.

    `stated` has each source's URL with the fields that it states, and its own words for them.
    """
    builder = BackingBuilder(statements := PageStatements(view, library, page))
    unbacked = [each.statement for each in statements.backed.values() if not each.backing]
    found: dict[Statement, Backing] = {}
    for url, fields in stated:
        for statement in unbacked:
            if statement.path in fields and statement not in found:
                with suppress(Refused):  # such as a passage that is too long to quote
                    passages = _passages(statements, url, statement, fields[statement.path])
                    if quotes := [builder.quote(statement, url, words) for words in passages]:
                        found[statement] = builder.backing(statement, quotes)
    edits = adding_edits(view, statements.summary.id, statements.ledger, list(found.values()))
    return list(dict.fromkeys(each.path for each in unbacked if each in found)), edits


def _passages(page: PageStatements, url: str, statement: Statement, words: str) -> list[str]:
    """List what states a field: a data file's values for it, or else the words to look for."""
    source = page.source(url)
    passages = source.document.passages if source else ()
    if values := [each.text for each in passages if each.field == statement.path]:
        return values
    if words.startswith(("http://", "https://")):  # it may also be the start of another address
        whole = re.compile(re.escape(words) + r"(?:\.git|/)?(?![./]?[\w/-])")
        return [each.text for each in passages if whole.search(each.text)][:1]
    # Each sentence of a summary is a statement of its own.
    return [statement.text if statement.path == "summary" else words] if words else []
