"""Turns pydantic's errors into findings, for pages, evidence and settings alike."""

from collections.abc import Callable, Iterator

from pydantic import ValidationError

from editor.errors import Unreadable
from editor.findings import Finding
from editor.page.yamltext.tree import Path, dotted
from editor.text import quoted

# Explaining and locating a finding takes time, and nobody reads the thousandth.
MAX_FINDINGS = 200


def explain(
    error: ValidationError,
    whole: str,
    fix_for_unknown_key: Callable[[Path], str],
    as_written: Callable[[Path], Path] = lambda path: path,
) -> Iterator[tuple[Path, Finding]]:
    """Yield each fault's path and its finding, to which the caller adds the file and the place.

    `whole` is what to call the outermost mapping, such as "a page".
    """
    for details in error.errors(include_url=False)[:MAX_FINDINGS]:
        path = as_written(details["loc"])
        name, cause = dotted(path) or whole, details.get("ctx", {}).get("error")
        if details["type"] == "extra_forbidden":
            rule, fix = "unknown-key", fix_for_unknown_key(path)
            message = f"{dotted(path[:-1]) or whole} has no key {quoted(path[-1])}"
        elif details["type"] == "missing":
            rule, message, fix = "required", f"{name} is missing", "Add it."
        elif isinstance(cause, Unreadable):
            rule, message, fix = cause.finding.rule, f"{name} {cause.message}", cause.fix
        else:
            reason = details["msg"].removeprefix("Value error, ").removeprefix("Input ")
            rule, message = "type", f"{name} {reason}, not {quoted(details['input'])}"
            fix = "Correct the value, or delete it to use the default."
        yield path, Finding(rule=rule, field=dotted(path), message=message, fix=fix)
