"""Leads a reviewer through one evidence file after another."""

from collections.abc import Collection, Sequence

from editor.errors import Refused
from editor.evidence.jobs import review as jobs
from editor.evidence.views.review import (
    evidence_brief_text,
    signed_evidence_text,
)
from editor.text import counted
from editor.ui import keys, terminal
from editor.ui.errors import error_lines
from editor.ui.paging import tell_extent
from editor.wiki.paging import Window
from editor.wiki.wiki import Wiki

_CHOICES = {"a": "approve", "s": "skip", "q": "quit"}


def review_each_evidence(
    wiki: Wiki,
    ids: Sequence[str],
    name: str | None,
    expect: Collection[str],
    commit: bool,
    window: Window,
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
            shown = jobs.brief_evidence(wiki, each, name)
            jobs.require_evidence_as_read(wiki, each, expect)
            lines = evidence_brief_text(shown, terminal.width())
            terminal.show_paged(wiki, lines, rows_below=len(keys.legend(_CHOICES)) + 1)
            match keys.ask(f"{each} ({number} of {len(ids)})", _CHOICES, "s", at_once=()):
                case "a":
                    signed = jobs.approve_evidence(
                        wiki, [each], name=name, expect=[shown.digest], commit=commit
                    )
                    terminal.show(signed_evidence_text(signed))
                case "s":
                    terminal.show([f"Skipped {each}"])
                case _:
                    break
        except Refused as error:
            terminal.tell(error_lines(error))
            is_smooth = False
    return is_smooth
