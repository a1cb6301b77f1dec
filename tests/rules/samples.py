"""A page that breaks no rule, and the means to edit, sign and judge it."""

from datetime import date

from editor.page.reader import read_page
from editor.page.schema.freshness import Stamp
from editor.page.schema.schema import STANDARD
from editor.page.sections import STANDARD_SECTIONS
from editor.rules.context import Context, Neighbours
from editor.rules.settings import Settings
from editor.rules.signoffs.digest import Digests
from editor.rules.signoffs.stamps import SentBack, Signoffs
from editor.rules.signoffs.writing import with_signoffs
from editor.rules.state import assess
from editor.rules.summary import summarize_file

RESEARCH = Stamp("2026-09-01", "researcher")
REVIEW = Stamp("2026-09-05", "reviewer")
NO_STAMP, NOT_SENT_BACK = Stamp(), SentBack()


def page(fields="", page_id="sample"):
    """`fields` start on line 8."""
    body = "".join(f"\n## {title}\n\nText {n}.\n" for n, title in enumerate(STANDARD_SECTIONS, 1))
    return (
        f"---\nid: {page_id}\nname: The {page_id}\ncategory: math\nsummary: Sums.\n"
        "measures: Adding.\nsources: [{url: 'https://example.org', accessed: 2026-09-01}]\n"
        f"{fields}\n---\n{body}"
    )


def signed(text, research=RESEARCH, review=NO_STAMP, sent_back=NOT_SENT_BACK):
    read = read_page(text.encode(), "pages/sample.md")
    bound = Signoffs(research, review, sent_back).bound_to(Digests.of(read))
    bound = bound._replace(
        research=bound.research._replace(signature=research.signature),
        review=bound.review._replace(signature=review.signature),
    )
    return with_signoffs(read, bound).decode()


def judged(text, on="2026-09-09", others=None, settings=None, **context):
    """`others` holds the fields of the wiki's other pages, by id."""
    texts = {name: page(fields, name) for name, fields in (others or {}).items()} | {"sample": text}
    pages = {
        name: summarize_file(t.encode(), f"pages/{name}.md", STANDARD) for name, t in texts.items()
    }
    wiki = Settings(**settings or {}), Neighbours.among(pages)
    return assess(pages["sample"], Context(date.fromisoformat(on), *wiki, **context))


def rules(assessment):
    return [f"{finding.severity}[{finding.rule}]" for finding in assessment.findings]
