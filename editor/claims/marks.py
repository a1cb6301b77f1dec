"""Marks the words and values that a statement shares with its passage."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from editor.claims.ranking import tokens
from editor.tokens import WORD


class Shared(StrEnum):
    """Says what the other text has of a piece. No mark is a verdict."""

    WORD = auto()
    VALUE = auto()
    LONE_VALUE = auto()  # a word with a digit in it, which the other text lacks
    NOTHING = auto()


class Piece(NamedTuple):
    """A stretch of text with one mark."""

    text: str
    shared: Shared


class Marked(NamedTuple):
    """Two texts in pieces. Joined, the pieces of each give it back."""

    statement: list[Piece]
    passage: list[Piece]


def marked(statement_text: str, passage_text: str) -> Marked:
    """Divide a statement and its passage by what each shares with the other."""
    return Marked(
        list(_pieces(statement_text, passage_text)), list(_pieces(passage_text, statement_text))
    )


def _pieces(text: str, other: str) -> Iterator[Piece]:
    known, done = {_key(word) for word in WORD.findall(other)}, 0
    for word in WORD.finditer(text):
        key, is_value = _key(word[0]), any(map(str.isdigit, word[0]))
        if key and key in known:
            shared = Shared.VALUE if is_value else Shared.WORD
        elif is_value:
            shared = Shared.LONE_VALUE
        else:
            continue
        if done < word.start():
            yield Piece(text[done : word.start()], Shared.NOTHING)
        yield Piece(word[0], shared)
        done = word.end()
    if text[done:]:
        yield Piece(text[done:], Shared.NOTHING)


def _key(word: str) -> tuple[str, ...]:
    return tuple(tokens(word))
