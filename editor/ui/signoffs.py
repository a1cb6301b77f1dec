"""Formats a page's sign-offs, for a terminal and as JSON."""

from editor.rules.signoffs.stamps import Amendment, Signoffs
from editor.text import counted


def signoffs_text(signoffs: Signoffs) -> str:
    """Return who researched and who reviewed a page, and when."""
    stamps = (
        f"{role}ed by {signoffs.reviewers(stamp)} on {stamp.date}"
        for role, stamp in signoffs.present()
    )
    amended = [counted(len(signoffs.amendments), "amendment")] if signoffs.amendments else []
    return ", ".join([*stamps, *amended]) or "no sign-offs"


def signoffs_json(signoffs: Signoffs) -> dict[str, str]:
    """Return the day and name of each sign-off, under the keys that a page uses."""
    stamps = [(role, s._replace(name=signoffs.reviewers(s))) for role, s in signoffs.present()]
    return {
        role.key(part): getattr(stamp, part) for role, stamp in stamps for part in ("date", "name")
    }


def amendment_phrase(amendment: Amendment) -> str:
    """Say who amended a page, when and why."""
    return f"amended by {amendment.stamp.name} on {amendment.stamp.date}: {amendment.reason}"
