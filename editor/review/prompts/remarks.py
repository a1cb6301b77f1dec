"""Asks a reviewer for notes and comments, and keeps what was typed if one fails."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from editor.errors import BenchwikiError
from editor.review.jobs.briefing import Briefing
from editor.review.jobs.decisions import Terms
from editor.text import counted, shorten
from editor.threads.jobs.comment import Commented, comment
from editor.threads.words import describe_places
from editor.ui import asking, keys, terminal
from editor.ui.errors import error_lines
from editor.ui.lines import Span, commit_span
from editor.wiki.wiki import Wiki

_CONTEXT = 20  # characters on each side of some words, so that a choice fits on its line


class Question(NamedTuple):
    """Describes one line to ask for. An empty answer goes back, unless it has a meaning."""

    label: str
    hint: str
    words: Sequence[str] = ()
    may_be_empty: bool = False


def keep_asking(questions: Sequence[Question], use: Callable[[dict[str, str]], object]) -> bool:
    """Ask the questions and use the answers, by label. Return False if the reviewer goes back.

    After an error they are asked again, with the answers filled in.
    """
    answers: dict[str, str] = {}
    while True:
        for label, hint, words, may_be_empty in questions:
            hint += "" if may_be_empty else " An empty line goes back."
            typed = asking.text(label, hint, default=answers.get(label, ""), words=words)
            answers[label] = typed.strip()
            if not (answers[label] or may_be_empty):
                return False
        try:
            use(answers)
        except BenchwikiError as error:
            terminal.tell(error_lines(error))
        else:
            return True


def start_thread(wiki: Wiki, page: Briefing, terms: Terms, *, suggests: bool) -> None:
    """Ask for a comment or a suggestion, and what it is about, and save it."""
    whole = {} if suggests else {"p": "the page as a whole"}
    choices = {"f": "a field", "w": "some words", **whole, "b": "back"}
    about = keys.ask("On what?", choices, "b", at_once=())
    if about == "b":
        return
    questions = {
        "f": [
            Question("field", "Such as dataset.size.", list(page.page.schema.names)),
            Question(
                "words", "Which of its words? An empty line means all of it.", may_be_empty=True
            ),
        ],
        "w": [Question("words", "As they stand in the text.")],
        "p": [],
    }[about]
    if suggests:
        questions.append(Question("instead", "An empty line deletes.", may_be_empty=True))
    questions.append(Question("comment", "Why?" if suggests else "What do you have to say?"))

    def save(answers: dict[str, str]) -> None:
        field, words = answers.get("field"), answers.get("words") or None
        match = _pick_place(page, words, field) if words else None
        # The number means a place in the page that is on screen.
        as_read = page.assessment.summary.digests if match else None
        _confirm_saved(
            comment(
                wiki,
                page.id,
                answers["comment"],
                on=field,
                quote=words,
                match=match,
                expect=as_read or (),
                suggest=answers.get("instead"),
                name=terms["name"],
                commit=terms["commit"],
            )
        )

    keep_asking(questions, save)


def _pick_place(page: Briefing, words: str, field: str | None) -> int | None:
    """Ask which place is meant if the words stand in several, and return its number."""
    places = describe_places(page.page, words, _CONTEXT, field)
    if len(places) < 2:
        return None
    choices = {f"{number}. {place}": number for number, place in enumerate(places, 1)}
    hint = f"The words stand in {counted(len(places), 'place')}. Use the arrow keys, then Enter."
    return int(asking.select("where", hint, choices))


def reply(wiki: Wiki, pages: Sequence[Briefing], terms: Terms) -> None:
    """Ask which thread to answer, and with what, and save the reply."""
    threads = {
        f"{thread.id} {page.id}: {shorten(thread.first.text, 40)}": (page.id, thread)
        for page in pages
        for thread in page.threads
    }
    chosen, *others = threads.values()
    page_id, thread = asking.select("thread", "Enter picks.", threads) if others else chosen

    def save(answers: dict[str, str]) -> None:
        resolves = not thread.is_resolved and asking.confirm("Resolve it?", default=False)
        _confirm_saved(
            comment(
                wiki,
                page_id,
                answers["reply"],
                reply=thread.id,
                resolve=resolves,
                name=terms["name"],
                commit=terms["commit"],
            )
        )

    keep_asking([Question("reply", f"To {thread.id}.")], save)


def _confirm_saved(result: Commented) -> None:
    said = f"in thread {result.thread.id}, which is {result.thread.state}"
    terminal.show([[Span("Saved ", "green"), said, commit_span(result.commit)]])
