"""Writes sign-offs into pages, all or none, in one commit."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from editor.claims.report import PageClaims
from editor.errors import BenchwikiError
from editor.page.reader import Page
from editor.rules.context import Context
from editor.rules.signoffs.stamps import Signoffs
from editor.rules.signoffs.writing import with_signoffs
from editor.rules.summary import Summary, summarize
from editor.threads.thread import Thread
from editor.wiki.commit_messages import Act
from editor.wiki.signing import Signer, sign_each, signer_name
from editor.wiki.transaction import Edit, Transaction
from editor.wiki.view import View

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
    unrecorded: Sequence[str] = ()  # researched, with too many passages for a file of citations

    @property
    def restored(self) -> list[str]:
        """List the pages that `amend` found back at their approved words."""
        amended = set(self.amended)
        return [page for page in self.pages if self.act is Act.AMEND and page not in amended]


def sign_pages(
    tx: Transaction,
    pages: Sequence[str],
    act: Act,
    decide: _Decide,
    name: str | None,
    keep_going: bool,
    reason: str = "",
    also: Callable[[View, Collection[str]], list[Edit]] = lambda view, signed: [],
    revise: Callable[[View, str], Page] = View.page,
) -> Signed:
    """Give each page the sign-offs that `decide` returns for it, and commit them together.

    `also` gets the pages that passed, and returns other edits for the same commit. `revise`
    gives each page with the words that are to be signed.
    """
    view = tx.working()
    signer, context = Signer(view, signer_name(tx, name), tx.today), view.context(tx.today)
    given: dict[str, Signoffs] = {}

    def sign(page_id: str, signer: Signer) -> list[Edit]:
        old, page = view.content(page_id), revise(view, page_id)
        given[page_id] = decide(summarize(page), signer, context)
        return [Edit(page.path, old, with_signoffs(page, given[page_id]))]

    ids, others = view.resolve(pages), partial(also, view)
    done = sign_each(tx, signer, act, ids, sign, keep_going=keep_going, reason=reason, also=others)
    return Signed(act, signer.name, *done, [each for each in done.signed if given[each].pending])
