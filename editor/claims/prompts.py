"""Walks a researcher through a page's unbacked statements, where one key takes a passage."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from editor.claims.backing import fault_of
from editor.claims.batch import Backing, Quote
from editor.claims.jobs.backings import BackingBuilder
from editor.claims.jobs.cite import CitedClaim, open_page, save_backings
from editor.claims.jobs.statements import ShownStatement
from editor.claims.values import values_in
from editor.claims.views.statements import fault_lines, gap_lines, passage_lines, statement_lines
from editor.claims.views.text import MARGIN, no_copies
from editor.errors import BenchwikiError, Refused, UsageError
from editor.ui import asking, keys, terminal
from editor.ui.errors import error_lines, warning_line
from editor.ui.lines import Line, Span
from editor.wiki.wiki import Wiki


def walk(wiki: Wiki, page: str, expect: Collection[str], *, commit: bool) -> CitedClaim:
    """Ask for the backing of each unbacked statement, and write all that was given at the end."""
    builder = open_page(wiki, page, expect)
    if not builder.sources:
        terminal.show(no_copies([builder.statements.summary.id]))
    steps = _Walk(builder)
    with suppress(KeyboardInterrupt):
        steps.run()
    try:
        return save_backings(wiki, builder, steps.backings, commit)
    except BenchwikiError as error:
        if not commit:
            raise
        result = save_backings(wiki, builder, steps.backings, False)
        terminal.tell([warning_line(f"they are written, and not committed: {error.message}")])
        return result


class _Walk:
    """The statements to back, and the answer to each one so far. None stands for a skip."""

    def __init__(self, builder: BackingBuilder) -> None:
        self._builder = builder
        self._todo = [
            each
            for each in builder.statements.shown
            if not each.backed.backing or fault_of(each.backed)
        ]
        self._answers: list[Backing | None] = []

    @property
    def backings(self) -> list[Backing]:
        return list(filter(None, self._answers))

    def run(self) -> None:
        while self._todo:
            is_over = len(self._answers) == len(self._todo)
            if is_over:
                key = self._ask("That was the last.", self._going_back() | {"q": "finish"}, "q")
            else:
                key = self._step(len(self._answers), ())
            if key == "q":
                return
            if key == "u":
                self._answers.pop()
            if key == "a" and (last := self._answers[-1]):
                self._step(len(self._answers) - 1, last.quotes)

    def _step(self, at: int, kept: Sequence[Quote]) -> str:
        """Ask about one statement until it is answered or left, and return the last key."""
        shown = self._todo[at]
        statement = shown.backed.statement
        offered = [each for each in shown.proposed if each not in kept]
        terminal.show(self._lines(at, shown, offered))
        while True:
            choices = self._choices(len(offered), is_adding=bool(kept))
            if all(each.number is None for each in values_in(statement.text)):
                del choices["d"]
            key = self._ask("Back it?", choices, "s")
            try:
                if key.isdigit():
                    backing = self._builder.backing(statement, [*kept, offered[int(key) - 1]])
                elif key == "p":
                    words = asking.text("Passage", "Some words of a source. Enter alone goes back.")
                    offered = self._builder.search(statement, words) or offered
                    terminal.show(self._lines(at, shown, offered))
                    continue
                elif key == "d":
                    if not (text := asking.text("Sum", "Such as 7473 + 1319.").strip()):
                        continue
                    others = [quote for each in self.backings for quote in each.quotes]
                    backing = self._builder.backing(statement, kept, text, others)
                elif key == "o":
                    backing = self._builder.backing(statement)
                else:
                    self._answers += [None] * (key == "s" and not kept)
                    return key
            except (Refused, UsageError) as error:
                terminal.show(error_lines(error))
                continue
            self._answers[at:] = [backing]
            terminal.show(self._taken(shown, backing, key))
            return key

    def _choices(self, offered: int, *, is_adding: bool) -> dict[str, str]:
        choices = {str(number): "take" for number in range(1, offered + 1)}
        choices |= {"p": "find another passage", "d": "derive by a sum"}
        if is_adding:
            return choices | {"s": "add none"}
        return choices | {"o": "own judgement", "s": "skip", **self._going_back(), "q": "quit"}

    def _going_back(self) -> dict[str, str]:
        if not self._answers:
            return {}
        is_quoted = (last := self._answers[-1]) and last.kind == "quoted"
        return ({"a": "add a passage to the last"} if is_quoted else {}) | {"u": "undo"}

    def _ask(self, label: str, choices: dict[str, str], default: str) -> str:
        return keys.ask(label, choices, default, at_once=choices)

    def _lines(self, at: int, shown: ShownStatement, offered: Sequence[Quote]) -> Iterator[Line]:
        statement, width = shown.backed.statement, terminal.width()
        title = f"── {at + 1} of {len(self._todo)} ── {statement.path} "
        yield from ("", Span(title.ljust(width, "─"), "bold"), *statement_lines(statement, width))
        yield from fault_lines(shown, width, MARGIN)
        if shown.is_doubtful:
            yield Span(f"{MARGIN}A source seems to say otherwise. Read closely.", "red")
        for number, quote in enumerate(offered, 1):
            lead: Line = [Span(f"{number}  ".rjust(len(MARGIN)), "cyan"), "│ "]
            yield from ("", *passage_lines(statement, quote, width, lead))
        yield from () if offered else [Span(f"{MARGIN}No passage is proposed.", "dim")]
        yield from gap_lines(self._builder.statements.gaps, width)
        yield ""

    def _taken(self, shown: ShownStatement, backing: Backing, key: str) -> Iterator[Line]:
        said = {"o": "Marked as the page's own.", "d": f"Derived as {backing.derived}, from:"}
        yield Span(said.get(key, f"Took passage {key}."), "green")
        for quote in backing.quotes if key == "d" else ():
            yield from passage_lines(shown.backed.statement, quote, terminal.width())
