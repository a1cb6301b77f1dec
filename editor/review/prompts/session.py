"""Leads a reviewer through one page, or one group of pages, after another."""

from collections import deque
from collections.abc import Sequence

from editor.errors import Refused
from editor.review.commands import tell_signed
from editor.review.jobs import decisions, signing
from editor.review.jobs.groups import Agenda, Group, review_groups, with_latest_threads
from editor.review.prompts import remarks
from editor.review.prompts.walk import Walker
from editor.review.views.text import Detail, contexts_text, group_text, threads_text
from editor.rules.state import State
from editor.sources import prompts as fetching
from editor.team.jobs.elsewhere import elsewhere
from editor.text import counted, listed
from editor.ui import asking, keys, terminal
from editor.ui.errors import error_lines
from editor.ui.lines import Span
from editor.ui.paging import tell_extent
from editor.wiki import expectation
from editor.wiki.paging import Window
from editor.wiki.wiki import Wiki

_NOTE = remarks.Question("note", "What has to change?")
_VIEWS = {"b": Detail.LATEST, "d": Detail.SINCE_APPROVAL, "p": Detail.WHOLE}


def review_each(
    wiki: Wiki,
    pages: Sequence[str],
    terms: decisions.Terms,
    window: Window,
    allow_private: bool,
    jointly: bool,
) -> bool:
    """Ask for a decision on each group and sign it at once. Return False if a page was refused.

    The whole queue goes on with the pages that wait on other branches.
    """
    name, places, is_smooth = terms["name"], {"": list(pages)}, True
    for each in elsewhere(wiki, name) if window.is_whole and not (pages or wiki.branch) else ():
        if each.is_for_reviewer:
            places.setdefault(each.branch, []).append(each.id)
    for branch, ids in places.items():
        there, keep_going = wiki.on(branch), terms["keep_going"] or bool(branch)
        agenda = review_groups(
            there, ids, name=name, jointly=jointly, keep_going=keep_going, window=window
        )
        tell_extent(agenda.extent)
        if branch:
            terminal.show(["", Span(f"On the branch {branch}: {listed(ids)}", "bold")])
        elif not pages and (agenda.groups or len(places) == 1):
            terminal.show([_opening(agenda)])
        for error in agenda.refused.values():
            terminal.tell(error_lines(error))
        session = _ReviewSession(there, agenda, terms, allow_private)
        is_smooth &= session.run() and not agenda.refused
        if session.has_quit:
            break
    return is_smooth


def _opening(agenda: Agenda) -> str:
    if not (agenda.groups or agenda.refused or agenda.extent):
        return f"No page waits for a review by {agenda.name}."
    total = sum(len(group.pages) for group in agenda.groups)
    readings = f", in {counted(len(agenda.groups), 'reading')}"
    shorter = readings if len(agenda.groups) < total else ""
    return f"Waiting for your review: {counted(total, 'page')}{shorter}."


class _ReviewSession:
    """Holds the group that is on screen, and those that are still to come."""

    _group: Group

    def __init__(
        self, wiki: Wiki, agenda: Agenda, terms: decisions.Terms, allow_private: bool
    ) -> None:
        self._wiki, self._name, self._terms = wiki, agenda.name, terms
        self._allow_private = allow_private
        self._waiting = deque(agenda.groups)
        self._fetched: set[str] = set()  # URLs, since the groups were briefed
        self._number = 0
        self._is_smooth = True
        self.has_quit = False

    def run(self) -> bool:
        while self._waiting and not self.has_quit:
            self._group = self._waiting.popleft()
            self._number += 1
            try:
                self._decide()
            except Refused as error:
                terminal.tell(error_lines(error))
                self._is_smooth = False
        return self._is_smooth

    def _decide(self) -> None:
        for page in self._group.pages:
            expectation.require_as_read(page.assessment.summary, self._terms["expect"])
        if self._cites_what_was_fetched():
            self._brief_again()
        self._show(Detail.LATEST)
        is_done = False
        while not is_done:
            position = f"{self._number} of {self._number + len(self._waiting)}"
            label = f"{self._subject()} ({position})"
            is_done = self._act(keys.ask(label, self._choices(), "s", at_once=(*_VIEWS, "w", "x")))

    def _subject(self) -> str:
        first, *others = self._group.ids
        return counted(len(others) + 1, "page") if others else first

    def _choices(self) -> dict[str, str]:
        first, *others = self._group.pages
        approve = "approve all" if others else "approve"
        is_approved = first.assessment.state is State.APPROVED
        approve += " anew" * is_approved
        unchecked = self._group.tally.statements - self._group.tally.checked - self._saved()
        offers = [
            ("w", "walk through the statements", unchecked > 0),
            ("a", f"{approve} jointly" if self._group.partners else approve, True),
            ("r", "request changes", not is_approved),
            ("k", "commit the checks alone", self._saved()),
            ("c", "comment", not others),
            ("g", "suggest", not others),
            ("t", "reply", self._group.has_threads),
            ("f", "fetch sources", True),
            ("l", "leave pages out", others),
            ("x", "each page's sources", others),
            ("p", "whole page", not others and (first.since_approval or first.last_round)),
            ("d", "diff since approval", first.since_approval and first.last_round),
            ("b", "back to the top", True),
            ("s", "skip", True),
            ("q", "quit", True),
        ]
        return {key: title for key, title, is_offered in offers if is_offered}

    def _act(self, key: str) -> bool:
        """Do what the key stands for, and tell whether that settles the group."""
        if key in ("s", "q") and (saved := self._saved()):
            question = f"Commit {counted(saved, 'check')} now? Otherwise they wait in this clone."
            if asking.confirm(question, default=True):
                self._commit_checks()
        match key:
            case "w":
                self._walk()
            case "k":
                self._commit_checks()
                self._brief_again()
            case "a":
                return self._approve()
            case "r":
                return remarks.keep_asking([_NOTE], self._send_back)
            case "c" | "g":
                page = self._group.pages[0]
                remarks.start_thread(self._wiki, page, self._terms, suggests=key == "g")
                self._group = with_latest_threads(self._wiki, self._group)
            case "t":
                remarks.reply(self._wiki, self._group.pages, self._terms)
                self._group = with_latest_threads(self._wiki, self._group)
            case "f":
                self._fetch()
            case "l":
                return self._leave_out()
            case "x":
                lines = contexts_text(self._group, terminal.width())
                terminal.show_paged(self._wiki, lines, self._rows_of_prompt())
            case "s":
                terminal.show([f"Skipped {self._subject()}"])
            case "q":
                self.has_quit = True
            case _:
                self._show(_VIEWS[key])
        return key in ("s", "q")

    def _saved(self) -> int:
        return sum(len(page.agreed) for page in self._group.pages)

    def _walk(self) -> None:
        for page in self._group.pages:
            if not Walker(self._wiki, page.id, self._terms, bool(page.partners)).run():
                break
        self._brief_again()

    def _commit_checks(self) -> None:
        for page in (page for page in self._group.pages if page.agreed):
            checked = decisions.check_statements(
                self._wiki,
                page.id,
                name=self._name,
                jointly=bool(page.partners),
                commit=self._terms["commit"],
            )
            self._report(checked)

    def _show(self, showing: Detail) -> None:
        lines = group_text(self._group, self._name, terminal.width(), showing)
        terminal.show_paged(self._wiki, lines, self._rows_of_prompt())

    def _rows_of_prompt(self) -> int:
        return len(keys.legend(self._choices())) + 1

    def _on_screen(self) -> decisions.Terms:
        return {**self._terms, "expect": self._group.digests}

    def _approve(self) -> bool:
        self._group = with_latest_threads(self._wiki, self._group)
        if (waiting := self._group.unresolved()).has_threads:
            lines = threads_text(waiting, "Still open", terminal.width())
            terminal.show_paged(self._wiki, lines, rows_below=2)
            question = "Other people's threads stay open. Approve all the same?"
            if not asking.confirm(question, default=False):
                return False
        seen = [thread.version for page in waiting.pages for thread in page.threads]
        ids, jointly, terms = self._group.ids, bool(self._group.partners), self._on_screen()
        self._report(decisions.approve(self._wiki, ids, seen=seen, jointly=jointly, **terms))
        return True

    def _send_back(self, answers: dict[str, str]) -> None:
        ids, jointly, terms = self._group.ids, bool(self._group.partners), self._on_screen()
        note = answers[_NOTE.label]
        self._report(decisions.request_changes(self._wiki, ids, note, jointly=jointly, **terms))

    def _report(self, result: signing.Signed) -> None:
        tell_signed(result, "text")
        self._is_smooth &= not result.refused

    def _fetch(self) -> None:
        """Fetch the group's sources, and show it again beside the new copies."""
        fetched = fetching.fetch(self._wiki, self._group.ids, allow_private=self._allow_private)
        if not fetched:
            return
        self._fetched |= fetched
        self._brief_again()
        # Words that were read before it was sent back have not been checked against these copies.
        self._show(Detail.SINCE_APPROVAL if self._group.pages[0].last_round else Detail.LATEST)

    def _cites_what_was_fetched(self) -> bool:
        """Tell whether the group shares a source with an earlier one that was fetched."""
        cited = fetching.urls_by_page(self._wiki, self._group.ids) if self._fetched else {}
        return any(map(self._fetched.intersection, cited.values()))

    def _brief_again(self) -> None:
        """Read the group's checks and copies again. Refuse it if its words have changed."""
        groups = review_groups(
            self._wiki, self._group.ids, name=self._name, jointly=bool(self._group.partners)
        ).groups
        for page in (page for group in groups for page in group.pages):
            expectation.require_as_read(page.assessment.summary, self._group.digests)
        # A renewed page leaves its group if a source now speaks against it.
        self._group, *apart = groups
        self._waiting.extendleft(reversed(apart))

    def _leave_out(self) -> bool:
        """Take pages out of the group. Each of them comes up alone after it."""
        ids = self._group.ids

        def named(typed: str) -> list[str]:
            return typed.replace(",", " ").split()

        def problem(typed: str) -> str | None:
            strangers = [name for name in named(typed) if name not in ids]
            return f"Not among these pages: {listed(strangers)}" if strangers else None

        hint = "Their ids, with spaces between. Each comes up alone afterwards."
        apart = named(asking.text("leave out", hint, problem=problem, words=ids))
        self._waiting.extendleft(Group([p]) for p in reversed(self._group.pages) if p.id in apart)
        self._group = self._group.without(apart)
        if apart and self._group.pages:
            self._show(Detail.LATEST)
        return not self._group.pages
