"""Signs a rename's edits as amendments, in the pages that have no other unsigned edit."""

from editor.errors import Code, Refused
from editor.findings import errors_in
from editor.rules.context import Context
from editor.rules.state import Assessment, State, assess
from editor.rules.summary import Summary, summarize
from editor.signoff.digest import Digests
from editor.signoff.stamps import Signoffs
from editor.wiki.amending import Bases, amended
from editor.wiki.identity import Signer
from editor.workflow.rename.rewriting import Rewrite


class Amender:
    """Gives each rewritten page one more amendment, if every word that it had was signed."""

    def __init__(self, bases: Bases, context: Context, reason: str, found: list[Rewrite]) -> None:
        self._context, self._reason = context, reason
        self.before = {
            rewrite.id: assess(summarize(rewrite.before), context, warnings=False)
            for rewrite in found
        }
        self._after = {rewrite.id: summarize(rewrite.after) for rewrite in found}
        self._bases = {
            page.id: bases.of(page.summary) for page in self.before.values() if _is_signed(page)
        }

    def signoffs(self, signer: Signer, *, dry_run: bool) -> dict[str, Signoffs]:
        """Return the new sign-offs of the pages that are amended, by their ids until now."""
        if dry_run:
            signer = signer.rehearsal()
        else:
            signer.sign_ahead(self._bases, self._decide)
        return {name: self._decide(self.before[name].summary, signer) for name in self._bases}

    def _decide(self, before: Summary, signer: Signer) -> Signoffs:
        base = self._bases[before.id]
        if not before.signoffs.pending and before.digest != Digests.of(base.page).v2:
            message = f"{before.id} differs from its last committed approval"
            raise Refused(message, "Commit it first.", code=Code.NOT_READY)
        return amended(self._after[before.id], base, signer, self._reason, self._context)


def _is_signed(page: Assessment) -> bool:
    """Tell whether a page was approved, and any change since is somebody's amendment."""
    is_sound = page.state in (State.APPROVED, State.AMENDED, State.STALE)
    return is_sound and page.summary.signoffs.review.is_present and not errors_in(page.findings)
