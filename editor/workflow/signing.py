"""`research` and `review`: writing sign-offs into pages, all or none, in one commit."""

from collections.abc import Callable, Collection, Sequence
from enum import StrEnum
from typing import NamedTuple, TypedDict

from editor.errors import BenchwikiError, Refused, UsageError
from editor.rules import permission
from editor.rules.context import Context
from editor.rules.state import State, assess
from editor.rules.summary import Summary, summarize
from editor.signoff.digest import PREFIX
from editor.signoff.stamps import Role, SentBack, Signoffs
from editor.signoff.writing import with_signoffs
from editor.store.edits import apply_edits, require_can_commit
from editor.store.files import exclusively
from editor.store.undo import Edit
from editor.text import counted, quoted, tidy
from editor.workflow.signer import Signer, signer_name
from editor.workflow.view import View
from editor.workflow.wiki import Wiki, today


class Act(StrEnum):
    RESEARCH = "Research"
    APPROVE = "Approve"
    REQUEST_CHANGES = "Request changes to"


_TRAILERS = {
    Act.RESEARCH: "Researched-by",
    Act.APPROVE: "Reviewed-by",
    Act.REQUEST_CHANGES: "Changes-requested-by",
}
_Decide = Callable[[Summary, Signer, Context], Signoffs]


class Terms(TypedDict):
    """The keyword arguments that both kinds of review take."""

    name: str | None
    expect: Collection[str]
    keep_going: bool
    commit: bool


class Signed(NamedTuple):
    act: Act
    name: str
    pages: list[str]
    refused: dict[str, BenchwikiError]  # only with `keep_going`
    commit: str | None


def research(
    wiki: Wiki,
    pages: Sequence[str],
    *,
    name: str | None = None,
    keep_going: bool = False,
    commit: bool = True,
) -> Signed:
    """Sign pages as their researcher. This clears any review and any request for changes."""

    def decide(page: Summary, signer: Signer, context: Context) -> Signoffs:
        stamped = signer.stamp(Role.RESEARCH, Signoffs(), page.digest or "")
        permission.require_complete(page, stamped, context)
        return signer.with_signature(Role.RESEARCH, stamped)

    return _sign(wiki, pages, Act.RESEARCH, decide, name, keep_going, commit)


def approve(
    wiki: Wiki,
    pages: Sequence[str],
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    keep_going: bool = False,
    commit: bool = True,
) -> Signed:
    """Sign pages as their reviewer. `expect` holds the digests of what the reviewer read."""

    def decide(page: Summary, signer: Signer, context: Context) -> Signoffs:
        require_as_read(page, expect)
        permission.require_reviewable(assess(page, context, warnings=False), signer.name, context)
        stamped = signer.stamp(Role.REVIEW, page.signoffs, page.digest or "")
        signed = signer.with_signature(Role.REVIEW, stamped)
        permission.require_approved(page, signed, context)
        return signed

    return _sign(wiki, pages, Act.APPROVE, decide, name, keep_going, commit)


def request_changes(
    wiki: Wiki,
    pages: Sequence[str],
    note: str,
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    keep_going: bool = False,
    commit: bool = True,
) -> Signed:
    """Send pending pages back to their researcher with a note."""
    note = one_line_of_text(note, "--request-changes", "Say what has to change.")

    def decide(page: Summary, signer: Signer, context: Context) -> Signoffs:
        require_as_read(page, expect)
        # A second note takes the place of the first.
        pending = page._replace(signoffs=page.signoffs._replace(sent_back=SentBack()))
        assessment = assess(pending, context, warnings=False)
        if assessment.state is State.APPROVED:
            fix = f"To pull it from publication: benchwiki retract {page.id} --reason TEXT"
            raise Refused(f"{page.id} is approved, and changes are requested of pending work", fix)
        permission.require_reviewable(assessment, signer.name, context)
        return page.signoffs._replace(sent_back=SentBack(signer.name, str(signer.day), note))

    return _sign(wiki, pages, Act.REQUEST_CHANGES, decide, name, keep_going, commit)


def approved_among(wiki: Wiki, pages: Sequence[str]) -> list[str]:
    """The pages that would lose an approval by being researched again."""
    view = wiki.working()
    context = view.context(today())
    found = (assess(view.summary(each), context, warnings=False) for each in view.resolve(pages))
    return [page.id for page in found if page.state is State.APPROVED]


def all_or_none(refusals: Sequence[BenchwikiError], total: int) -> BenchwikiError:
    if total == 1:
        return refusals[0]
    message = f"{len(refusals)} of {counted(total, 'page')} cannot be signed, so none was"
    return Refused(message, "Mend them, or sign the others with --keep-going.", causes=refusals)


def one_line_of_text(text: str, flag: str, fix: str) -> str:
    if not (line := tidy(text)):
        raise UsageError(f"{flag} is empty", fix)
    if line.encode(errors="replace").decode() != line:
        raise UsageError(f"{flag} is not UTF-8", "Set the terminal's encoding to UTF-8.")
    return line


def require_as_read(page: Summary, expect: Collection[str]) -> None:
    for digest in expect:
        if not digest.startswith(PREFIX):
            fix = f"Give the digest from: benchwiki status {page.id} --format json"
            raise UsageError(f"--expect {quoted(digest)} is not a digest", fix)
    if expect and not {page.digest, page.signoffs.research.digest or None} & set(expect):
        fix = f"Read it again: benchwiki review {page.id}"
        raise Refused(f"{page.id} has changed since you read it: its digest is {page.digest}", fix)


def _sign(
    wiki: Wiki,
    pages: Sequence[str],
    act: Act,
    decide: _Decide,
    name: str | None,
    keep_going: bool,
    commit: bool,
) -> Signed:
    name = signer_name(wiki, name)
    with exclusively(wiki.repo):
        view = wiki.working()
        ids = view.resolve(pages)
        if commit:
            require_can_commit(wiki.repo)
        signer = Signer(view, name, today())
        context = view.context(signer.day)
        edits: dict[str, Edit] = {}
        refused: dict[str, BenchwikiError] = {}
        for page_id in wiki.progress(ids, len(ids), "Signing"):
            try:
                edits[page_id] = _edit(view, page_id, decide, signer, context)
            except Refused as error:
                refused[page_id] = error
        if refused and not keep_going:
            raise all_or_none(list(refused.values()), len(ids))
        message = _message(act, list(edits), name) if commit and edits else None
        made = apply_edits(wiki.tree, list(edits.values()), message)
    return Signed(act, name, list(edits), refused, made)


def _edit(view: View, page_id: str, decide: _Decide, signer: Signer, context: Context) -> Edit:
    page = view.page(page_id)
    wanted = decide(summarize(page), signer, context)
    return Edit(page.path, page.document.text.encode(), with_signoffs(page, wanted))


def _message(act: Act, ids: list[str], name: str) -> str:
    trailer = f"{_TRAILERS[act]}: {name}\n"
    if len(ids) <= 3:
        return f"{act} {', '.join(ids)}\n\n{trailer}"
    listed = "".join(f"- {page_id}\n" for page_id in ids[:100])
    more = f"- and {len(ids) - 100:,} more\n" if len(ids) > 100 else ""
    return f"{act} {counted(len(ids), 'page')}\n\n{listed}{more}\n{trailer}"
