"""Writes sign-offs into pages, all or none, in one commit."""

from collections.abc import Callable, Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from editor.claims.jobs.citations import is_only_reformatted
from editor.claims.report import PageClaims
from editor.errors import BenchwikiError, Refused
from editor.page.reader import Page
from editor.rules.context import Context
from editor.rules.signoffs.stamps import Signoffs
from editor.rules.signoffs.writing import with_signoffs
from editor.rules.summary import Summary, summarize, summarize_file
from editor.store.edits import Edit, IsHarmless, apply_edits, require_can_commit
from editor.store.files import exclusively
from editor.threads.thread import Thread
from editor.wiki.commit_messages import Act, signing_message
from editor.wiki.signing import Signer, all_or_none, signer_name
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today

LATELY_DAYS = 30  # for so long, a source counts as opened lately
_Decide = Callable[[Summary, Signer, Context], Signoffs]


class Signed(NamedTuple):
    """The outcome of signing some pages."""

    act: Act
    name: str
    pages: list[str]
    refused: dict[str, BenchwikiError]  # only with `keep_going`
    commit: str | None
    amended: Sequence[str] = ()  # those of the pages that are left with a pending amendment
    amendable: Sequence[str] = ()  # those that `research` signed where `amend` would have done
    cleared: Mapping[str, Sequence[Thread]] = MappingProxyType({})  # by an approval, by page
    side_branch: str = ""  # where an approval waits to be merged
    claims: Sequence[PageClaims] = ()  # of the pages with copies, after `research` or `amend`
    unopened: Sequence[str] = ()  # researched, though no source was accessed lately

    @property
    def restored(self) -> list[str]:
        """List the pages that `amend` found back at their approved words."""
        amended = set(self.amended)
        return [page for page in self.pages if self.act is Act.AMEND and page not in amended]


def sign_pages(
    wiki: Wiki,
    pages: Sequence[str],
    act: Act,
    decide: _Decide,
    name: str | None,
    keep_going: bool,
    commit: bool,
    reason: str = "",
    also: Callable[[View, Collection[str]], list[Edit]] = lambda view, signed: [],
    revise: Callable[[View, str], Page] = View.page,
) -> Signed:
    """Give each page the sign-offs that `decide` returns for it, and commit them together.

    `also` gets the pages that passed, and returns other edits for the same commit. `revise`
    gives each page with the words that are to be signed.
    """
    name = signer_name(wiki, name)
    with exclusively(wiki.repo):
        view = wiki.working()
        ids = view.resolve(pages)
        if commit:
            require_can_commit(wiki.repo)
        signer = Signer(view, name, today())
        context = view.context(signer.day)
        edits: dict[str, Edit] = {}
        refused: dict[str, BenchwikiError] = {}
        amended: list[str] = []
        signer.sign_ahead(
            ids, lambda page, trial: decide(summarize(revise(view, page.id)), trial, context)
        )
        for page_id in wiki.progress(ids, len(ids), "Signing"):
            try:
                old, page = view.content(page_id), revise(view, page_id)
                wanted = decide(summarize(page), signer, context)
                edits[page_id] = Edit(page.path, old, with_signoffs(page, wanted))
                amended += [page_id] if wanted.pending else []
            except Refused as error:
                refused[page_id] = error
        if refused and not keep_going:
            raise all_or_none(list(refused.values()), len(ids))
        message = signing_message(act, list(edits), name, reason) if commit and edits else None
        together = [*edits.values(), *also(view, edits)]
        made = apply_edits(wiki.tree, together, message, same_page(view, together))
    return Signed(act, name, list(edits), refused, made, amended)


def same_page(view: View, edits: Sequence[Edit]) -> IsHarmless:
    """Make the check that lets a hook reformat a page, but not change its meaning or sign-offs."""
    written = {edit.path: edit.new or b"" for edit in edits}
    has_same_citations = is_only_reformatted(edits)

    def is_same(path: str, data: bytes) -> bool:
        ours, theirs = (
            summarize_file(each, path, view.schema) for each in (written.get(path, b""), data)
        )
        return has_same_citations(path, data) or (
            ours.digest is not None
            and ours.digest == theirs.digest
            and (ours.signoffs, ours.mismatched) == (theirs.signoffs, theirs.mismatched)
        )

    return is_same
