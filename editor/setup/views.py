"""Formats the results of `init`, `adopt`, `import` and `keep-unsigned`, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from editor.rules.settings import FORMAT
from editor.setup.jobs.adopt import Adopted, AdoptedPage
from editor.setup.jobs.import_records import ImportedPage
from editor.setup.jobs.init import REQUIREMENTS, Initialized
from editor.setup.jobs.keep_unsigned import KeptUnsigned
from editor.text import counted, listed
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, table
from editor.ui.signoffs import signoffs_json, signoffs_text
from editor.upgrade.upgrade import Difference


def init_text(result: Initialized) -> Iterator[Line]:
    """Yield the files that were written or kept, and the next step."""
    yield Span(f"The wiki in {result.root} is set up.", "bold")
    rows = [["wrote", path] for path in result.written] + [["kept", path] for path in result.kept]
    yield from table(rows, "  ")
    if result.overridden:
        yield f"Other attributes keep Git from using benchwiki for {', '.join(result.overridden)}."
        yield "  Look in .git/info/attributes and in each .gitattributes, where the last line wins."
    else:
        does = "diffs and merges" if result.textconv == "on" else "merges"
        yield f"Git {does} its pages by meaning, in this clone."
    if result.textconv == "removed":
        yield "git diff and git blame show pages as they are written again."
        yield "  To see them by meaning: benchwiki diff, or benchwiki init --textconv"
    if result.needs_source:
        yield f"For the workflow, add the line git+URL@COMMIT of benchwiki to {REQUIREMENTS}."
    if result.needs_history:
        yield Span("The wiki is not upgraded, as this shallow clone lacks its history.", "yellow")
        yield "  To upgrade it: git fetch --unshallow, then benchwiki init"
    if result.upgraded:
        yield from _upgrade_text(result)
    else:
        yield f"Next: {'commit these files, then ' if result.written else ''}benchwiki new-page"


def _upgrade_text(result: Initialized) -> Iterator[Line]:
    files = counted(len(result.upgraded), "file")
    yield Span(f"It is upgraded to format {FORMAT}, which changed {files}.", "bold")
    if result.changed:
        yield Span("These no longer stand as they did:", "yellow")
        yield from table([[each.id, "; ".join(_changes(each))] for each in result.changed], "  ")
    else:
        yield "Every page keeps its state and its published words."
    yield "Next: git add --all, and commit on the main branch. Everyone then needs this benchwiki."


def _changes(difference: Difference) -> Iterator[str]:
    _, was, now = difference
    if was.state != now.state:
        yield f"{was.state} → {now.state}"
    if was.published != now.published:
        left_out = f"no longer published: {now.reason or 'see benchwiki release --dry-run'}"
        yield "its last approved words are published" if now.published else left_out
    if was.disposition != now.disposition:
        yield f"its evidence was {was.disposition}, and is {now.disposition}"
    elif was.scores != now.scores:
        yield "its verified scores are those that were reviewed, without the later edits"


@json_form.register
def init_json(result: Initialized) -> dict[str, Any]:
    """Return the wiki's root, the files that were written or kept, and what is left to do."""
    changed = [
        {"id": each.id, "before": each.before._asdict(), "after": each.after._asdict()}
        for each in result.changed
    ]
    return result._asdict() | {"root": str(result.root), "changed": changed}


def adopt_text(result: Adopted) -> Iterator[Line]:
    """Yield every sign-off that is bound, and the pages skipped or edited since."""
    yield from table([_adoptee(page) for page in result.pages])
    yield from result.evidence
    yield from table(
        [[name, Span(f"skipped: {why}", "yellow")] for name, why in result.skipped.items()]
    )
    if not result.pages and not result.evidence:
        yield "No page has typed sign-offs that can be bound."
        return
    verb = "Would bind" if result.dry_run else "Bound"
    bound = counted(len(result.pages), "page")
    if result.evidence:
        bound += f" and {counted(len(result.evidence), 'evidence file')}"
    yield from ("", Span(f"{verb} the sign-offs of {bound}.", "bold"))
    edited = [page for page in result.pages if page.edited_since]
    if reviewed := [page.id for page in edited if page.signoffs.review.is_present]:
        yield f"{len(reviewed):,} edited after the review: {listed(reviewed)}"
        yield "  To see how, once this is committed: benchwiki diff --since-review"
    if researched := [page.id for page in edited if not page.signoffs.review.is_present]:
        yield f"{len(researched):,} edited after the research: {listed(researched)}"
    yield "Nothing was written." if result.dry_run else "Next: look at git diff, and commit it."


def _adoptee(page: AdoptedPage) -> list[str | Span]:
    notes = ["edited since"] if page.edited_since else []
    notes += ["its review is cleared"] if page.bound == "research-over-review" else []
    return [
        page.id,
        Span(page.commit[:10], "dim"),
        signoffs_text(page.signoffs),
        Span("; ".join(notes), "yellow"),
    ]


@json_form.register
def adopt_json(result: Adopted) -> dict[str, Any]:
    """Return every sign-off that is bound, and why each other page was skipped."""
    pages = [
        {
            "id": page.id,
            "bound": page.bound,
            "commit": page.commit,
            "edited_since": page.edited_since,
        }
        | signoffs_json(page.signoffs)
        for page in result.pages
    ]
    skipped = [{"id": name, "reason": reason} for name, reason in result.skipped.items()]
    return {
        "pages": pages,
        "evidence": result.evidence,
        "skipped": skipped,
        "dry_run": result.dry_run,
    }


def import_text(pages: list[ImportedPage]) -> Iterator[Line]:
    """Yield each imported page, with the sign-offs that the maintainer vouches for."""
    yield Span(
        f"Imported {counted(len(pages), 'page')}, binding these sign-offs on your word:", "bold"
    )
    rows = [
        [p.path, signoffs_text(p.signoffs), "(was there already)" if p.was_there else ""]
        for p in pages
    ]
    yield from table(rows, "  ")
    yield "Dispositions and model coverage are not imported: a release derives them from"
    yield "evidence files and model cards."
    yield "Next: benchwiki check, then commit the pages."


def import_json(pages: list[ImportedPage]) -> dict[str, Any]:
    """Return each imported page, with its sign-offs."""
    return {"pages": [{"id": p.id, "path": p.path, **signoffs_json(p.signoffs)} for p in pages]}


def keep_unsigned_text(result: KeptUnsigned) -> Iterator[Line]:
    """Yield every unsigned sign-off that may stand, and the next step."""
    yield from table(
        [[name, signoffs_text(each)] for name, found in result.pages.items() for each in found]
    )
    for name, found in result.checks.items():
        yield from (
            f"{name}  {counted(len(e.checks), 'check')} by {e.by} on {e.date}" for e in found
        )
    pages = counted(len(result.pages), "page")
    yield Span(
        f"{result.path} lets the unsigned sign-offs of {pages} stand until they expire.", "bold"
    )
    yield "Next: commit it, together with the setting `signers` and the signers file."


@json_form.register
def keep_unsigned_json(result: KeptUnsigned) -> dict[str, Any]:
    """Return every unsigned sign-off that may stand, and the file that lists them."""
    pages = [
        {"id": name, **signoffs_json(s)} for name, found in result.pages.items() for s in found
    ]
    checks = [
        {"id": name, "by": each.by, "date": each.date, "statements": len(each.checks)}
        for name, found in result.checks.items()
        for each in found
    ]
    return {"path": result.path, "pages": pages, "checks": checks}
