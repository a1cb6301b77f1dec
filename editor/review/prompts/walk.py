"""Asks a reviewer about one statement after another: agree, object, skip or undo."""

from editor.claims.jobs.statements import ShownStatement
from editor.claims.quoting import QuoteStanding, link_to
from editor.errors import BenchwikiError
from editor.review.jobs import walk as job
from editor.review.jobs.checks import offers
from editor.review.jobs.decisions import Terms
from editor.review.prompts.remarks import Question, keep_asking
from editor.review.views.walk import step_text, walked_text
from editor.text import counted
from editor.threads.jobs.comment import comment
from editor.ui import keys, terminal
from editor.ui.errors import error_lines
from editor.ui.lines import Span
from editor.wiki.wiki import Wiki

_OBJECTION = Question("objection", "What is wrong with it?")
_OBJECT, _SKIP = "o", "s"


class Walker:
    """Holds one page's walk, and the key that answered each step so far."""

    def __init__(self, wiki: Wiki, page: str, terms: Terms, jointly: bool) -> None:
        self._wiki, self._name, self._commit = wiki, terms["name"], terms["commit"]
        self._jointly = jointly
        self._walk = job.walk(wiki, page, self._name, jointly=jointly)
        self._steps = self._walk.left
        self._answers: list[str] = []
        self._objections: dict[str, str] = {}  # the thread that this walk opened on a statement

    def run(self) -> bool:
        """Ask about each statement that is left. Return False if the reviewer stops early."""
        above, walk = None, self._walk
        if own := 0 if self._jointly else len(walk.own.intersection(walk.steps)):
            terminal.show([f"Left out: {counted(own, 'statement')} that you may have written."])
        while (done := len(self._answers)) < len(self._steps):
            shown = self._steps[done]
            position = f"{self._walk.page}: statement {done + 1} of {len(self._steps)}"
            passages, width = self._walk.passages(shown), terminal.width()
            is_new = (passages, bool(shown.backed.backing)) != above
            terminal.show(step_text(self._walk, shown, position, width, with_passages=is_new))
            key = self._answer(shown, f"Statement {done + 1} of {len(self._steps)}")
            if key == "q":
                break
            above = None if key == "u" else (passages, bool(shown.backed.backing))
            if len(self._answers) == len(self._steps):
                self._confirm_end()
        objected, skipped = self._answers.count(_OBJECT), self._answers.count(_SKIP)
        agreed = len(self._answers) - objected - skipped
        terminal.show(["", walked_text(agreed, objected, len(self._steps) - agreed - objected)])
        return len(self._answers) == len(self._steps)

    def _confirm_end(self) -> None:
        """Let the last step be undone, and keep a key that is held down from the decision."""
        choices = {"u": "undo", "q": "go on (or Enter)"}
        if keys.ask("That was the last statement.", choices, "q", at_once=choices) == "u":
            self._undo()

    def _answer(self, shown: ShownStatement, label: str) -> str:
        """Ask until a key leads away from this statement, and return that key."""
        while True:
            choices = self._choices(shown)
            key = keys.ask(label, choices, _SKIP, at_once=choices)
            try:
                if self._act(key, shown):
                    return key
            except BenchwikiError as error:
                terminal.tell(error_lines(error))

    def _choices(self, shown: ShownStatement) -> dict[str, str]:
        agree = "withdraw your objection, and agree" if self._is_objected(shown) else "agree"
        choices = {}
        if not shown.backed.backing:
            for number in range(1, len(shown.proposed) + 1):
                choices[str(number)] = f"passage {number} shows it"
            choices["0"] = "it needs no source"
        elif not shown.fault and all(q.standing != QuoteStanding.NOT_IN_COPY for q in shown.quotes):
            choices["a"] = agree
        choices |= {_OBJECT: "object", _SKIP: "skip"}
        choices |= {"u": "undo"} if self._answers else {}
        choices |= {"l": "link to the source"} if self._walk.passages(shown) else {}
        return choices | {"q": "end the walk"}

    def _act(self, key: str, shown: ShownStatement) -> bool:
        """Do what the key stands for, and tell whether that leads away from the statement."""
        if key == "l":
            terminal.show(f"  {link_to(each)}" for each in self._walk.passages(shown))
            return False
        if key == _OBJECT and not keep_asking([_OBJECTION], lambda said: self._object(shown, said)):
            return False
        if key == "a" or key.isdigit():
            self._agree(shown, key)
        if key == "u":
            self._undo()
        elif key != "q":
            self._answers.append(key)
        return True

    def _agree(self, shown: ShownStatement, key: str) -> None:
        wiki, page, version, name = self._wiki, self._walk.page, shown.backed.version, self._name
        if self._is_objected(shown):
            job.withdraw(wiki, page, version, name=name, commit=self._commit)
        backing = None if key == "a" else offers(shown)[int(key)]
        job.agree(wiki, page, version, backing=backing, name=name, jointly=self._jointly)
        how = {"a": "", "0": " that it needs no source"}.get(key, f", by passage {key}")
        terminal.show([Span(f"Agreed{how}.", "green")])

    def _object(self, shown: ShownStatement, answers: dict[str, str]) -> None:
        text, page = answers[_OBJECTION.label], self._walk.page
        made = comment(
            self._wiki, page, text, statement=shown.id, name=self._name, commit=self._commit
        )
        if not made.is_repeat:
            self._objections[shown.id] = made.thread.id
        terminal.show([Span(f"Objected, in thread {made.thread.id}.", "yellow")])

    def _undo(self) -> None:
        wiki, page, name = self._wiki, self._walk.page, self._name
        last = self._steps[len(self._answers) - 1].id
        if thread := self._objections.pop(last, None):
            job.withdraw(wiki, page, last, thread=thread, name=name, commit=self._commit)
        job.disagree(wiki, page, last, name=name)
        self._answers.pop()
        terminal.show([Span("Undone.", "yellow")])

    def _is_objected(self, shown: ShownStatement) -> bool:
        return shown.id in self._walk.objected_by_me
