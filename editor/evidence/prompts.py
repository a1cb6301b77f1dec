"""Leads a reviewer through one evidence file after another."""

from collections.abc import Collection, Sequence

from editor.errors import Refused
from editor.evidence.jobs import review as jobs
from editor.evidence.jobs.subject import evidence_to_sign
from editor.evidence.views.review import (
    evidence_brief_text,
    signed_evidence_text,
)
from editor.text import counted
from editor.threads.jobs.comment import comment
from editor.threads.views import commented_text
from editor.ui import asking, keys, terminal
from editor.ui.errors import error_lines
from editor.ui.paging import tell_extent
from editor.wiki.paging import Window
from editor.wiki.wiki import Wiki

_CHOICES = {"a": "approve", "r": "request changes", "c": "comment", "s": "skip", "q": "quit"}


def review_each_evidence(
    wiki: Wiki,
    ids: Sequence[str],
    name: str | None,
    expect: Collection[str],
    commit: bool,
    window: Window,
    jointly: bool,
) -> bool:
    """Ask for a decision on each file and sign it at once. Return False if one was refused."""
    if not ids:
        ids = jobs.evidence_queue(wiki, name)
        terminal.show([f"Waiting for your review: {counted(len(ids), 'evidence file')}."])
    ids, extent = window.cut(ids)
    tell_extent(extent)
    is_smooth = True
    for number, each in enumerate(ids, 1):
        try:
            evidence_to_sign(wiki.working(), each).require_as_read(expect)
            if not _decide(wiki, each, f"{each} ({number} of {len(ids)})", name, jointly, commit):
                break
        except Refused as error:
            terminal.tell(error_lines(error))
            is_smooth = False
    return is_smooth


def _decide(
    wiki: Wiki, evidence_id: str, label: str, name: str | None, jointly: bool, commit: bool
) -> bool:
    """Show one file until it is decided on or skipped. Return False if the reviewer quits."""
    while True:
        shown = jobs.brief_evidence(wiki, evidence_id, name, jointly=jointly)
        lines = evidence_brief_text(shown, terminal.width())
        terminal.show_paged(wiki, lines, rows_below=len(keys.legend(_CHOICES)) + 1)
        ids, expect = [evidence_id], [shown.digest]
        match keys.ask(label, _CHOICES, "s", at_once=()):
            case "a":
                is_joint = bool(shown.jointly_with)
                signed = jobs.approve_evidence(
                    wiki, ids, name=name, expect=expect, jointly=is_joint, commit=commit
                )
            case "r" if note := _ask("What has to change?"):
                signed = jobs.request_evidence_changes(
                    wiki, ids, note, name=name, expect=expect, commit=commit
                )
            case "c" if text := _ask("Your comment"):
                said = comment(wiki, evidence_id, text, evidence=True, name=name, commit=commit)
                terminal.show(commented_text(said, terminal.width()))
                continue
            case "r" | "c":
                continue
            case "s":
                terminal.show([f"Skipped {evidence_id}"])
                return True
            case _:
                return False
        terminal.show(signed_evidence_text(signed))
        return True


def _ask(label: str) -> str:
    return asking.text(label, "Leave it empty to go back.").strip()
