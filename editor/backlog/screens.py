"""Shows the backlog at the desk: what is wanted, and who is to write it."""

from functools import cache
from urllib.parse import urlencode

from starlette.responses import Response

from editor.backlog.jobs import changes
from editor.backlog.jobs.wanted import Backlog
from editor.backlog.views import added_text, assigned_text, assignees, dropped_text
from editor.errors import UsageError
from editor.text import counted, lookup_key
from editor.ui.desk import DeskRequest, get, post
from editor.ui.lines import render

_ROWS = 50


def show_backlog(request: DeskRequest) -> Response:
    """List a part of the wanted names that have the words of `q`, under one of three tabs."""
    found = Backlog(request.wiki.working())
    words, wanted = request.query.get("q", ""), found.wanted()
    if key := lookup_key(words):
        names = ((e, lookup_key(" ".join([e.id, e.name, *e.aliases, e.assignee]))) for e in wanted)
        wanted = [entry for entry, text in names if key in text]
    is_me = cache(lambda name: bool(name) and found.view.policy.people.alike(name, request.name))
    lists = {
        "all": wanted,
        "mine": [entry for entry in wanted if is_me(entry.assignee)],
        "unassigned": [entry for entry in wanted if not entry.assignee],
    }
    tab = asked if (asked := request.query.get("show", "")) in lists else "all"
    starts = range(0, len(lists[tab]) or 1, _ROWS)
    typed = request.query.get("part", "")[:9]
    part = min(max(int(typed), 1), len(starts)) if typed.isdecimal() else 1
    start = starts[part - 1]

    def query(show: str = tab, part: int = part) -> str:
        return "?" + urlencode({"show": show, "q": words, "part": part})

    return request.render(
        "backlog/backlog.html",
        lists=lists,
        tab=tab,
        words=words,
        part=part,
        start=start,
        entries=lists[tab][start : start + _ROWS],
        backlog=found,
        query=query,
        assignees=assignees,
        counted=counted,
    )


def change_backlog(request: DeskRequest) -> Response:
    """Add a name, or assign or drop the ticked ones, and go back to the same list."""
    wiki, verb, ids = request.wiki, request.path["verb"], request.fields("id")
    if verb == "add":
        entry = {name: request.field(name) for name in ("name", "urls", "priority")}
        lines = added_text(changes.backlog_add(wiki, [entry]))
    elif not ids or verb not in ("assign", "drop"):
        raise UsageError("no name is ticked", "Go back, and tick some names first.")
    elif verb == "assign":
        lines = assigned_text(changes.backlog_assign(wiki, ids, to=request.field("to")))
    else:
        reason, same_as = request.field("reason"), request.field("same_as").strip()
        lines = dropped_text(changes.backlog_drop(wiki, ids, reason, same_as=same_as))
    notice = ". ".join(line.strip(" .") for line in render(lines, colour=False).splitlines())
    return request.redirect(f"/backlog?{urlencode(request.query)}", f"{notice}.")


ROUTES = [get("/backlog", show_backlog), post("/backlog/{verb}", change_backlog)]
