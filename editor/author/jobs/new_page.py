"""Writes a new page from a template and answers, or fills in the empty fields of a draft."""

import os
from collections.abc import Collection, Iterable, Mapping

from editor.author.jobs.draft import Created, Draft
from editor.errors import Code, Refused, UsageError
from editor.findings import errors_in
from editor.rules.summary import summarize
from editor.wiki.arguments import job
from editor.wiki.expectation import require_unchanged
from editor.wiki.transaction import transaction
from editor.wiki.wiki import Wiki


@job
def new_page(
    wiki: Wiki,
    page_id: str | None = None,
    values: Mapping[str, object] | Iterable[tuple[str, object]] = (),
    *,
    template: str | None = None,
    body: str | None = None,
    prefill_from: Iterable[str | os.PathLike[str]] = (),
    name: str | None = None,
    expect: Collection[str] = (),
) -> Created:
    """Write a draft, asking nothing. `values` goes by dotted field name.

    With `prefill_from`, an existing draft has its empty fields filled; `expect` holds its digest.
    `name` is who writes it, by default Git's user.
    """
    with transaction(wiki) as tx:
        draft = Draft(tx, name)
        pairs = values.items() if isinstance(values, Mapping) else values
        draft.start(page_id, template, pairs, body, prefill_from)
        if draft.existing:
            require_unchanged(summarize(draft.existing), expect)
        if offer := draft.from_family():
            for field, value in offer.items():
                draft.answers.add(field, value)
            draft.notes.append(f"Taken from its family: {', '.join(offer)}.")
            draft.derive()
        if missing := draft.missing():
            example = f"ID (such as {draft.suggested_id()})" if draft.suggested_id() else "ID"
            flags = (example if field == "id" else f"--set {field}=VALUE" for field in missing)
            message = f"the new page has no {', '.join(missing)}"
            raise UsageError(message, f"Give: {' '.join(flags)}", code=Code.INVALID_ARGUMENT)
        findings = draft.preview().assessment.findings
        draft.notes += [
            f"{f.field}: {f.message}. {f.fix}" for f in findings if f.rule == "missing-page"
        ]
        if errors := errors_in(findings):
            raise Refused("the page would have errors, so it was not written", findings=errors)
        names = [draft.value("id"), draft.value("name"), *(draft.value("aliases") or [])]
        alike = {} if draft.existing else draft.lookalikes(*names)
        draft.notes[:0] = [f"{sentence}." for sentence in alike.values()]
        return draft.write(tx)
