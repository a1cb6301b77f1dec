"""Ranks passages by how well their words match a query, with BM25."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice

from editor.claims.labels import words_in
from editor.claims.values import MONTHS

_SATURATION = 0.9  # BM25's k1: how soon a repeated word stops adding to a score.
_LENGTH_PENALTY = 0.4  # BM25's b.
_MOST_MATCHES = 300  # that a query follows up, so that its cost does not grow with the sources
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_ISO_MONTH = re.compile(r"(?<=\b\d{4})-(0[1-9]|1[0-2])(?!\d)")
_NOUN_ENDING = re.compile(r"(?<=\w{4}t)ion$")
_SHARE = re.compile(r"0\.(\d\d)(\d+)")
_SAME = {
    **{word: str(n) for n, word in enumerate(words_in("zero one two three four five six seven"))},
    **{word: str(n) for n, word in enumerate(words_in("eight nine ten eleven twelve"), 8)},
    **{
        word: word[:3]
        for word in words_in("january february march april june july august september")
        + words_in("october november december")
    },
}


@lru_cache(maxsize=32768)
def tokens(text: str) -> tuple[str, ...]:
    """Return the stems of a text's words, with one spelling for each number and month."""
    text = _ISO_MONTH.sub(lambda month: f" {MONTHS[int(month[1]) - 1]} ", _THOUSANDS.sub("", text))
    return tuple(map(_spelled, words_in(text.replace("://", " "))))


def _spelled(word: str) -> str:
    if "." not in word:
        return _SAME.get(word, _NOUN_ENDING.sub("", word))
    share = _SHARE.fullmatch(word)
    return (f"{share[1]}.{share[2]}" if share else word).rstrip("0").rstrip(".")


class WeightedIndex:
    """Finds the items that share words with a query. Each word of an item has a weight."""

    def __init__(self, items: Iterable[Mapping[str, float]]) -> None:
        self.items = list(items)
        self.holders: dict[str, dict[int, float]] = defaultdict(dict)
        for position, item in enumerate(self.items):
            for word, weight in item.items():
                self.holders[word][position] = weight
        for word, held in self.holders.items():
            if len(held) > _MOST_MATCHES:
                self.holders[word] = dict(sorted(held.items(), key=lambda pair: -pair[1]))

    def matches(self, query: Mapping[str, float], n: int) -> list[int]:
        """Return the positions of up to n items, best first and earliest on a tie."""
        scores: dict[int, float] = defaultdict(float)
        known = (word for word in query if word in self.holders)
        for word in sorted(known, key=lambda word: len(self.holders[word])):
            held, weight = self.holders[word], query[word]
            # The rarer words come first, and choose the items that the commoner ones add to.
            new = islice(held, max(_MOST_MATCHES - len(scores), 0))
            for position in (held.keys() & scores.keys()).union(new):
                scores[position] += weight * held[position]
        return heapq.nsmallest(n, scores, key=lambda position: (-scores[position], position))

    def rarity(self, word: str) -> float:
        """Return BM25's weight of a word: more, the fewer items have it."""
        holders = len(self.holders.get(word, ()))
        return math.log(1 + (len(self.items) - holders + 0.5) / (holders + 0.5))


def weights_of(texts: Iterable[str]) -> list[dict[str, float]]:
    """Return BM25's weight of each word in each text."""
    counts = [Counter(tokens(text)) for text in texts]
    usual_length = sum(count.total() for count in counts) / max(len(counts), 1) or 1
    weights = []
    for count in counts:
        length = 1 - _LENGTH_PENALTY + _LENGTH_PENALTY * count.total() / usual_length
        weights.append({word: n / (n + _SATURATION * length) for word, n in count.items()})
    return weights


class Index(WeightedIndex):
    """A list of texts, ready to be searched many times."""

    def __init__(self, texts: Iterable[str]) -> None:
        super().__init__(weights_of(texts))

    def best(self, query: str, n: int) -> list[int]:
        """Return the positions of up to n texts that match, best first and earliest on a tie."""
        return self.matches({word: self.rarity(word) for word in tokens(query)}, n)
