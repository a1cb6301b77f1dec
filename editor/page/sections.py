"""Defines the standard `##` sections of a page."""

from editor.page.schema.standard import PageKind

STANDARD_SECTIONS = (
    "What it measures",
    "How it is scored",
    "Dataset and licence",
    "Who publishes it",
    "Lineage",
    "Saturation and contamination",
    "How to run it",
    "Reading the numbers",
)
_BY_SPELLING = {title.lower(): title for title in STANDARD_SECTIONS}


def required_sections(kind: PageKind) -> tuple[str, ...]:
    """Return the titles of the sections that a page of this kind must have."""
    if kind is PageKind.SUBSET:
        return STANDARD_SECTIONS[0], STANDARD_SECTIONS[-1]
    return STANDARD_SECTIONS


def clean_title(title: str) -> str:
    """Return a standard section's title in its standard spelling, and any other title as it is."""
    return _BY_SPELLING.get(title.lower().replace("license", "licence"), title)
