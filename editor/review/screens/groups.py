"""Shows one change that was made on many pages, or their renewal, and takes the decision."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from urllib.parse import quote

from starlette.responses import Response

from editor.diff.jobs.comparison import PageDiff, PageFile, compare_files
from editor.diff.views import wording
from editor.errors import BenchwikiError, UsageError
from editor.review.jobs.briefing import ReviewKind
from editor.review.jobs.decisions import approve, request_changes
from editor.review.jobs.groups import Group, review_groups
from editor.review.jobs.queue import list_queue, review_queue
from editor.review.jobs.signing import Signed
from editor.review.screens.meanwhile import ShownFiles, text_key
from editor.review.views import wording as group_wording
from editor.text import counted, listed
from editor.ui.desk import DeskRequest, Done, get, once, post, status_of
from editor.wiki.commit_messages import Act

_DIGEST = "digest:"  # the form has one such field for each page that it showed, ticked or not


class _FirstReviews(set[str]):
    """The digests of pages that were found to wait for their first review, and so join no group."""


def list_groups(request: DeskRequest) -> Response:
    """List the changes that wait on more than one page."""
    shared, alone = _waiting(request)
    return request.render(
        "review/groups.html",
        groups=shared,
        alone=alone,
        address=partial(_address, request),
        words=group_wording,
        wording=wording,
    )


def show_group(request: DeskRequest) -> Response:
    """Show the group that a page belongs to. A page that is like no other is shown alone."""
    page_id, seen = request.path["id"], request.query.get("seen")
    shared, _ = _waiting(request)
    for group in shared:
        if page_id in group.ids and not seen:
            return request.redirect(_address(request, group))
        if page_id in group.ids:
            has_changed = seen != _key(group)
            return _screen(
                request, group, [] if has_changed else group.ids, has_changed=has_changed
            )
    notice = f"The group that you were reading has changed, and {page_id} is no longer in one."
    return request.redirect(request.page_url(page_id), notice if seen else "", "caution")


def _address(request: DeskRequest, group: Group) -> str:
    """Return an address that names what the group holds, so that a reload tells what was read."""
    return f"{request.base}/groups/{quote(group.ids[0])}?seen={_key(group)}"


def _key(group: Group) -> str:
    return text_key(" ".join(sorted(page.digest for page in group.pages)))


def decide_on_group(request: DeskRequest) -> Response:
    """Approve the ticked pages or send them back, in one commit."""
    shown = {
        name.removeprefix(_DIGEST): request.field(name)
        for name in request.form
        if name.startswith(_DIGEST)
    }
    ticked = request.fields("page")

    def act() -> Done:
        signed = _decide(request, ticked, [shown.get(page_id, "") for page_id in ticked])
        return Done(
            f"{request.base}/groups", _outcome(signed, [i for i in shown if i not in ticked])
        )

    try:
        return request.redirect(*once(request, act))
    except BenchwikiError as error:
        return _screen(
            request, _still_as_shown(request, shown), ticked, error, [*_moved(request, shown)]
        )


def _waiting(request: DeskRequest) -> tuple[list[Group], int]:
    """Return the groups of several pages, and the number of pages that wait to be read alone."""
    # A briefing reads a page's history, and most of a long queue waits for its first review.
    firsts = request.desk.kept(_FirstReviews)
    queue = list_queue(request.wiki, request.name, jointly=True).pages
    ids = [page.id for page in queue if page.summary.signoffs.last_link not in firsts]
    groups = _groups(request, ids) if ids else []
    for page in (page for group in groups for page in group.pages):
        if page.kind is ReviewKind.FIRST and not page.caveat:  # a shallow clone may yet grow
            firsts.add(page.digest)
    shared = [group for group in groups if group.pages[1:]]
    own = {page.id for page in review_queue(request.wiki, request.name)}
    return shared, len(own.difference(*(group.ids for group in shared)))


def _groups(request: DeskRequest, ids: list[str]) -> list[Group]:
    return review_groups(request.wiki, ids, name=request.name, jointly=True, keep_going=True).groups


def _decide(request: DeskRequest, ids: list[str], digests: list[str]) -> Signed:
    note, decision = request.field("note").strip(), request.field("decision")
    if not ids:
        raise UsageError("No page is ticked.", "Tick the pages that the decision is for.")
    if decision == "send-back" and note:
        return request_changes(
            request.wiki, ids, note, name=request.name, expect=digests, expect_signers=True
        )
    if decision != "approve":
        raise UsageError("The note is empty.", "Say what has to change.")
    request.require_no_note()
    seen, jointly = request.fields("thread"), bool(request.field("jointly"))
    return approve(
        request.wiki,
        ids,
        name=request.name,
        expect=digests,
        expect_signers=True,
        seen=seen,
        jointly=jointly,
    )


def _still_as_shown(request: DeskRequest, shown: Mapping[str, str]) -> Group:
    """Return the pages that still wait with the digest shown. No other digest joins the form."""
    present = [page_id for page_id in request.wiki.working().paths if page_id in shown]
    groups = _groups(request, present)
    same = ([page for page in each.pages if shown.get(page.id) == page.digest] for each in groups)
    return Group(max(same, key=len, default=[]))


def _moved(request: DeskRequest, shown: Mapping[str, str]) -> Iterator[PageDiff]:
    """Yield what happened to each page since it was shown, if anything did."""
    view, files = request.wiki.working(), request.desk.kept(ShownFiles)
    for old in filter(None, map(files.get, shown.values())):
        with suppress(BenchwikiError):  # the refusal itself names a file that cannot be read
            new = old._replace(data=view.content(old.id)) if old.id in view.paths else None
            if new != old and not (diff := compare_files(old, new, view.schema, None)).is_empty:
                yield diff


def _screen(
    request: DeskRequest,
    group: Group,
    ticked: Sequence[str],
    error: BenchwikiError | None = None,
    moved: Sequence[PageDiff] = (),
    has_changed: bool = False,
) -> Response:
    files = request.desk.kept(ShownFiles)
    for each in group.pages:
        files.keep(each.digest, PageFile(each.id, each.page.path, each.page.document.text.encode()))
    return request.render(
        "review/group.html",
        status_of(error) if error else 200,
        group=group.unresolved(),
        ticked=set(ticked),
        error=error,
        moved=moved,
        has_changed=has_changed,
        words=group_wording,
        wording=wording,
    )


def _outcome(signed: Signed, left_out: list[str]) -> str:
    done = "Approved" if signed.act is Act.APPROVE else "Sent back"
    if len(signed.half_approved) == len(signed.pages):
        done = "Half approved"
    sentences = [f"{done} {counted(len(signed.pages), 'page')} in one commit."]
    if left_out:
        sentences.append(f"Left out: {listed(left_out)}.")
    return " ".join([*sentences, *group_wording.what_remains(signed)])


ROUTES = [
    get("/groups", list_groups),
    get("/groups/{id}", show_group),
    post("/groups/{id}", decide_on_group),
]
