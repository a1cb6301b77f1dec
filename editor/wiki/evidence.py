"""Finds evidence files, and names them for copies, threads and retractions."""

from collections.abc import Iterable
from contextlib import suppress

from editor.errors import Code, Unreadable, UsageError
from editor.page.yamltext.jsonfile import JsonFile
from editor.text import did_you_mean, quoted
from editor.wiki.view import View

PREFIX = "evidence/"  # no page's id has a slash


def evidence_name(evidence_id: str) -> str:
    """Return the name under which an evidence file's copy, threads and retractions are filed."""
    return PREFIX + evidence_id


def is_evidence_name(name: str) -> bool:
    """Tell whether a name is that of evidence, and not a page's id or path."""
    return name.startswith(PREFIX) and not name.endswith(".md")


def evidence_paths(view: View) -> list[str]:
    """List the wiki's evidence files."""
    paths = view.snapshot.files(view.settings.evidence, ".json", deep=True)
    return [path for path in paths if path != view.settings.reference_models and "/." not in path]


def evidence_ids(view: View) -> dict[str, str]:
    """Map the path of each evidence file that gives its id to that id."""
    found = {}
    for path in evidence_paths(view):
        with suppress(Unreadable):
            data = JsonFile(view.snapshot.read(path) or b"", path, "evidence").data
            if isinstance(data, dict) and (written := data.get("candidate_id")):
                found[path] = str(written).strip()
    return found


def resolve_evidence(view: View, names: Iterable[str]) -> list[str]:
    """Return the ids of evidence that is named by its id, its page or its path."""
    known, found = evidence_ids(view), []
    ids = [each for each in known.values() if "/" not in each and not each.startswith(".")]
    known = {path: each for path, each in known.items() if each in ids}
    known |= {view.page_for(each) or each: each for each in ids} | {each: each for each in ids}
    for name in names:
        if not (each := known.get(name) or known.get(name.removeprefix(PREFIX))):
            fix = did_you_mean(name, known, "List the evidence: benchwiki eligibility")
            message = f"there is no evidence for {quoted(name)}"
            raise UsageError(message, fix, code=Code.NO_SUCH_PAGE)
        found.append(each)
    return list(dict.fromkeys(found))
