"""Finds the checked statements of the revisions that a release publishes."""

from editor.claims.jobs.ledger import backed_statements, read_ledger
from editor.page.reader import Page
from editor.release.citations import packed_statements
from editor.rules.context import Context
from editor.rules.summary import Summary
from editor.wiki.view import View


def checked_statements(
    view: View, page: Page, summary: Summary, holder: Summary, context: Context
) -> bytes:
    """Pack the checked statements of a revision, whose checks are filed under `holder`'s ids."""
    # After a rename that waits for review, a check may name the new id.
    named = summary._replace(former_ids=(*summary.former_ids, holder.id, *holder.former_ids))
    return packed_statements(backed_statements(read_ledger(view, holder)[0], page, named, context))
