"""Anchors a thread to a statement: by its field, or by its words where they stand."""

from collections.abc import Iterable

from editor.claims.statement import Statement, statements_of
from editor.errors import Code, UsageError
from editor.page.changes.location import Opening, Section
from editor.page.field_text import value_of
from editor.page.quotes import Passage
from editor.page.reader import Page
from editor.text import did_you_mean, quoted
from editor.threads.thread import Thread
from editor.threads.words import Text, anchor_passage, read_text


def anchor_statement(page: Page, page_id: str, name: str) -> dict[str, object]:
    """Return the parts of a comment that hold it to the statement with this id or version."""
    every = {each.id: each for each in statements_of(page.meaning)}
    if not (statement := every.get(name.strip().lower().partition(":")[0])):
        message = f"{page_id} has no statement {quoted(name)}; an edit gives one a new id"
        fix = did_you_mean(name, every, f"List them: benchwiki claims {page_id} --all")
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    field = None if statement.is_in_body else statement.path
    beside = [each for each in every.values() if each.path == statement.path]
    parts: dict[str, object] = {"statement": statement.id, "field": field}
    if field and len(beside) == 1:
        return parts | {"value": value_of(page, field)}
    text = read_text(page, field)
    passage = _place(text, beside[: beside.index(statement) + 1])
    return parts | {"quote": passage and anchor_passage(text, passage)}


def by_statement(threads: Iterable[Thread]) -> dict[str, list[Thread]]:
    """Map the id of each statement that has unresolved threads to them."""
    found: dict[str, list[Thread]] = {}
    for thread in threads:
        if thread.first.statement and not thread.is_resolved:
            found.setdefault(thread.first.statement, []).append(thread)
    return found


def _place(text: Text, statements: list[Statement]) -> Passage | None:
    """Find the last of a section's or field's statements. Those before it tell twins apart."""
    found, start = None, 0
    for statement in statements:
        places = text.find(" ".join(statement.parts) or statement.text)
        here = [each for each in places if _is_at(text, each, statement)] or places
        found = next((each for each in here if each.start >= start), next(iter(here), None))
        start = found.end if found else start
    return found


def _is_at(text: Text, passage: Passage, statement: Statement) -> bool:
    title = text.section(passage)
    return statement.path == (Section(title).path if title else Opening.path)
