"""Looks up names as text: authors, task names and the benchmark's own."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from editor.claims.claim import Claim, Kind, Sighting, Verdict
from editor.sources.document import Document, Passage
from editor.tokens import fold, tokenize

_OTHERS_WORK = re.compile(r"[\d. ]*(?:references|bibliography|acknowledge?ments?)", re.IGNORECASE)
_REFERENCE = re.compile(r"^\[\d+\] [A-Z]|^In Proceedings of |^arXiv preprint ")
# A task is mostly named after its benchmark, so the name counts only in a source on that harness.
_HARNESSES = {
    "harness.lm_eval": r"lm[-_ ]eval",
    "harness.inspect_evals": r"inspect[-_ ]evals",
    "harness.helm": r"\bhelm\b",
    "harness.opencompass": r"open-?compass",
    "harness.bigbench": r"big-?bench",
}


def answer_name(
    claim: Claim, documents: Mapping[str, Document]
) -> tuple[Verdict, tuple[Sighting, ...]]:
    """Return the verdict on a name, and the passages that led to it."""
    last = _folded(claim.value).rpartition(" ")[2]
    sure: list[Sighting] = []
    doubtful: list[Sighting] = []
    contrary: list[Sighting] = []
    for source, document in documents.items():
        declared = [p for p in document.passages if p.field == claim.path and p.value]
        same = [p for p in declared if _folded(p.value) == _folded(claim.value)]
        written = same or list(_passages_with(_spellings(claim), last, document))
        plain = same or [p for p in written if _is_plain(claim, source, p)]
        if plain:
            sure.append(Sighting(source, plain[0], claim.value, agrees=True))
        elif near := written or list(_passages_with(_abbreviations(claim), last, document)):
            doubtful.append(Sighting(source, near[0], claim.value, agrees=True))
        elif len(declared) == 1 and claim.kind is not Kind.AUTHOR:
            contrary.append(Sighting(source, declared[0], declared[0].value))
    if sure:
        return Verdict.FOUND, tuple(sure)
    if doubtful:
        return Verdict.UNSURE, (*doubtful[:1], *contrary[:1])
    # A harness may have many tasks for one benchmark, each named after it and each in its own file.
    others = (_folded(each.value) for each in contrary)
    is_other = contrary and not any(other in _folded(claim.value) for other in others)
    return (Verdict.DIFFERS if is_other else Verdict.NOT_FOUND), tuple(contrary[:1])


def mentions(url: str, document: Document, name: str) -> bool:
    """Tell whether a source or its URL has this name, however it is spaced or hyphenated."""
    if not (letters := _folded(name).replace(" ", "")):
        return False
    pattern = re.compile(rf"(?<![^\W\d]){' ?'.join(map(re.escape, letters))}(?![^\W\d])")
    return any(
        map(pattern.search, (_folded(f"{url} {document.title}"), *_folded_passages(document)))
    )


def is_reference(passage: Passage) -> bool:
    """Tell whether a passage lies in a list of other people's work. BibTeX is the source's own."""
    is_listed = any(map(_OTHERS_WORK.fullmatch, passage.headings[-1:]))
    return passage.kind != "code" and (is_listed or bool(_REFERENCE.search(passage.text)))


def _is_plain(claim: Claim, source: str, passage: Passage) -> bool:
    if harness := _HARNESSES.get(claim.path):
        is_whole = re.search(rf"(?<![\w-]){re.escape(claim.value)}(?![\w-])", passage.text)
        return bool(is_whole and re.search(harness, f"{source} {passage.text}", re.IGNORECASE))
    return not (passage.is_jumbled or is_reference(passage))


def _spellings(claim: Claim) -> list[str]:
    name = _folded(claim.value)
    given, _, family = name.rpartition(" ")
    if claim.kind is Kind.AUTHOR and given:
        return [re.escape(name), re.escape(f"{family} {given}") + r"(?= and\b|$)"]
    return [re.escape(name)] if name else []


def _abbreviations(claim: Claim) -> list[str]:
    """Return patterns for an author with an initial, or with other middle names."""
    words = [re.escape(word) for word in _folded(claim.value).split()]
    if claim.kind is not Kind.AUTHOR or len(words) < 2:
        return []
    first, initial, last = words[0], words[0][0], words[-1]
    return [rf"(?:{first}|{initial})(?: \w+)? {last}", rf"{last} (?:{first}|{initial})"]


def _passages_with(patterns: list[str], last: str, document: Document) -> Iterator[Passage]:
    """Yield the passages that match a pattern. Only those with the name's last word are tried."""
    if patterns:
        # A digit may follow, as papers mark an author's institute with one.
        pattern = re.compile(rf"(?<![^\W\d])(?:{'|'.join(patterns)})(?![^\W\d])")
        texts = zip(document.passages, _folded_passages(document), strict=True)
        yield from (passage for passage, text in texts if last in text and pattern.search(text))


@lru_cache(maxsize=32)
def _folded_passages(document: Document) -> list[str]:
    return [_folded(passage.text) for passage in document.passages]


def _folded(text: str) -> str:
    """Return the words in lower case, without accents and punctuation."""
    return " ".join(tokenize(fold(text)))
