"""Prepares a page's findings for people to read."""

from collections.abc import Iterable, Iterator

from editor.findings import Finding
from editor.page.repairs import REPAIRED_RULES, repaired
from editor.rules.content import once_for_each_section
from editor.rules.summary import summarize_file
from editor.wiki.view import View

_OFFER = "Or run: benchwiki check --fix"


def as_shown(view: View, page_id: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    """Yield a page's findings without repeats. Those that `check --fix` would settle say so."""
    remaining = None
    for finding in once_for_each_section(findings):
        if finding.rule in REPAIRED_RULES:
            if remaining is None:
                new, repairs = repaired(view.content(page_id), finding.path, view.schema)
                after = view.summary(page_id)
                if repairs:
                    after = summarize_file(new, finding.path, view.schema)
                remaining = {each.message for each in after.findings}
            if finding.message not in remaining:
                yield finding._replace(fix=f"{finding.fix} {_OFFER}")
                continue
        yield finding
