"""Defines the desk's screens for reviewing the evidence that makes a benchmark eligible."""

from collections.abc import Callable
from urllib.parse import quote, urlencode

from starlette.responses import Response

from editor.errors import BenchwikiError, Code, Refused
from editor.evidence.jobs.review import (
    approve_evidence,
    brief_evidence,
    evidence_changes,
    evidence_queue,
    request_evidence_changes,
)
from editor.evidence.model import Evidence
from editor.threads.jobs.comment import comment
from editor.ui.desk import DeskRequest, Done, Remembered, get, once, post, status_of


class _ShownEvidence(Remembered[Evidence]):
    """Keeps each file that was shown, by digest, so that a refusal can say what changed."""


def list_evidence(request: DeskRequest) -> Response:
    """List the evidence that waits for this person."""
    return request.render("evidence/list.html", ids=evidence_queue(request.wiki, request.name))


def show_evidence(request: DeskRequest, error: BenchwikiError | None = None) -> Response:
    """Show one file, with what approving it would do, and why the last attempt was refused."""
    jointly = request.field("jointly") or request.query.get("jointly")
    try:
        shown = brief_evidence(
            request.wiki, request.path["evidence"], request.name, jointly=bool(jointly)
        )
    except Refused as refusal:
        if refusal.code is not Code.OWN_WORK or jointly:
            raise
        return request.render(
            "evidence/own.html", status_of(refusal), error=refusal, id=request.path["evidence"]
        )
    seen = request.field("expect") or request.query.get("seen")
    if not (seen or error):  # the address names what is shown, so that a reload tells what was read
        query = urlencode({"seen": shown.digest} | ({"jointly": "1"} if jointly else {}))
        return request.redirect(f"/evidence/{quote(request.path['evidence'])}?{query}")
    files = request.desk.kept(_ShownEvidence)
    files.keep(shown.digest, shown.evidence)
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
        request.require_no_note()
        jointly = bool(request.field("jointly"))
        signed = approve_evidence(
            request.wiki, ids, name=request.name, expect=expect, jointly=jointly
        )
        verb = "Gave half of a joint approval to" if signed.half_approved else "Approved"
        return _onward(request, f"{verb} the evidence for {signed.ids[0]}.")

    return _acting(request, act)


def send_back(request: DeskRequest) -> Response:
    """Request changes to the file that was shown, and go on to the next."""
    ids, expect, note = [request.path["evidence"]], [request.field("expect")], request.field("note")

    def act() -> Done:
        sent = request_evidence_changes(request.wiki, ids, note, name=request.name, expect=expect)
        return _onward(request, f"Sent back the evidence for {sent.ids[0]}.")

    return _acting(request, act)


def say(request: DeskRequest) -> Response:
    """Comment on the file, or answer one of its threads, and show it again."""
    evidence_id, reply = request.path["evidence"], request.field("reply") or None

    def act() -> Done:
        text, resolve = request.field("text"), bool(request.field("resolve"))
        comment(
            request.wiki,
            evidence_id,
            text,
            evidence=True,
            reply=reply,
            resolve=resolve,
            name=request.name,
        )
        query = "?jointly=1" if request.field("jointly") else ""
        return Done(f"/evidence/{quote(evidence_id)}{query}", "Saved your comment.")

    return _acting(request, act)


def _onward(request: DeskRequest, notice: str) -> Done:
    waiting = evidence_queue(request.wiki, request.name)
    return Done(f"/evidence/{quote(waiting[0])}" if waiting else "/evidence", notice)


def _acting(request: DeskRequest, act: Callable[[], Done]) -> Response:
    try:
        return request.redirect(*once(request, act))
    except BenchwikiError as error:
        return show_evidence(request, error)


ROUTES = [
    get("/evidence", list_evidence),
    get("/evidence/{evidence}", show_evidence),
    post("/evidence/{evidence}", approve),
    post("/evidence/{evidence}/send-back", send_back),
    post("/evidence/{evidence}/comment", say),
]
