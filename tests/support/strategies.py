"""Random pages, and random ways to write one page down that must not change its meaning.

    @given(st.data())
    def test_something(data):
        page = data.draw(pages())         # PageData(fields, blocks)
        text = data.draw(layouts(page))   # or render(page, seed), or render(page) for a plain one

The YAML and Markdown are written here by hand, so that the tests share no code with the product.
"""

import json
import random
import re
import unicodedata
from datetime import date
from typing import Any, NamedTuple

from hypothesis import strategies as st

PAGE_ID = "sample"
PATH = f"pages/{PAGE_ID}.md"

# None of these starts a Markdown block, so a line may wrap before any of them.
WORDS = (
    *("the", "model", "answers", "each", "question", "test", "split", "score", "graded", "no"),
    *("caf\u00e9", "na\u00efve", "\u6570\u5b66", "pass@1", "1319", "42.5%", "2026-09-08", "it's"),
    *("(held-out)", "items,", "ends.", "note:", '"exact"', "snake_case", "A&B"),
)
_NAMES = ("alpha", "beta", "gamma", "delta", "no", "caf\u00e9", "two words", "a, b", "2310.06770")
_IDS = ("first", "second", "third", "fourth_2")


class PageData(NamedTuple):
    """`fields` holds clean values. A block is one of:

    ("heading", level, words)   ("paragraph", words)   ("quote", words)   ("comment", words)
    ("bullets", [words, ...])   ("numbers", [words, ...])   ("table", [[word, word], ...])
    ("code", info, [line, ...])

    A word is text, or ("em" | "strong" | "span", text), or ("link", text, url).
    """

    fields: dict[str, Any]
    blocks: list[tuple[Any, ...]]


def _some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


def _sets(items, max_size=3, **unique):
    return st.lists(items, min_size=1, max_size=max_size, **(unique or {"unique": True}))


plain_words = st.lists(st.sampled_from(WORDS), min_size=1, max_size=12)
texts = plain_words.map(" ".join)
urls = st.builds(
    "https://example.org/{}{}".format, st.integers(1, 99), st.sampled_from(["", "?a=1&b=2", "#top"])
)
days = st.dates(date(2020, 1, 1), date(2025, 12, 31)).map(str)
periods = st.builds(lambda day, length: day[:length], days, st.sampled_from([4, 7, 10]))
scores = st.integers(0, 100) | st.integers(0, 1000).map(lambda tenths: tenths / 10)
names = _sets(st.sampled_from(_NAMES))
sources = st.fixed_dictionaries({"url": urls}, optional={"title": texts, "accessed": days})
_topics = st.fixed_dictionaries(
    {"id": st.sampled_from(_IDS), "directness": st.sampled_from(["direct", "proxy"])}
)


def fields():
    """Valid fields of the page `sample`, without `freshness`. Most may be absent."""
    required = {
        "id": st.just(PAGE_ID),
        "name": texts,
        "category": st.sampled_from(["math", "coding", "long-context"]),
    }
    optional = {
        "aliases": names,
        "status": st.sampled_from(["unknown", "active", "saturated"]),
        "summary": texts,
        "measures": texts,
        "metric": _some(name=texts, max_score=st.just(100), random_baseline=scores),
        "dataset": _some(
            size=st.integers(0, 20_000), url=urls, languages=names, public_test_set=st.booleans()
        ),
        "publisher": _some(org=texts, authors=names),
        "paper": _some(arxiv=st.sampled_from(["2310.06770", "2110.14168"]), year=st.just(2021)),
        "released": periods,
        "lineage": _some(predecessor=st.sampled_from(_IDS), variants=_sets(st.sampled_from(_IDS))),
        "saturation": _some(top_score=scores, as_of=periods, note=texts),
        "tags": names,
        "sources": _sets(sources, unique_by=lambda source: source["url"]),
        "domains": _sets(_topics, unique_by=lambda topic: topic["id"]),
    }
    return st.fixed_dictionaries(required, optional=optional)


_letters = st.sampled_from([word for word in WORDS if word.isalnum()])
_word = st.one_of(
    st.sampled_from(WORDS),
    st.sampled_from(WORDS).map(str),  # a second branch, so that most words are plain
    st.tuples(st.sampled_from(["em", "strong", "span"]), _letters),
    st.tuples(st.just("link"), _letters, urls),
)
words = st.lists(_word, min_size=1, max_size=12)
_items = st.lists(words, min_size=1, max_size=3)
_code_lines = st.sampled_from(["x = 1", "    return  x", "## no heading", "- run"])


def blocks():
    """One block of a body."""
    return st.one_of(
        st.tuples(st.just("paragraph"), words),
        st.tuples(st.just("heading"), st.sampled_from([2, 2, 3]), plain_words),
        st.tuples(st.sampled_from(["bullets", "numbers"]), _items),
        st.tuples(st.just("quote"), words),
        st.tuples(st.just("comment"), plain_words),
        st.tuples(st.just("table"), _sets(st.lists(_word, min_size=2, max_size=2), unique=False)),
        st.tuples(st.just("code"), st.sampled_from(["", "python"]), _sets(_code_lines)),
    )


def pages():
    """A `PageData` that reads without flaws. It may lack what a sign-off requires."""
    return st.builds(PageData, fields(), st.lists(blocks(), max_size=7))


seeds = st.integers(0, 2**32)


def layouts(page):
    """The page's text in a random layout. Encode it as UTF-8 and write it as bytes."""
    return seeds.map(lambda seed: render(page, seed))


def render(page, seed=None):
    """The same seed gives the same layout. With no seed the layout is the plainest one."""
    dice = _Dice(seed)
    front = _Yaml(dice).document(page.fields)
    body = "".join(f"\n{_Markdown(dice).block(block)}\n" for block in page.blocks)
    text = dice.pick("", "", "\n") + f"---\n{front}---\n{body}"
    if page.blocks and dice.chance(0.2):
        text = text.removesuffix("\n")
    text = unicodedata.normalize(dice.pick("NFC", "NFC", "NFD"), text)
    return dice.pick("", "", "\ufeff") + text.replace("\n", dice.pick("\n", "\n", "\r\n"))


class _Dice:
    def __init__(self, seed):
        self.random = None if seed is None else random.Random(seed)

    def pick(self, *options):
        return self.random.choice(options) if self.random else options[0]

    def chance(self, probability):
        return bool(self.random) and self.random.random() < probability

    def shuffled(self, items):
        items = list(items)
        return self.random.sample(items, len(items)) if self.chance(0.5) else items

    def wrapped(self, words, indent, spaces=" "):
        breaks = self.pick(0, 0.15, 0.5)
        gaps = [f"\n{indent}" if self.chance(breaks) else self.pick(" ", spaces) for _ in words]
        return words[0] + "".join(gap + word for gap, word in zip(gaps, words[1:], strict=False))


class _Yaml:
    _EMPTIES = (("task_format", ""), ("slug_aliases", []), ("page_kind", "benchmark"))

    def __init__(self, dice):
        self.dice = dice
        self.step = " " * dice.pick(2, 2, 4, 3)
        self.flow = dice.pick(0, 0.4, 1)
        self.comments = dice.pick(0, 0.25)

    def document(self, fields):
        fields = {key: value for key, value in self._EMPTIES if self.dice.chance(0.2)} | fields
        return self.mapping(fields, self.dice.pick("", "", "", "", "  "))

    def mapping(self, data, indent):
        text = ""
        for key, value in self.dice.shuffled(data.items()):
            if self.dice.chance(self.comments):
                text += self.dice.pick("\n", f"{indent}# about {key}: see [1]\n")
            quote = self.dice.pick("", "", "", "", '"')
            text += f"{indent}{quote}{key}{quote}:{self.value(key, value, indent)}"
        return text

    def value(self, key, value, indent):
        """All that follows a key's colon."""
        inner = indent + self.step
        end = "  # a remark\n" if self.dice.chance(self.comments) else "\n"
        if value in ("", None, [], {}) and self.dice.chance(0.5):
            return end
        if isinstance(value, dict | list) and value and not self.dice.chance(self.flow):
            if isinstance(value, dict):
                return end + self.mapping(value, inner)
            margin = self.dice.pick(inner, indent)
            return end + "".join(self.item(item, margin) for item in self.items(key, value))
        if isinstance(value, str) and " " in value and self.dice.chance(0.3):
            folded = self.dice.wrapped(value.split(" "), inner)
            return f" {self.dice.pick('>-', '>', '|')}{end}{inner}{folded}\n"
        return f" {self.inline(key, value, inner, in_flow=False)}{end}"

    def items(self, key, items):
        return items if key == "authors" else self.dice.shuffled(items)

    def item(self, item, margin):
        if isinstance(item, dict) and not self.dice.chance(self.flow):
            lines = self.mapping(item, margin + "  ")
            return f"{margin}- {lines.lstrip(' ')}"
        return f"{margin}- {self.inline('', item, margin + '  ', in_flow=False)}\n"

    def inline(self, key, value, indent, in_flow):
        if not isinstance(value, dict | list):
            return self.scalar(value, indent, in_flow)
        if isinstance(value, dict):
            entries = self.dice.shuffled(value.items())
            parts = [f"{name}: {self.inline(name, item, indent, True)}" for name, item in entries]
        else:
            parts = [self.inline("", item, indent, True) for item in self.items(key, value)]
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        gap = self.dice.pick("", " ", f"\n{indent}")
        last = self.dice.pick("", "", ",") if parts else ""
        return f"{opening}{gap}{(',' + (gap or ' ')).join(parts)}{last}{gap}{closing}"

    def scalar(self, value, indent, in_flow):
        if value is None:
            return self.dice.pick("null", "~")
        if isinstance(value, bool):
            return self.dice.pick(*(("true", "True", "yes") if value else ("false", "no")))
        if isinstance(value, int | float):
            return self.dice.pick(str(value), str(float(value)), str(value).removesuffix(".0"))
        forms = [json.dumps(value, ensure_ascii=False), "'" + value.replace("'", "''") + "'"]
        breaks_plain = r"^\W|^$|^null$|: |:$| #" + (r"|[,?\[\]{}]" if in_flow else "")
        if not re.search(breaks_plain, value):
            forms.insert(0, value)
        return self.dice.wrapped(self.dice.pick(*forms).split(" "), indent)


class _Markdown:
    def __init__(self, dice):
        self.dice = dice

    def block(self, block):
        dice = self.dice
        match block:
            case ("heading", level, words):
                if level == 2 and dice.chance(0.2):
                    return f"{self.line(words)}\n---"
                return f"{'#' * level} {self.line(words)}{dice.pick('', '', ' ##')}"
            case ("paragraph", words):
                return self.wrapped(words, "")
            case ("quote", words):
                return "> " + self.wrapped(words, "> ")
            case ("comment", words):
                return f"<!-- {self.wrapped(words, '')} -->"
            case ("bullets", items):
                return self.items([dice.pick("-", "*", "+")] * len(items), items)
            case ("numbers", items):
                step = dice.pick(1, 0)
                return self.items([f"{1 + step * i}." for i in range(len(items))], items)
            case ("table", rows):
                width = dice.pick(0, 14)
                lines = [[self.word(cell).ljust(width) for cell in row] for row in rows]
                lines.insert(1, ["-" * max(width, 3)] * 2)
                return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
            case ("code", info, lines):
                fence = dice.pick("```", "~~~", "````")
                return "\n".join([fence + info, *lines, fence])
        raise ValueError(block)

    def items(self, markers, items):
        return self.dice.pick("\n", "\n\n").join(
            f"{marker} {self.wrapped(words, ' ' * (len(marker) + 1))}"
            for marker, words in zip(markers, items, strict=True)
        )

    def line(self, words):
        return " ".join(map(self.word, words))

    def wrapped(self, words, indent):
        return self.dice.wrapped([self.word(word) for word in words], indent, spaces="  ")

    def word(self, word):
        match word:
            case ("em" | "strong" as kind, text):
                mark = self.dice.pick("*", "_") * (1 if kind == "em" else 2)
                return f"{mark}{text}{mark}"
            case ("span", text):
                return f"`{text}`"
            case ("link", text, url):
                return f"[{text}]({self.dice.pick(url, f'<{url}>')})"
        return word
