"""Looks over the whole folder of citations, for files that are damaged or have no page."""

import posixpath
from collections.abc import Iterator

from editor.claims.batch import OLD_SUFFIX, RULE, SUFFIX
from editor.claims.jobs.ledger import read_either
from editor.errors import Unreadable
from editor.findings import Finding, Place, Severity
from editor.store.many_files import read_changed
from editor.text import quoted
from editor.wiki.view import View


def pages_with_citations(view: View) -> list[str]:
    """List the ids under which citations are filed."""
    return sorted(set(_owners(view).values()))


def citation_findings(view: View) -> Iterator[Finding]:
    """Yield an error for each damaged file, and a warning for each id that no page reads."""
    try:
        owners = _owners(view)
    except Unreadable as error:
        yield error.finding._replace(rule=RULE)
        return
    shown, cache = view.shown_as("Reading citations"), view.cache("citations")
    read = read_changed(view.snapshot, list(owners), _is_sound, shown, cache, bool)
    yield from (each._replace(rule=RULE) for each in read.values() if isinstance(each, Finding))
    for name, path in {name: path for path, name in reversed(owners.items())}.items():
        heir = view.page_for(name)
        if heir != name and not (heir and name in view.summary(heir).former_ids):
            message = f"these are the citations of {quoted(name)}, and there is no such page"
            what = f"the folder {posixpath.dirname(path)}" if path.endswith(SUFFIX) else "the file"
            fix = f"Name {what} after {heir or 'its page'}, or delete it."
            yield Finding(path, *Place(), Severity.WARNING, RULE, "", message, fix)


def _owners(view: View) -> dict[str, str]:
    """Map the path of each batch and each old file to the id under which it is filed."""
    top, owners = view.settings.citations, {}
    for path in view.snapshot.files(top, "", deep=True):
        name, *inside = posixpath.relpath(path, top).split("/")
        if len(inside) == 1 and path.endswith(SUFFIX):
            owners[path] = name
        elif not inside and path.endswith(OLD_SUFFIX):
            owners[path] = name.removesuffix(OLD_SUFFIX)
    return owners


def _is_sound(data: bytes, path: str) -> bool:
    return bool(read_either(data, path, list))
