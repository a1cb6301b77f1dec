"""Asks questions in one style, which Ctrl-C and Ctrl-D really interrupt."""

from collections.abc import Callable, Sequence
from string import ascii_letters, digits
from typing import Any

import questionary
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Window
from questionary.prompts.common import InquirerControl

from editor.ui import terminal
from editor.ui.lines import render, visible, wrap

_PARTING = " -_"
_STYLE = questionary.Style(
    [
        ("qmark", "fg:ansicyan bold"),
        ("answer", "fg:ansigreen nobold"),
        ("pointer", "fg:ansicyan bold"),
        ("highlighted", "fg:ansicyan bold"),
        ("selected", "noreverse"),
        ("instruction", "fg:ansibrightblack"),
        ("problem", "fg:ansired"),
        ("validation-toolbar", "bg:default"),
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
    """Ask for a line of text.

    `problem` says what is wrong with the text so far, and `words` complete what is typed.
    """
    question = questionary.text(
        f"{label}:",
        default=visible(default),
        validate=lambda typed: problem(typed) is None or " ",
        completer=WordCompleter(list(words), match_middle=True) if words else None,
        style=_STYLE,
    )
    app = question.application

    def advice() -> StyleAndTextTuples:
        typed = app.current_buffer.text
        if (typed or app.current_buffer.validation_error) and (wrong := problem(typed)):
            return [("class:problem", _indented(wrong))]
        return [("class:instruction", _indented(hint))]

    # Beside the question: the library's own place is the bottom of the screen, and one line long.
    line = Window(FormattedTextControl(advice), wrap_lines=True, dont_extend_height=True)
    app.layout.container = HSplit([ConditionalContainer(line, ~is_done), app.layout.container])
    return str(_ask(question))


def _indented(advice: str) -> str:
    return render(wrap(advice, terminal.width() - 1, "  "), colour=False).rstrip("\n")


def select(label: str, hint: str, choices: dict[str, Any], default: Any = None) -> Any:
    """Ask for one of the choices by its title, and return its value."""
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
    _loosen_matching(question)
    return _ask(question)


def _loosen_matching(question: questionary.Question) -> None:
    """Point at the best match, take a space, `-` and `_` alike, and wait while nothing matches."""
    app = question.application
    control = next(c for c in app.layout.find_all_controls() if isinstance(c, InquirerControl))
    bindings = app.key_bindings
    assert isinstance(bindings, KeyBindings)

    def matches(more: str = "") -> bool:
        typed = (control.search_filter or "") + more
        return any(typed.lower() in str(choice.title).lower() for choice in control.choices)

    def search(event: KeyPressEvent) -> None:
        keys = event.data + (_PARTING if event.data in _PARTING else "")
        fitting: Any = next(filter(matches, keys), event.data)
        control.add_search_character(fitting)
        typed = str(control.search_filter).lower()
        titles = [str(choice.title).lower() for choice in control.filtered_choices]
        ranks = [(title != typed, not title.startswith(typed)) for title in titles]
        control.pointed_at = ranks.index(min(ranks))  # so that "no" is not taken for "unknown"

    for key in ascii_letters + digits + _PARTING:
        bindings.add(key, eager=True)(search)
    # The library would take the first choice of all.
    bindings.add("enter", eager=True, filter=~Condition(matches))(lambda event: None)


def check(label: str, choices: dict[str, Any]) -> list[Any]:
    """Ask for any number of the choices by their titles, and return their values."""
    options = [questionary.Choice(title, value) for title, value in choices.items()]
    hint = "Space picks, Enter goes on."
    return list(_ask(questionary.checkbox(label, options, instruction=hint, style=_STYLE)))


def confirm(label: str, *, default: bool) -> bool:
    """Ask a question whose answer is yes or no."""
    return bool(_ask(questionary.confirm(visible(label), default, style=_STYLE, auto_enter=False)))


def menu(label: str, choices: dict[str, str], default: str) -> str:
    """Ask for one of the choices, which map a key to a title, and return its key."""
    options = [questionary.Choice(title, key, shortcut_key=key) for key, title in choices.items()]
    hint = "A letter or an arrow key, then Enter."
    question = questionary.select(
        label, options, default, instruction=hint, use_shortcuts=True, style=_STYLE
    )
    question.application.erase_when_done = True
    return str(_ask(question))
