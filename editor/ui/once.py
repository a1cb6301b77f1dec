"""Answers a form that is sent twice, by a double click or from two tabs, as it did at first."""

from collections.abc import Callable
from threading import Lock
from typing import NamedTuple

from editor.ui.desk import DeskRequest


class Done(NamedTuple):
    """Says where the browser goes after an action, and what it is told there."""

    to: str
    notice: str = ""


class _LastAction:
    """Holds the form that was last acted on, with the commit that it left, and its outcome."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.key: object = None
        self.done = Done("/")


def once(request: DeskRequest, act: Callable[[], Done]) -> Done:
    """Act, unless the same form was the last to be acted on and nothing was committed since."""
    last, repo = request.desk.kept(_LastAction), request.wiki.repo
    form = request.http.url.path, request.form.multi_items()
    with last.lock:
        if last.key != (form, repo.find_commit("HEAD")):
            last.done = act()
            last.key = form, repo.find_commit("HEAD")
        return last.done
