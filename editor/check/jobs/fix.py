"""Makes the repairs that can be made in only one way, and commits nothing."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from editor.check.jobs.copies import mended_copies
from editor.errors import Code, Refused
from editor.page.repairs import REPAIRED_RULES, Repair, repaired
from editor.rules import copies
from editor.store.merging import mark_resolved, unmerged_files
from editor.wiki.arguments import job
from editor.wiki.copy_edits import copy_edit
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


class FixedPage(NamedTuple):
    """Says what was repaired in one page or approved copy."""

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
    """Repair these pages and their copies, or all. No digest is rewritten to fit new words.

    `expect` holds the digests that a dry run gave. Any other file that needs repair is refused.
    """
    with transaction(wiki) as tx:
        view = tx.working()
        ids = view.resolve(pages)
        found = [*_in_pages(view, ids or list(view.summaries)), *_in_copies(view, ids)]
        fixed = []
        for name, edit, repairs in found:
            digest = f"sha256:{hashlib.sha256(edit.old or b'').hexdigest()}"
            if expect and digest not in expect:
                raise Refused(
                    f"{edit.path} is not the file that you expected: its digest is {digest}",
                    "Nothing was changed. Look again: benchwiki check --fix --dry-run",
                    code=Code.CHANGED_MEANWHILE,
                )
            fixed.append(FixedPage(name, edit.path, digest, repairs))
        if found and not dry_run:
            tx.write(edit for _, edit, _ in found)
            in_repo = view.snapshot.in_repo
            unmerged = unmerged_files(wiki.repo, in_repo(copies.FOLDER))
            if settled := unmerged.keys() & {in_repo(each.path) for each in fixed}:
                mark_resolved(wiki.repo, settled)
    return Fixed(fixed, dry_run)


def _in_pages(view: View, ids: list[str]) -> Iterator[tuple[str, Edit, list[Repair]]]:
    for page_id in ids:
        if any(found.rule in REPAIRED_RULES for found in view.summary(page_id).findings):
            old, path = view.content(page_id), view.path_of(page_id)
            new, repairs = repaired(old, path, view.schema)
            if repairs:
                yield page_id, Edit(path, old, new), repairs


def _in_copies(view: View, ids: list[str]) -> Iterator[tuple[str, Edit, list[Repair]]]:
    for name, copy, repair in mended_copies(view, ids):
        yield name, copy_edit(view, name, copy), [repair]
