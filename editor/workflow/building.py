"""One commit as an edition. `release`, its notes and `verify` all build through here."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from editor.errors import Refused, Unreadable
from editor.findings import Finding
from editor.records.coverage import Card, Coverage, read_card
from editor.records.edition import Edition, Omission
from editor.records.manifest import Build, Options
from editor.settings import StalePolicy
from editor.store.parallel import map_on_all_cores
from editor.text import counted
from editor.workflow.eligibility import dossier_of, verdicts
from editor.workflow.selection import select
from editor.workflow.view import View
from editor.workflow.wiki import Wiki

if TYPE_CHECKING:
    from editor.eligibility.reading import Dossier


class Built(NamedTuple):
    edition: Edition
    view: View
    dossier: "Dossier | None"


def build_edition(
    wiki: Wiki,
    build: Build,
    stale: StalePolicy | None = None,
    *,
    strict: bool = False,
    tag: str | None = None,
) -> Built:
    view = wiki.at(build.commit)
    options = Options(stale or view.settings.stale, view.settings.publish, strict, tag)
    dossier = dossier_of(view)
    pages, behind, left_out = select(view, build.as_of)
    if options.stale == "withhold":
        for page in [page for page in pages.values() if page.expires < build.as_of]:
            left_out.append(Omission(page.id, f"its sign-offs expired after {page.expires}"))
            del pages[page.id]
    behind = [omission for omission in behind if omission.id in pages]
    found = verdicts(view, dossier, build.as_of)
    edition = Edition(build, options, pages, behind, sorted(left_out), found, _coverage(view))
    return Built(edition, view, dossier)


def require_publishable(edition: Edition) -> None:
    if edition.options.stale == "block" and edition.stale:
        causes = (Refused(f"{page.id}: expired after {page.expires}") for page in edition.stale)
        raise Refused(
            f"the release would publish {counted(len(edition.stale), 'stale page')}",
            "Renew them (see benchwiki status), or use --stale withhold or --stale publish.",
            causes=causes,
        )
    omitted = [Refused(f"{name}: {why}") for name, why in sorted(edition.behind + edition.left_out)]
    if not edition.pages:
        fix = "A page is published once it is researched, reviewed and committed."
        raise Refused("there is nothing to publish", fix, causes=omitted)
    if edition.options.strict and omitted:
        message = f"--strict was given, with {counted(len(omitted), 'page')} behind or left out"
        raise Refused(message, "See their next steps: benchwiki status", causes=omitted)


def _coverage(view: View) -> Coverage:
    paths = view.snapshot.files(view.settings.models, ".md", deep=True)
    calls = ((view.snapshot.read(path) or b"", path) for path in paths)
    read = map_on_all_cores(_card_or_finding, calls, len(paths))
    findings: list[Finding] = []

    def cards() -> Iterator[Card]:
        for result in view.progress(read, len(paths), "Reading model cards"):
            if isinstance(result, Finding):
                findings.append(result)
            elif result:
                yield result

    coverage = Coverage(cards())
    if findings:
        raise Refused(f"{counted(len(findings), 'model card')} cannot be read", findings=findings)
    return coverage


def _card_or_finding(data: bytes, path: str) -> Card | Finding | None:
    try:
        return read_card(data, path)
    except Unreadable as error:
        return error.finding
