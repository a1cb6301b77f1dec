"""Defines the MCP tools for writing. A docstring is what the model is told of its tool."""

from typing import Annotated, Any

from pydantic import Field

from editor.author.jobs import amend as amending
from editor.author.jobs import fields as update_page
from editor.author.jobs import new_page as scaffolding
from editor.author.jobs import research as signing
from editor.author.jobs.sections import replace_section
from editor.author.views import created_json
from editor.review.tools import signed
from editor.ui.tools import Answer, Expect, PageId, Session, untrusted

_Values = Annotated[
    dict[str, Any],
    Field(
        description='Values by dotted name, such as {"dataset.size": 1319, "sources": '
        '[{"url": "https://…", "title": "…", "accessed": "YYYY-MM-DD"}]}.'
    ),
]


def new_page(
    session: Session,
    page: PageId,
    fields: _Values,
    template: Annotated[
        str | None, Field(description="benchmark (the default), family, subset or the wiki's own.")
    ] = None,
) -> Answer:
    """Start a draft with empty sections. `fields` needs `category`, and `name` if not assigned.

    Search first, as the benchmark may have a page. An existing page is never overwritten.
    `leads` are addresses from the backlog: list one under `sources`, fetch and read it, and take
    it out again if it does not serve. The findings say what is still missing, and `show` lists
    every field.
    """
    with session.open() as wiki:
        created = scaffolding.new_page(wiki, page, fields, template=template, name=session.name)
    return created_json(created) | {"digest": created.assessment.summary.digest}


def prefill(
    session: Session,
    page: PageId,
    url: Annotated[str, Field(pattern=r"^https?://", description="A fetched source of the page.")],
    expect: Expect,
) -> Answer:
    """Fill a draft's empty fields from a README, a dataset card or a harness's task file.

    A README gives its paper's BibTeX entry and its links. Nothing is overwritten, and what the
    source states is backed by its quote. Check the values: `research` commits them as yours.
    """
    with session.open() as wiki:
        (page_id,) = wiki.working().resolve([page])
        filled = scaffolding.new_page(wiki, page_id, prefill_from=[url], expect=[expect])
    notes = [untrusted(note) for note in filled.notes]
    return created_json(filled) | {"notes": notes, "digest": filled.assessment.summary.digest}


def set_fields(session: Session, page: PageId, fields: _Values, expect: Expect) -> Answer:
    """Replace some of a page's fields, and return its new digest. A list is replaced whole.

    An edit voids the page's sign-offs, and is committed only by `research` or `amend`.
    """
    with session.open() as wiki:
        return {"digest": update_page.set_fields(wiki, page, fields, expect=[expect])}


def write_section(
    session: Session,
    page: PageId,
    section: Annotated[str, Field(description="The heading's words, without the ##.")],
    text: Annotated[str, Field(description="All the Markdown that is to stand below it.")],
    expect: Expect,
) -> Answer:
    """Replace one section of a page's body, and return the page's new digest.

    An edit voids the page's sign-offs, and is committed only by `research` or `amend`.
    """
    with session.open() as wiki:
        return {"digest": replace_section(wiki, page, section, text, expect=[expect]).digest}


def research(session: Session, page: PageId, expect: Expect) -> Answer:
    """Sign and commit that you researched the whole page. Someone else then has to review it.

    This clears any approval, so use `amend` for a small correction to an approved page.
    It is refused if the page was sent back since you last called `show`.
    Do not sign a page that you mean to review: a signer cannot review it alone.
    """
    with session.open() as wiki:
        return signed(
            signing.research(
                wiki, [page], name=session.name, expect=[expect], seen=[*session.threads_shown]
            )
        )


def amend(
    session: Session,
    page: PageId,
    reason: Annotated[str, Field(description="Why it was changed, in one line. It is published.")],
    expect: Expect,
) -> Answer:
    """Sign and commit only your edit to an approved page. Someone else then has to review it.

    If another amendment of the page waits, you can no longer review that one alone either.
    """
    with session.open() as wiki:
        return signed(
            amending.amend(
                wiki,
                [page],
                reason,
                name=session.name,
                expect=[expect],
                seen=[*session.threads_shown],
            )
        )
