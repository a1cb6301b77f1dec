"""Ranks passages by how well their words match a query, with BM25."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from editor.tokens import STOP_WORDS, tokenize

_SATURATION = 0.9  # BM25's k1: how soon a repeated word stops adding to a score.
_LENGTH_PENALTY = 0.4  # BM25's b.
_NUMBER = re.compile(r"\d+(?:\.\d+)*")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|es|(?<!s)s|e)$")


def tokens(text: str) -> list[str]:
    """Return the words and numbers of a text in lower case, without endings or common words."""
    words = tokenize(_NUMBER.sub(r" \g<0> ", _THOUSANDS.sub("", text.casefold())))
    return [_ENDING.sub("", word) for word in words if word not in STOP_WORDS]


class Index:
    """A list of texts, ready to be searched many times."""

    def __init__(self, texts: Iterable[str]) -> None:
        counts = [Counter(tokens(text)) for text in texts]
        self._size = len(counts)
        self._weights: dict[str, list[tuple[int, float]]] = defaultdict(list)
        usual_length = sum(count.total() for count in counts) / max(self._size, 1) or 1
        for position, count in enumerate(counts):
            length = 1 - _LENGTH_PENALTY + _LENGTH_PENALTY * count.total() / usual_length
            for word, times in count.items():
                self._weights[word].append((position, times / (times + _SATURATION * length)))

    def scores(self, query: str) -> dict[int, float]:
        """Return the score of each text that shares a word with the query, by its position."""
        scores: dict[int, float] = defaultdict(float)
        for word in dict.fromkeys(tokens(query)):
            holders = self._weights.get(word, [])
            rarity = math.log(1 + (self._size - len(holders) + 0.5) / (len(holders) + 0.5))
            for position, weight in holders:
                scores[position] += rarity * weight
        return dict(scores)

    def best(self, query: str, n: int) -> list[int]:
        """Return the positions of up to n texts that match, best first and earliest on a tie."""
        scores = self.scores(query)
        return heapq.nsmallest(n, scores, key=lambda position: (-scores[position], position))
