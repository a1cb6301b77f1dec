"""Defines the MCP tool that shares work. Its docstring is what the model is told of it."""

from typing import Annotated

from pydantic import Field

from editor.team.jobs import sync as job
from editor.team.views import synced_json
from editor.ui.tools import Answer, Session, paged


def sync(
    session: Session,
    new_branch: Annotated[
        str | None, Field(description="First move the unshared commits to a branch of this name.")
    ] = None,
) -> Answer:
    """Fetch the team's work and push what you have signed, which hands it in.

    Call it before you start and after you sign. Read `problems`: your work went only if `went`
    lists it. If the main branch refuses the push, call it again with `new_branch`.
    """
    with session.open() as wiki:
        answer = synced_json(job.sync(wiki, new_branch=new_branch, name=session.name))
    return answer | {key: paged(answer[key]) for key in ("came", "elsewhere")}
