"""Writes the message of a commit that signs pages."""

from collections.abc import Collection
from enum import StrEnum

from editor.text import counted

_MOST_IN_SUBJECT = 3
_MOST_IN_BODY = 100


class Act(StrEnum):
    """What a signer does. Its value starts the commit message."""

    RESEARCH = "Research"
    RENEW = "Renew"
    AMEND = "Amend"
    APPROVE = "Approve"
    REQUEST_CHANGES = "Request changes to"
    CHECK = "Check statements of"
    APPROVE_EVIDENCE = "Approve the evidence for"
    SEND_BACK_EVIDENCE = "Request changes to the evidence for"

    @property
    def noun(self) -> str:
        """Name the kind of thing that is signed."""
        return "evidence file" if "evidence" in self else "page"


_TRAILERS = {
    Act.RESEARCH: "Researched-by",
    Act.RENEW: "Researched-by",
    Act.AMEND: "Amended-by",
    Act.APPROVE: "Reviewed-by",
    Act.CHECK: "Checked-by",
    Act.APPROVE_EVIDENCE: "Reviewed-by",
    Act.SEND_BACK_EVIDENCE: "Changes-requested-by",
    Act.REQUEST_CHANGES: "Changes-requested-by",
}
SIGNING_TRAILER = f"^({'|'.join(sorted(set(_TRAILERS.values())))}): "  # a POSIX pattern


def named_in_subject(ids: Collection[str]) -> str:
    """Name a few pages for the subject of a commit, or count them if they are many."""
    return ", ".join(ids) if len(ids) <= _MOST_IN_SUBJECT else counted(len(ids), "page")


def signing_message(act: Act, ids: list[str], name: str, reason: str) -> str:
    """Write the message that says who signed these pages, and why."""
    listed = "".join(f"- {page_id}\n" for page_id in ids[:_MOST_IN_BODY])
    more = f"- and {len(ids) - _MOST_IN_BODY:,} more\n" if len(ids) > _MOST_IN_BODY else ""
    body = f"{listed}{more}\n" if len(ids) > _MOST_IN_SUBJECT else ""
    trailer = (f"Reason: {reason}\n" if reason else "") + f"{_TRAILERS[act]}: {name}\n"
    return f"{act} {named_in_subject(ids)}\n\n{body}{trailer}"
