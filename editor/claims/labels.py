"""Finds a value's label: the words that say what it is a value of, each with a weight up to 1."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import dropwhile, islice, takewhile
from typing import NamedTuple, TypeAlias

from editor.claims.claim import Kind
from editor.claims.values import Value
from editor.tokens import STOP_WORDS, tokenize

Label: TypeAlias = dict[str, float]

# A word's weight is multiplied by these for each thing that stands between it and the value.
_PAST_WORD = 0.8
_PAST_BREAK = 0.55
_PAST_VALUE = 0.6
_PAST_CLAUSE = 0.3
_OF_ANOTHER_UNIT = 0.4  # and by this if it says what another value counts
BACKGROUND = 0.2  # the weight of the rest of the clause, and of the headings above it
_LONGEST_UNIT = 4  # in words, as in "80 short open research problems"
_LONGEST_WORD = 200  # in characters; a longer one is data
_REACH = 40  # in tokens

_TOKEN = re.compile(
    r"https?://\S+|"
    r"[^\W_]+(?:[.'\u2019@_-][^\W_]+)*|[,;()|+\u2014]|\.(?= )| / | --"
)
_PART = re.compile(r"[A-Z]{2,}s\b|[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|@?\d+(?:\.\d+)?")
_PLURAL = re.compile(r"[a-z]{2}[^isu]s$")
_JOINERS = frozenset(("and", "or", "but", "while", "whereas", "versus", "vs"))
# Besides the stop words, these say nothing of what a value counts.
_FILLERS = STOP_WORDS.union(
    tokenize(
        """into being s those who whose had having they them than then so such also only still not
        no can may will would do does did if when each about around roughly approximately nearly
        over up out per all any some both other more
        contain contains containing consist consists consisting comprise comprises comprising
        across between within during under through
        include includes including use uses used using but while k m b num n"""
    )
)
# Each line's words name one thing, whichever of them a writer chose.
_SYNONYMS = {
    word: line.split()[0]
    for line in (
        "item question problem example sample instance row scenario prompt entry entries",
        "validation dev development val valid",
        "train training",
        "maximum max most",
        "minimum min least",
        "average averaged averaging mean avg",
        "choice option way",
        "subject topic discipline subfield subdomain",
        "task subtask",
        "shot fewshot",
        "random chance",
        "best top highest",
        "evaluation eval evals",
        "licence license licensed licenced",
        "release released published posted submitted created introduced public year",
        "update updated modified revised",
    )
    for word in line.split()
}


class _Token(NamedTuple):
    start: int
    text: str  # empty for a value
    words: tuple[str, ...] = ()


def words_in(text: str) -> list[str]:
    """Return the stems of the words that carry meaning. `maxTokens` and `max_tokens` are alike."""
    return [word for token in _TOKEN.findall(text) for word in _words_of(token)]


def label_of(text: str, weight: float = 1.0) -> Label:
    """Return a label in which all the words of a text weigh the same."""
    return dict.fromkeys(words_in(text), weight)


def merged(labels: Iterable[Label]) -> Label:
    """Return one label, in which each word has its greatest weight."""
    result: Label = {}
    for label in labels:
        for word, weight in label.items():
            if weight > result.get(word, 0):
                result[word] = weight
    return result


def labels_in(line: str, values: Sequence[Value]) -> list[Label]:
    """Return the label of each value in a line. Near words weigh most."""
    tokens = [_Token(value.start, "") for value in values]
    edges = [0, *(edge for value in values for edge in (value.start, value.end)), len(line)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        found = _TOKEN.finditer(line, start, end)
        tokens += (_Token(match.start(), match[0], _words_of(match[0])) for match in found)
    tokens.sort()
    places = [at for at, token in enumerate(tokens) if not token.text]
    units = [
        _unit(tokens[at + 1 : at + _REACH]) if value.kind is Kind.NUMBER else []
        for at, value in zip(places, values, strict=True)
    ]
    taken = {token.start for unit in units for token in unit}
    labels = []
    for at, unit in zip(places, units, strict=True):
        before = _fading(reversed(tokens[max(at - _REACH, 0) : at]), taken, ")(")
        after = _fading(tokens[at + 1 : at + _REACH], taken, "()")
        labels.append(merged((before, after, {word: 1.0 for each in unit for word in each.words})))
    return labels


def thing_counted(line: str, value: Value) -> frozenset[str]:
    """Return the stem of the plural that a number counts, if one follows."""
    found = islice(_TOKEN.finditer(line, value.end), _LONGEST_UNIT + 2)
    unit = _unit([_Token(match.start(), match[0], _words_of(match[0])) for match in found])
    plurals = [token.words[-1] for token in unit if _PLURAL.search(token.text)]
    if not plurals or value.kind is not Kind.NUMBER:
        return frozenset()
    return frozenset(plurals[:1])


def overlap(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    """Score how far two labels say the same. One word that stands next to both values gives 1."""
    return sum(weight * other[word] for word, weight in one.items() if word in other)


def _unit(following: Sequence[_Token]) -> list[_Token]:
    """Return the words after a number that say what it counts: "12 hard problems", "5% of runs"."""
    rest = dropwhile(lambda token: token.text in ("of", "the"), following)
    return list(takewhile(lambda token: token.words, rest))[:_LONGEST_UNIT]


def _fading(tokens: Iterable[_Token], units: set[int], brackets: str) -> Label:
    """Weigh the words on one side of a value. An aside in brackets puts nothing further off."""
    label: Label = {}
    weight, floor = 1.0, BACKGROUND
    outside = []
    for token in tokens:
        for word in token.words:
            share = _OF_ANOTHER_UNIT if token.start in units else 1.0
            label.setdefault(word, floor + (1 - floor) * weight * share)
        if token.text == brackets[0]:
            outside.append((weight, floor))
        if token.text == brackets[1] and outside:
            weight, floor = outside.pop()
        elif token.text in (";", "."):
            weight, floor = weight * _PAST_CLAUSE, floor * _PAST_CLAUSE
        elif not token.text:
            weight, floor = weight * _PAST_VALUE, floor * _PAST_WORD
        else:
            weight *= _damping(token)
    return label


def _damping(token: _Token) -> float:
    if token.words:
        return _PAST_WORD
    # A bracket binds what it holds to the word before it: `train (7,473)`.
    is_break = token.text in _JOINERS or not (token.text[0].isalnum() or token.text == "(")
    return _PAST_BREAK if is_break else 1.0


@lru_cache(maxsize=16384)
def _words_of(token: str) -> tuple[str, ...]:
    if "://" in token or len(token) > _LONGEST_WORD:
        return ()
    parts = (part.lower() for part in _PART.findall(token))
    return tuple(_stem(part) for part in parts if part not in _FILLERS)


def _stem(word: str) -> str:
    if same := _SYNONYMS.get(word) or _SYNONYMS.get(word.removesuffix("s")):
        return same
    return re.sub(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$", "", word)
