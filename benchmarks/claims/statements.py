"""Scores proposals, ids and hints on pages whose statements are labelled with a source's words."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from benchmarks.claims.data import document_of, page_of
from benchmarks.claims.measure import Measure
from benchmarks.claims.planting import Planted
from editor.claims.batch import Quote
from editor.claims.claim import Verdict
from editor.claims.extraction import claims_of
from editor.claims.proposals import propose
from editor.claims.quoting import SourceText
from editor.claims.statement import Statement, statements_of
from editor.claims.verdicts import hints, judge
from editor.sources.document import Document

HELD_OUT = ("interactive_qa_mmlu", "nphardeval")
_MOST_OF = 0.6


class Reading:
    """The statements of one text of a page, beside its sources."""

    def __init__(self, text: str, documents: Mapping[str, Document]) -> None:
        self.page, self.documents = page_of(text), documents
        self.statements = statements_of(self.page.meaning)
        self.sources = {url: SourceText(url, each) for url, each in documents.items()}

    def changed_since(self, other: "Reading") -> list[Statement]:
        known = {each.id for each in other.statements}
        return [each for each in self.statements if each.id not in known]

    def holding(self, words: str) -> Statement:
        """Return the statement that has most of these words, in their order."""
        wanted = _pairs(words)
        return max(self.statements, key=lambda it: len(wanted & _pairs(f"{it.path} {it.text}")))

    def proposed(self) -> dict[str, list[Quote]]:
        proposals = propose(self.statements, list(self.sources.values()))
        return {it.id: quotes for it, quotes in zip(self.statements, proposals, strict=True)}


class ValueProposals:
    """Counts how often a proposal has the true value, on pages whose values are labelled."""

    def __init__(self) -> None:
        self.true = Measure("a stated number is in a proposal", 90)
        self.altered = Measure("it still is, once the page has a wrong digit", 85)
        self.ids = Measure("the wrong digit changes one id", 100)

    def measures(self) -> list[Measure]:
        return list(vars(self).values())

    def add(self, honest: Reading, mistakes: Iterable[Planted]) -> None:
        pairs: list[tuple[Measure, Statement, str]] = []
        for planted in mistakes:
            altered, value = Reading(planted.text, honest.documents), planted.labels[0].value
            new, lost = altered.changed_since(honest), honest.changed_since(altered)
            self.ids.add(len(new) == len(lost) == 1, str(planted))
            if new and lost and re.fullmatch(r"[\d,.]+", value):
                pairs += [(self.true, lost[0], value), (self.altered, new[0], value)]
        statements = [*honest.statements, *(statement for _, statement, _ in pairs)]
        proposals = propose(statements, list(honest.sources.values()))[len(honest.statements) :]
        for (measure, statement, value), quotes in zip(pairs, proposals, strict=True):
            shown = " ".join(each.passage for each in quotes).replace(",", "")
            pattern = rf"(?<![\d.]){re.escape(value.replace(',', ''))}(?!\d)"
            measure.add(bool(re.search(pattern, shown)), f"{value} in {statement.text}")


class StatementScores:
    def __init__(self) -> None:
        self.true = Measure("a true statement's quote is proposed", 90)
        self.altered = Measure("an altered statement's quote is proposed", 85)
        self.accepted = Measure("`cite` takes a proposal as it is", 100)
        self.ids = Measure("a planted error changes one id", 100)
        self.found = Measure("a planted value is `found`", 0, counts_failures=True)
        self.differs = Measure("a wrong digit is `differs`", 50)
        self.doubtful = Measure("a true statement is doubtful", 5, counts_failures=True)
        self.unedited = Measure("any unedited statement is doubtful", 5, counts_failures=True)

    def measures(self) -> list[Measure]:
        return list(vars(self).values())

    def add_pages(self, folder: Path, held_out: bool) -> None:
        index, true, planted = (
            json.loads((folder / f"{name}.json").read_bytes())
            for name in ("sources/index", "supported", "planted")
        )
        for file in sorted((folder / "pages").glob("*.md")):
            if (file.stem in HELD_OUT) != held_out:
                continue
            documents = {
                each["url"]: document_of(folder / "sources" / each["file"], each["url"])
                for each in index
                if file.stem in each["pages"]
            }
            honest = Reading(text := file.read_text("utf-8"), documents)
            self._add_true(honest, [case for case in true if case["page"] == file.stem])
            for case in (case for case in planted if case["page"] == file.stem):
                altered = Reading(text.replace(case["old"], case["new"], 1), documents)
                self._add_planted(honest, altered, case)

    def _add_true(self, honest: Reading, cases: list[dict[str, Any]]) -> None:
        proposed, hinted = honest.proposed(), hints(honest.page, honest.documents)
        for case in cases:
            statement = honest.holding(case["text"])
            self.true.add(*_is_among(case["quote"], statement, proposed[statement.id]))
            self.doubtful.add(hinted.get(statement.id) is not Verdict.DIFFERS, statement.text)
        for statement in honest.statements:
            self.unedited.add(hinted.get(statement.id) is not Verdict.DIFFERS, statement.text)
            for quote in proposed[statement.id]:
                again = honest.sources[quote.source].quote(quote.passage)
                self.accepted.add(bool(again and again.passage == quote.passage), quote.passage)

    def _add_planted(self, honest: Reading, altered: Reading, case: dict[str, Any]) -> None:
        new, lost = altered.changed_since(honest), honest.changed_since(altered)
        self.ids.add(len(new) == 1 and len(lost) <= 1, case["new"])
        if case["quote"] and new:
            self.altered.add(*_is_among(case["quote"], new[0], altered.proposed()[new[0].id]))
        before, after = claims_of(honest.page), claims_of(altered.page)
        was = Counter(claim.value for claim in before if claim not in after)
        judged = judge(altered.page, after, altered.documents)
        edited = [each for each in judged if each.verdict and each.claim not in before]
        added = Counter(each.claim.value for each in edited) - was
        # Where the statement has the planted value twice, the last one is taken for it.
        planted = list({it.claim.value: it for it in edited if it.claim.value in added}.values())
        said = f"{case['new']}: {[(it.claim.value, it.verdict) for it in planted]}"
        verdicts = {each.verdict for each in planted}
        if planted:
            self.found.add(Verdict.FOUND not in verdicts, said)
        if case["kind"] == "digit":
            self.differs.add(Verdict.DIFFERS in verdicts, said)


def _is_among(labelled: str, statement: Statement, proposed: list[Quote]) -> tuple[bool, str]:
    """Tell whether a proposal has most of the labelled quote, or is mostly a piece of it."""
    wanted = _pairs(labelled)
    shown = [_pairs(" ".join([*each.under[-1:], each.passage])) for each in proposed]
    own = [pairs for each in proposed if len(pairs := _pairs(each.passage)) > 3]
    is_shown = any(len(wanted & each) >= _MOST_OF * len(wanted) for each in shown)
    is_piece = any(len(wanted & each) >= _MOST_OF * len(each) for each in own)
    passages = "".join(f"\n    {each.passage[:160]}" for each in proposed)
    return is_shown or is_piece, f"{statement.text} WANTS {labelled[:100]!r}{passages}"


def _pairs(text: str) -> set[tuple[str, ...]]:
    """Return each two words that follow each other."""
    words = re.findall(r"[^\W_]+", text.casefold())
    return {tuple(words[at : at + 2]) for at in range(max(len(words) - 1, 1))}
