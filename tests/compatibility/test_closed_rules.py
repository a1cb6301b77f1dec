"""No fixture can trip every future rule, so the rules that can unpublish a page are pinned."""

import re

from tests.support.wiki import PROJECT

ERRORS = """
    file encoding limit conflict-marker front-matter yaml duplicate-key unknown-key derived-key
    required id type choice date url not-finite ambiguous too-long id-mismatch subset-family
    score-range lineage-cycle future-access changed incomplete-signoff future-signoff
    early-review self-review same-key signer-address
"""
ERRORS_ONCE_SIGNED = """
    missing-field missing-source missing-section empty-section template-guidance
"""
# These judge other files, or a call's own demand. Only this list may grow.
NOT_ABOUT_A_PAGE = """
    stray-rules still-needed thread citations approved-copy contradicts-copy
    evidence-signoff objection-removed rival-approval unchecked-approval
    settings retractions evidence record template unknown-kind model-card required-state backlog
"""
WHY = """\
The rules that make a page invalid are a closed list. A release leaves an invalid page out, so one
more such rule, or one fewer, changes what `verify` rebuilds for releases that are already out.
A new rule may warn, or refuse a new sign-off, but never unpublish. If yours is never found on a
page, add it to NOT_ABOUT_A_PAGE."""


def test_the_rules_that_can_unpublish_a_page_are_a_closed_list():
    reference = (PROJECT / "docs/reference/rules.md").read_text()
    levels = re.findall(r"(?m)^\| `([\w-]+)` \| (error|error once signed) \|", reference)
    on_pages = {rule: level for rule, level in levels if rule not in NOT_ABOUT_A_PAGE.split()}
    pinned = dict.fromkeys(ERRORS.split(), "error")
    pinned |= dict.fromkeys(ERRORS_ONCE_SIGNED.split(), "error once signed")
    assert on_pages == pinned, WHY
