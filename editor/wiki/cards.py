"""Reads a wiki's model cards."""

from editor.errors import Refused
from editor.findings import Finding
from editor.records.coverage import Card, Coverage, read_card
from editor.store.many_files import read_each
from editor.text import counted
from editor.wiki.view import View

READING_CARDS = "Reading model cards"


def card_paths(view: View) -> list[str]:
    """List the Markdown files in the folder of model cards."""
    return view.snapshot.files(view.settings.models, ".md", deep=True)


def read_cards(view: View, paths: list[str]) -> Coverage:
    """Read model cards into the scores that they give for each page.

    Raises `Refused` with a finding for each card that cannot be read.
    """
    found = list(read_each(view.snapshot, paths, read_card, view.shown_as(READING_CARDS)))
    if findings := [each for each in found if isinstance(each, Finding)]:
        raise Refused(f"{counted(len(findings), 'model card')} cannot be read", findings=findings)
    return Coverage(each for each in found if isinstance(each, Card))
