"""Finds the JSON form of any job's result. Each view registers its own with `json_form`."""

from functools import singledispatch
from typing import Any

from editor.errors import Code, UsageError


@singledispatch
def json_form(result: object) -> dict[str, Any]:
    """Return what `--format json` prints for a result or an error."""
    message = f"a {type(result).__name__} has no JSON form"
    raise UsageError(message, "Give a job's whole result.", code=Code.INVALID_ARGUMENT)
