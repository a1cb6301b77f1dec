"""Formats the results of `diff` and `log` as JSON."""

from typing import Any

from editor.diff.jobs.comparison import PageDiff
from editor.diff.jobs.diff import Diff
from editor.diff.jobs.log import Story
from editor.threads.views import thread_json
from editor.ui.changes import change_json
from editor.ui.json import json_form
from editor.ui.paging import extent_json


@json_form.register
def diff_json(diff: Diff) -> dict[str, Any]:
    """Return a diff as the JSON object that docs/reference/diff-and-merge.md describes."""
    pages = list(map(page_diff_json, diff.pages))
    if_any = {"never_approved": diff.never_approved, "files": list(map(page_diff_json, diff.files))}
    return {"pages": pages} | {key: value for key, value in if_any.items() if value}


def page_diff_json(page: PageDiff) -> dict[str, Any]:
    """Return one page's diff as JSON.

    Keys after the first three appear only if they hold something.
    """
    if_any = {
        "signoff": list(map(change_json, page.signoff)),
        "effect": page.effect,
        "old_id": page.old_id,
        "unparsed": page.unparsed,
        "derived": list(map(change_json, page.derived)),
    }
    always = {"id": page.id, "status": page.status, "changes": list(map(change_json, page.changes))}
    return always | {key: value for key, value in if_any.items() if value}


@json_form.register
def log_json(story: Story) -> dict[str, Any]:
    """Return a page's log as JSON, with each commit beside its diff."""
    entries = [
        {
            "commit": commit.id,
            "author": commit.author,
            "time": commit.time,
            "subject": commit.subject,
        }
        | page_diff_json(page)
        for commit, page in story.entries
    ]
    return {
        "id": story.id,
        "field": story.field,
        "threads": list(map(thread_json, story.threads)),
        "entries": entries,
        "shallow": story.is_cut_off,
        "retractions": [entry._asdict() for entry in story.retractions],
        **extent_json(story.extent),
    }
