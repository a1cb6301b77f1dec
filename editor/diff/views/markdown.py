"""Formats a diff as Markdown, for a pull-request comment or a job's summary."""

from collections.abc import Iterator, Sequence

from editor.diff.jobs.comparison import PageDiff
from editor.diff.jobs.diff import Diff
from editor.diff.views import wording
from editor.page.changes.change import Change, ChangeKind
from editor.page.changes.words import Side
from editor.text import listed
from editor.ui.changes import brief_pieces, is_short, label
from editor.ui.markdown import code, escape, heading_row, row

# GitHub refuses a comment of more than 65,536 characters, and none is shorter than a byte.
_COMMENT_BYTES = 65_000
_CUT_OFF = "\n\n**Cut off here: it is too long to show.** Run `benchwiki diff` for all.\n"
_MOST_IDS = 200
_TAGS = {Side.OLD: "<del>{}</del>", Side.NEW: "<ins>{}</ins>", Side.BOTH: "{}"}


def diff_markdown(diff: Diff, max_bytes: int | None = None) -> str:
    """Write a diff as Markdown. A note cuts it off to fit `max_bytes`, or else a comment."""
    text = "\n\n".join(
        [f"**{wording.tally(diff.everything)}**", *page_sections(diff.everything, "###")]
    )
    if diff.never_approved:
        text += f"\n\nNo approved revision to compare with: {_ids(diff.never_approved)}."
    data, room = f"{text}\n".encode(errors="replace"), max_bytes or _COMMENT_BYTES
    if len(data) <= room:
        return f"{text}\n"
    return data[: room - len(_CUT_OFF)].rpartition(b"\n")[0].decode() + _CUT_OFF


def page_sections(pages: Sequence[PageDiff], heading: str) -> Iterator[str]:
    """Yield the Markdown blocks that describe these pages, under headings with this marker."""
    tables, rest = wording.field_tables(pages)
    for rows in tables:
        count = len({page_id for each in rows for page_id in each.ids})
        yield f"{heading} {_label(rows[0].change)} on {count:,} pages"
        lines = (row(_ids(ids), _cell(change)) for ids, change in rows)
        yield "\n".join([heading_row("Page", "Change"), *lines])
    shared, own, alike = wording.condense(rest)
    for ids, changes in shared:
        yield from (f"{heading} On {len(ids):,} pages", _ids(ids), _table(changes))
    for page in own:
        status = wording.status_words(page)
        yield f"{heading} {code(page.id)}" + (f" ({escape(status)})" if status else "")
        if page.unparsed:
            yield escape(f"Compared line by line: {page.unparsed}.")
        if changes := wording.shown_changes(page):
            yield _table(changes)
        if line := escape(wording.signoff_and_effect(page)):
            yield f"Sign-off: {line}"
    for ids, page in alike:
        if line := escape(wording.signoff_and_effect(page)):
            yield f"Sign-off of {_ids(ids)}: {line}"


def _ids(ids: Sequence[str]) -> str:
    return listed(list(map(code, ids)), _MOST_IDS)


def _table(changes: Sequence[Change]) -> str:
    rows = (row(_label(change), _cell(change)) for change in changes)
    return "\n".join([heading_row("Where", "Change"), *rows])


def _label(change: Change) -> str:
    return escape(label(change)) if change.is_in_body else code(change.path)


def _cell(change: Change) -> str:
    pieces = brief_pieces(change)
    parts = [_TAGS[side].format(escape(text)) for side, text in pieces]
    if change.kind is ChangeKind.MOVED:
        return f"**moved** {escape(change.note)}: {parts[0]}"
    if change.kind is not ChangeKind.CHANGED:
        return f"**{change.kind}** {''.join(parts)}"
    return (" → " if is_short(change) else "").join(parts)
