"""Finds the checked statements of the revisions that a release publishes."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from editor.claims.jobs.ledger import read_ledger
from editor.claims.jobs.ledgers import Ledgers, divide_pages
from editor.claims.statement import statements_of
from editor.release.citations import published_statements
from editor.rules.context import Context
from editor.rules.standing import Approval
from editor.rules.summary import Summary
from editor.sources.jobs.library import cited_urls
from editor.wiki.view import View


class Revision(NamedTuple):
    """The published words of a page, and the page under whose ids their checks are filed."""

    page: Summary
    holder: Summary
    approval: Approval | None  # that holds the words, if the page has others by now


def checked_statements(
    view: View, revisions: Mapping[str, Revision], context: Context, *, use_cache: bool
) -> dict[str, str]:
    """Return, as JSON, the checked statements of each revision that has any."""
    if not (ledgers := Ledgers(view)):
        return {}

    def work_out(names: list[str]) -> Iterator[str]:
        current = divide_pages(view, [name for name in names if not revisions[name].approval])
        for page, holder, approval in map(revisions.__getitem__, names):
            if approval:
                copy = view.approvals.page(approval)
                statements, urls = statements_of(copy.meaning), cited_urls(copy)
            else:
                statements, urls = next(current)
            # After a rename that waits for review, a check may name the new id.
            named = page._replace(former_ids=(*page.former_ids, holder.id, *holder.former_ids))
            backed = read_ledger(view, holder)[0].backed(statements, named, urls, context)
            found = published_statements(backed)
            yield json.dumps(found) if found else ""

    pages = {
        name: (each.page, each.holder)
        for name, each in revisions.items()
        if ledgers.files(each.holder)
    }
    # A signature is never taken on a cache's word.
    name = "published-statements" if use_cache and not context.signatures else None
    return {each: text for each, text in ledgers.cached(name, pages, work_out).items() if text}
