"""Backs and checks a third of a generated wiki, in the files that `cite` and `review` write."""

import random
from datetime import date

from editor import api
from editor.claims.batch import Backing, Check, Checks, Quote
from editor.claims.jobs.ledger import adding_edits
from editor.claims.ledger import Ledger
from editor.claims.statement import Statement, statements_of
from editor.sources.jobs.library import cited_urls


def check_a_third(wiki: api.Wiki, today: date) -> None:
    """Quote a source for every statement of a third of the pages, and check them all."""
    view, pages = wiki.working(), api.to_json(api.status(wiki))["pages"]
    approved = [page["id"] for page in pages if page["state"] == "approved"]
    chance, written = random.Random(0), 0
    for page_id in chance.sample(approved[1:], len(pages) // 3):  # the walk takes the first
        page = view.page(page_id)
        statements, urls = statements_of(page.meaning), cited_urls(page)
        backings = [_quoted(each, chance.choice(urls)) for each in statements]
        checks = tuple(
            Check(statement=each.id, of=backing.digest(each))
            for each, backing in zip(statements, backings, strict=True)
        )
        made = Checks(page=page_id, by="checker", date=str(today), checks=checks)
        signed = made.model_copy(update={"digest": made.expected_digest})
        for edit in adding_edits(view, page_id, Ledger({}), backings, [signed]):
            (wiki.root / edit.path).parent.mkdir(parents=True, exist_ok=True)
            (wiki.root / edit.path).write_bytes(edit.new or b"")
        written += len(checks)
    counted = api.to_json(api.status(wiki))["pages"]
    assert sum(page["statements"]["checked"] for page in counted) == written


def _quoted(statement: Statement, url: str) -> Backing:
    passage = f"As the authors of the benchmark report in their release notes: {statement.text}"
    quote = Quote(source=url, passage=passage, under=("Documentation", "Results"))
    return Backing(statement=statement.id, text=statement.text, kind="quoted", quotes=(quote,))
