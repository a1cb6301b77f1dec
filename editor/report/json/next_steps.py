"""This module gives what waits for one person as JSON."""

from typing import Any

from editor.workflow.next_steps import NextSteps


def next_steps_json(steps: NextSteps) -> dict[str, Any]:
    """Return the person, the last release, the pages under each task, and the evidence."""
    return {
        "name": steps.name,
        "as_of": steps.as_of.isoformat(),
        "total": steps.total,
        "last_release": steps.last_release,
        "tasks": {task: [page.id for page in pages] for task, pages in steps.tasks.items()},
        "evidence": steps.evidence,
    }
