"""`check --fix`: makes the repairs that can be made in only one way, and commits nothing."""

import hashlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

from editor.errors import Code, Refused
from editor.page.repairs import REPAIRED_RULES, Repair, repaired
from editor.wiki.arguments import job
from editor.wiki.transaction import Edit, transaction
from editor.wiki.wiki import Wiki


class FixedPage(NamedTuple):
    """Says what was repaired in one page."""

    id: str
    path: str
    digest: str  # of the file as it was found: a page with errors has no meaning to digest
    repairs: list[Repair]


class Fixed(NamedTuple):
    """Lists the pages that were repaired, or in a dry run would be."""

    pages: list[FixedPage]
    dry_run: bool


@job
def fix(
    wiki: Wiki, pages: Sequence[str] = (), *, dry_run: bool = False, expect: Collection[str] = ()
) -> Fixed:
    """Repair the named pages, or all. No digest is rewritten, so new words void a sign-off.

    `expect` holds the digests that a dry run gave. Any other file that needs repair is refused.
    """
    with transaction(wiki) as tx:
        view = tx.working()
        fixed, edits = [], []
        for page_id in view.resolve(pages) or view.summaries:
            if not any(found.rule in REPAIRED_RULES for found in view.summary(page_id).findings):
                continue
            old, path = view.content(page_id), view.path_of(page_id)
            new, repairs = repaired(old, path, view.schema)
            if not repairs:
                continue
            digest = f"sha256:{hashlib.sha256(old).hexdigest()}"
            if expect and digest not in expect:
                raise Refused(
                    f"{path} is not the file that you expected: its digest is {digest}",
                    "Nothing was changed. Look again: benchwiki check --fix --dry-run",
                    code=Code.CHANGED_MEANWHILE,
                )
            fixed.append(FixedPage(page_id, path, digest, repairs))
            edits.append(Edit(path, old, new))
        if edits and not dry_run:
            tx.write(edits)
    return Fixed(fixed, dry_run)
