"""Tells which benchmarks are eligible, by the wiki's evidence."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from editor.errors import Code, UsageError
from editor.evidence.jobs.files import read_evidence, verdicts
from editor.evidence.redirects import Redirects
from editor.text import did_you_mean, quoted
from editor.wiki.arguments import job
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today

if TYPE_CHECKING:
    from editor.evidence.gate import Verdict


class Eligibility(NamedTuple):
    """The verdicts on some benchmarks, as of one day."""

    as_of: date
    rows: list["Verdict"]
    extent: Extent | None = None


@job
def eligibility(
    wiki: Wiki, ids: Sequence[str] = (), *, as_of: date | None = None, window: Window = WHOLE
) -> Eligibility:
    """Judge each benchmark that has evidence, or those named."""
    from editor.evidence.gate import Verdict

    view, as_of = wiki.working(), as_of or today()
    found = in_present_ids(view, verdicts(view, read_evidence(view), as_of))
    named = [name if name in found else _page_id(view, name, found) for name in ids]
    rows = [found.get(each) or Verdict.unassessed(each) for each in dict.fromkeys(named or found)]
    return Eligibility(as_of, *window.cut(rows, lambda row: row.id))


def _page_id(view: View, name: str, found: dict[str, "Verdict"]) -> str:
    try:
        return view.resolve([name])[0]
    except UsageError as error:
        fix = did_you_mean(name, found, error.fix)
        message = f"there is no evidence or page for {quoted(name)}"
        raise UsageError(message, fix, code=Code.NO_SUCH_PAGE) from None


def in_present_ids(view: View, verdicts: dict[str, "Verdict"]) -> dict[str, "Verdict"]:
    """File each verdict on an earlier id under the page that the id leads to."""
    named = {each for verdict in verdicts.values() for each in (verdict.id, verdict.canonical_id)}
    if named <= view.paths.keys():
        return verdicts
    redirects = Redirects({name: page.earlier_ids for name, page in view.summaries.items()})
    ids = sorted({redirects.targets.get(each, each) for each in verdicts})
    return {each: found for each in ids if (found := redirects.verdict(each, verdicts))}
