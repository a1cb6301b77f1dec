"""Questions in one style, which Ctrl-C and Ctrl-D really interrupt."""

from collections.abc import Callable, Sequence
from typing import Any

import questionary
from prompt_toolkit.completion import WordCompleter

from editor.report.lines import visible

_STYLE = questionary.Style(
    [
        ("qmark", "fg:ansicyan bold"),
        ("answer", "fg:ansigreen nobold"),
        ("pointer", "fg:ansicyan bold"),
        ("highlighted", "fg:ansicyan bold"),
        ("selected", "noreverse"),
        ("instruction", "fg:ansibrightblack"),
        ("placeholder", "fg:ansibrightblack"),
        ("bottom-toolbar", "noreverse fg:ansibrightblack"),
    ]
)


def _ask(question: questionary.Question) -> Any:
    try:
        return question.unsafe_ask()  # `ask` would swallow Ctrl-C
    except EOFError:
        raise KeyboardInterrupt from None


def text(
    label: str,
    hint: str,
    *,
    default: str = "",
    problem: Callable[[str], str | None] = lambda typed: None,
    words: Sequence[str] = (),
) -> str:
    """`problem` says what is wrong with the text so far; `words` complete what is typed."""
    question = questionary.text(
        f"{label}:",
        default=visible(default),
        validate=lambda typed: visible(problem(typed) or "") or True,
        placeholder=[("class:placeholder", hint)],
        completer=WordCompleter(list(words), match_middle=True) if words else None,
        style=_STYLE,
    )
    return str(_ask(question))


def select(label: str, hint: str, choices: dict[str, Any], default: Any = None) -> Any:
    options = [questionary.Choice(visible(title), value) for title, value in choices.items()]
    chosen = next((option for option in options if option.value == default), None)
    question = questionary.select(
        f"{label}:",
        options,
        chosen,
        instruction=hint,
        style=_STYLE,
        use_search_filter=True,
        use_jk_keys=False,
    )
    return _ask(question)


def check(label: str, choices: dict[str, Any]) -> list[Any]:
    options = [questionary.Choice(title, value) for title, value in choices.items()]
    hint = "Space picks, Enter goes on."
    return list(_ask(questionary.checkbox(label, options, instruction=hint, style=_STYLE)))


def confirm(label: str, *, default: bool) -> bool:
    return bool(_ask(questionary.confirm(visible(label), default, style=_STYLE, auto_enter=False)))


def menu(label: str, choices: dict[str, str], default: str) -> str:
    """`choices` has a title for each key. A key moves to its choice, and Enter takes it."""
    options = [questionary.Choice(title, key, shortcut_key=key) for key, title in choices.items()]
    hint = "A letter or an arrow key, then Enter."
    question = questionary.select(
        label, options, default, instruction=hint, use_shortcuts=True, style=_STYLE
    )
    return str(_ask(question))
