"""Asks for one letter in few lines, so that what was just read stays on screen."""

from collections.abc import Collection, Mapping

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from editor.ui import terminal
from editor.ui.lines import Line, Span, wrap


def legend(choices: Mapping[str, str]) -> list[Line]:
    """Lay out each letter with its meaning, as many to a line as fit."""
    lines: list[Line] = []
    line: list[str | Span] = []
    used = 0
    for key, title in choices.items():
        length = len(f"  {key} {title}")
        if line and used + length >= terminal.width():
            lines.append(line)
            line, used = [], 0
        line += ["  ", Span(key, "cyan"), f" {title}"]
        used += length
    return [*lines, line]


def ask(label: str, choices: Mapping[str, str], default: str, at_once: Collection[str]) -> str:
    """Ask for the letter of a choice. Those in `at_once` act without Enter."""
    session: PromptSession[str] = PromptSession(erase_when_done=True, reserve_space_for_menu=0)
    bindings = KeyBindings()

    def take(event: KeyPressEvent) -> None:
        event.app.exit(result=event.data)

    for key in set(at_once) & set(choices):
        bindings.add(key, filter=Condition(lambda: not session.default_buffer.text))(take)
    if set(choices) <= set(at_once):
        bindings.add("<any>")(lambda event: None)  # a stray letter would stop the others acting
    hint = Span(
        "Press a key:" if set(choices) <= set(at_once) else "Type a letter, then Enter:", "dim"
    )
    try:
        while True:
            question = wrap([Span(label, "bold"), " ", hint], terminal.width() - 3, "? ")
            message = ANSI(terminal.rendered([*legend(choices), *question]).rstrip("\n") + " ")
            typed = session.prompt(message, key_bindings=bindings).strip().lower() or default
            if typed in choices:
                return typed
            hint = Span("Type one of the letters above, then Enter:", "red")
    except EOFError:
        raise KeyboardInterrupt from None
