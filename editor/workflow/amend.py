"""`amend`: signing an edit to approved pages, which keep their researcher, reviewer and expiry."""

from collections.abc import Collection, Sequence

from editor.page.reader import Page
from editor.rules.context import Context
from editor.rules.summary import Summary
from editor.signoff.stamps import Signoffs
from editor.wiki.amending import Bases, amended
from editor.wiki.arguments import job
from editor.wiki.claims import Examiner
from editor.wiki.commit_messages import Act
from editor.wiki.expectation import require_unchanged
from editor.wiki.identity import Signer
from editor.wiki.signing import Signed, one_line_of_text, sign_pages
from editor.wiki.wiki import Wiki


@job
def amend(
    wiki: Wiki,
    pages: Sequence[str],
    reason: str,
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    keep_going: bool = False,
    commit: bool = True,
) -> Signed:
    """Sign each page's difference from its last approved revision. The reason is published.

    A page whose approved words are back loses its pending amendments instead.
    `expect` holds the digests of the words that the amender stands by.
    """
    reason = one_line_of_text(reason, "--reason", "Say why the page was changed.")
    bases, examiner = Bases(wiki), Examiner(wiki)
    approved: dict[str, Page] = {}  # of the pages with copies

    def decide(page: Summary, signer: Signer, context: Context) -> Signoffs:
        require_unchanged(page, expect)
        base = bases.of(page)
        if examiner.has_copies(base.page):
            approved[page.id] = base.page
        return amended(page, base, signer, reason, context)

    signed = sign_pages(wiki, pages, Act.AMEND, decide, name, keep_going, commit, reason)
    view, ids = wiki.working(), [page_id for page_id in signed.amended if page_id in approved]
    changed = [
        examiner.claims(page_id, view.page(page_id), since=approved[page_id], sentences=False)
        for page_id in wiki.progress(ids, len(ids), "Checking claims")
    ]
    return signed._replace(claims=changed)
