"""Lets the sign-offs made so far stand once signatures are required."""

from typing import NamedTuple

from editor.claims.batch import Checks
from editor.claims.jobs.ledger import read_ledger
from editor.evidence.jobs.signing import unsigned_evidence
from editor.rules.signoffs.signatures import unsigned_text
from editor.rules.signoffs.stamps import Signoffs
from editor.wiki.arguments import job
from editor.wiki.policy import Policy
from editor.wiki.transaction import Edit, transaction
from editor.wiki.wiki import Wiki


class KeptUnsigned(NamedTuple):
    """The outcome of listing the sign-offs that count without a signature."""

    path: str
    pages: dict[str, list[Signoffs]]
    checks: dict[str, list[Checks]]


@job
def keep_unsigned(wiki: Wiki) -> KeptUnsigned:
    """List the committed sign-offs that have no signature, last approved revisions included."""
    with transaction(wiki) as tx:
        view = tx.working()
        committed = tx.head_under(view.policy)
        before = Policy(committed.snapshot)
        path = view.settings.unsigned_signoffs
        # Once signatures are required the list may only shrink, or a forgery would get onto it.
        is_closed = before.settings.signers and committed.snapshot.read(path) is not None
        pages: dict[str, list[Signoffs]] = {}
        checks: dict[str, list[Checks]] = {}
        labels: dict[str, str] = {}
        for page_id, page in committed.summaries.items():
            is_bound = page.digest and not page.mismatched
            found = [page.signoffs] if is_bound else []
            approval = committed.approvals.last(page)
            if approval and approval.page and approval.page.signoffs not in found:
                found.append(approval.page.signoffs)
            for signoffs in found:
                stamps = (stamp for stamp in signoffs.stamps() if not stamp.signature)
                digests = (s.digest for s in stamps if not is_closed or s.digest in before.unsigned)
                if unsigned := dict.fromkeys(filter(None, digests), page_id):
                    pages.setdefault(page_id, []).append(signoffs)
                    labels |= unsigned
            for signed in read_ledger(committed, page)[0].signed:
                if not signed.signature and (not is_closed or signed.digest in before.unsigned):
                    checks.setdefault(page_id, []).append(signed)
                    labels[signed.digest] = f"checks of {page_id}"
        for digest, file in unsigned_evidence(committed):
            if not is_closed or digest in before.unsigned:
                labels[digest] = file
        new = unsigned_text(labels).encode()
        tx.write([Edit(path, view.snapshot.read(path), new)])
    return KeptUnsigned(path, pages, checks)
