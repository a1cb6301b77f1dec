"""`keep-unsigned`: letting the sign-offs made so far stand once signatures are required."""

from contextlib import suppress
from typing import NamedTuple

from editor.signoff.signatures import unsigned_text
from editor.signoff.stamps import Signoffs
from editor.store.edits import Edit, apply_edits
from editor.store.files import exclusively
from editor.workflow.approvals import ReviewLost, is_as_reviewed, last_approval
from editor.workflow.wiki import Wiki


class KeptUnsigned(NamedTuple):
    path: str
    pages: dict[str, list[Signoffs]]


def keep_unsigned(wiki: Wiki) -> KeptUnsigned:
    """List the committed sign-offs that have no signature, last approved revisions included."""
    with exclusively(wiki.repo):
        view = wiki.working()
        committed = wiki.at(wiki.repo.commit_of("HEAD")).under(view.policy)
        history = committed.history()
        pages: dict[str, list[Signoffs]] = {}
        labels: dict[str, str] = {}
        for page_id, page in committed.summaries.items():
            is_bound = page.digest and not page.signoffs.mismatched(page.digest)
            found = [page.signoffs] if is_bound else []
            with suppress(ReviewLost):
                if not is_as_reviewed(page) and (old := last_approval(committed, history, page_id)):
                    found.append(old.signoffs)
            for signoffs in found:
                stamps = (stamp for _, stamp in signoffs.present() if not stamp.signature)
                if unsigned := {stamp.digest: page_id for stamp in stamps if stamp.digest}:
                    pages.setdefault(page_id, []).append(signoffs)
                    labels |= unsigned
        path = view.settings.unsigned_signoffs
        new = unsigned_text(labels).encode()
        apply_edits(wiki.tree, [Edit(path, view.snapshot.read(path), new)])
    return KeptUnsigned(path, pages)
