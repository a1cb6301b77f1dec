"""Review of the evidence that makes a benchmark eligible."""

from urllib.parse import quote, urlencode

from starlette.responses import Response

from editor.errors import BenchwikiError
from editor.evidence.jobs.review import (
    approve_evidence,
    brief_evidence,
    evidence_changes,
    evidence_queue,
)
from editor.evidence.model import Evidence
from editor.ui.desk import DeskRequest, get, post, status_of
from editor.ui.once import Done, once


class _ShownEvidence(dict[str, Evidence]):
    """Keeps each file that was shown, by digest, so that a refusal can say what changed."""


def list_evidence(request: DeskRequest) -> Response:
    """List the evidence that waits for this person."""
    return request.render("evidence/list.html", ids=evidence_queue(request.wiki, request.name))


def show_evidence(request: DeskRequest, error: BenchwikiError | None = None) -> Response:
    """Show one file, with what approving it would do, and why the last attempt was refused."""
    shown = brief_evidence(request.wiki, request.path["evidence"], request.name)
    seen = request.field("expect") or request.query.get("seen")
    if not (seen or error):  # the address names what is shown, so that a reload tells what was read
        query = urlencode({"seen": shown.digest})
        return request.redirect(f"/evidence/{quote(request.path['evidence'])}?{query}")
    files = request.desk.kept(_ShownEvidence)
    files[shown.digest] = shown.evidence
    before = files.get(seen or "")
    return request.render(
        "evidence/evidence.html",
        status_of(error) if error else 200,
        shown=shown,
        error=error,
        has_changed=seen != shown.digest,
        moved=evidence_changes(before, shown.evidence) if before else [],
    )


def approve(request: DeskRequest) -> Response:
    """Sign the file that was shown, and go on to the next."""
    ids, expect = [request.path["evidence"]], [request.field("expect")]

    def act() -> Done:
        signed = approve_evidence(request.wiki, ids, name=request.name, expect=expect)
        waiting = evidence_queue(request.wiki, request.name)
        onward = f"/evidence/{quote(waiting[0])}" if waiting else "/evidence"
        return Done(onward, f"Approved the evidence for {signed.ids[0]}.")

    try:
        return request.redirect(*once(request, act))
    except BenchwikiError as error:
        return show_evidence(request, error)


ROUTES = [
    get("/evidence", list_evidence),
    get("/evidence/{evidence}", show_evidence),
    post("/evidence/{evidence}", approve),
]
