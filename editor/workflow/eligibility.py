"""Dispositions, from a wiki's evidence."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from editor.errors import UsageError
from editor.text import did_you_mean, quoted
from editor.workflow.view import View
from editor.workflow.wiki import Wiki, today

if TYPE_CHECKING:
    from editor.eligibility.gate import Verdict
    from editor.eligibility.reading import Dossier


class Eligibility(NamedTuple):
    as_of: date
    rows: list["Verdict"]


def eligibility(wiki: Wiki, ids: Sequence[str] = (), *, as_of: date | None = None) -> Eligibility:
    """The disposition of each benchmark that has evidence, or of those named."""
    from editor.eligibility.gate import Verdict

    view, as_of = wiki.working(), as_of or today()
    found = verdicts(view, dossier_of(view), as_of)
    named = [name if name in found else _page_id(view, name, found) for name in ids]
    rows = [found.get(each) or Verdict.unassessed(each) for each in dict.fromkeys(named or found)]
    return Eligibility(as_of, rows)


def dossier_of(view: View) -> "Dossier | None":
    """None for a wiki with neither evidence nor a reference set. Raises `Refused` on errors."""
    snapshot, settings = view.snapshot, view.settings
    paths = snapshot.files(settings.evidence, ".json", deep=True)
    paths = [path for path in paths if path != settings.reference_models and "/." not in path]
    reference = snapshot.read(settings.reference_models)
    if not paths and reference is None:
        return None
    from editor.eligibility.reading import read_dossier

    files = ((path, snapshot.read(path) or b"") for path in paths)
    return read_dossier(
        files, None if reference is None else (settings.reference_models, reference)
    )


def verdicts(view: View, dossier: "Dossier | None", as_of: date) -> dict[str, "Verdict"]:
    if not dossier:
        return {}
    from editor.eligibility.gate import judge

    return {
        name: judge(evidence, dossier.reference, view.settings, as_of, view.policy.people)
        for name, evidence in sorted(dossier.evidence.items())
    }


def _page_id(view: View, name: str, found: dict[str, "Verdict"]) -> str:
    try:
        return view.resolve([name])[0]
    except UsageError as error:
        fix = did_you_mean(name, found, error.fix)
        raise UsageError(f"there is no evidence or page for {quoted(name)}", fix) from None
