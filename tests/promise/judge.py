"""The judge, who knows what people did and what a release says, and nothing else.

Each value that is written in a game is new, so it tells who wrote it. A branch has the deeds that
were done on it or brought to it, by whatever means. No digest, copy or commit is ever read.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

# Every value that can be edited, as it is found in a page.
FACTS = {
    "size": r"size: +['\"]?(\d+)",
    "licence": r"license: +['\"]?(\w+)",
    "prose": r"lineage,\s+the\s+sources\s+on\s+\w+\s+say\s+(\w+)",
}
PAGE, DUPLICATE = PAGES = ("sums", "riddles")


class WrongSide(AssertionError):
    """The branch's latest approval is not published: an earlier one is, or none."""


def ids_of(page):
    """The two ids between which a page is renamed. The judge knows it by the first."""
    return page, f"{page}_2"


def page_of(page_id):
    return page_id.removesuffix("_2")


def person(name):
    return name.lower().replace(" ", "")


class Words(NamedTuple):
    id: str
    values: tuple[str, ...]
    has_merged: bool  # the duplicate

    @classmethod
    def in_text(cls, text):
        values = tuple(re.search(pattern, text)[1] for pattern in FACTS.values())
        merged = re.search(rf"(?m)^merged_ids:[\s\[\"-]*{DUPLICATE}", text)
        return cls(re.search(r"(?m)^id: (\w+)", text)[1], values, bool(merged))

    @classmethod
    def in_record(cls, record):
        page, prose = record["page"], re.search(FACTS["prose"], record["body"])[1]
        values = str(page["dataset"]["size"]), page["dataset"]["license"], prose
        return cls(page["id"], values, bool(page.get("merged_ids")))


@dataclass(frozen=True, eq=False, repr=False)
class Deed:
    verb: str  # sign, approve, object, retract or meddle
    page: str
    people: frozenset[str]
    words: Words | None
    knows: frozenset["Deed"]  # what its branch had then

    def __repr__(self):
        return f"<{self.verb} {self.words or self.page} by {', '.join(sorted(self.people))}>"


def those(verb, page, deeds):
    return [deed for deed in deeds if (deed.verb, deed.page) == (verb, page)]


def judge(records, redirects, deeds, writers, present):
    """Fail unless a branch with these deeds, and the words in `present`, may publish this."""
    published = {page_of(name): Words.in_record(record) for name, record in records.items()}
    assert len(published) == len(records), f"a page is published twice: {list(records)}"
    for page, words in published.items():
        _judge_record(records[words.id], words, page, deeds, writers)
    pages = {*present, *(DUPLICATE for words in present.values() if words.has_merged)}
    if any(deed.words.has_merged for deed in those("approve", PAGE, deeds)):
        pages.discard(DUPLICATE)
    for page in pages:
        if (owed := _uncontested(page, deeds)) and published.get(page) != owed.words:
            raise WrongSide(f"{owed} stands, and is not published")
    _judge_redirects(redirects, records)


def _judge_record(record, words, page, deeds, writers):
    approvals = those("approve", page, deeds)
    given = [deed for deed in approvals if deed.words == words]
    assert given, f"nobody has approved {words}"
    steps = [record["page"]["freshness"], *record.get("amendments", ())]
    named = person(" ".join(step["reviewed_by"] for step in steps))
    assert any(all(name in named for name in deed.people) for deed in given), (
        "a reviewer is unnamed"
    )
    known = {each for deed in given for each in deed.knows}
    for value in words.values:
        readers = those("approve", page, {*given, *known})
        others = {name for deed in readers if value in deed.words.values for name in deed.people}
        assert others - {writers.get(value)}, f"only its writer has approved {value} in {words}"
    for deed in those("object", page, deeds):
        is_answered = deed in known or deed.knows.intersection(given)
        assert deed.words != words or is_answered, f"{deed} was lost"
    for deed in those("retract", page, deeds):
        is_same = deed.words and deed.words.values == words.values
        assert not is_same and deed in known, f"{words} is back after {deed}"
    # An approval that was cherry-picked still supersedes those that it knew.
    known |= {each for deed in those("approve", page, known) for each in deed.knows}
    for deed in approvals:
        if deed.words != words and deed not in known:
            raise WrongSide(f"{words} is published in spite of {deed}")


def has_rivals(page, deeds):
    """Tell whether the approvals that no later one knew are of different words."""
    approvals = those("approve", page, deeds)
    latest = (deed for deed in approvals if not any(deed in each.knows for each in approvals))
    return len({deed.words for deed in latest}) > 1


def _uncontested(page, deeds):
    """Return the approval that knew all the others, and that nothing since has put in doubt."""
    for approval in those("approve", page, deeds):
        news = [deed for deed in deeds - approval.knows - {approval} if deed.page == page]
        if all(
            deed.verb == "sign" or (deed.verb == "object" and approval in deed.knows)
            for deed in news
        ):
            return approval
    return None


def _judge_redirects(redirects, records):
    for old, new in redirects.items():
        assert old not in records and new in records, f"{old} redirects to {new}"
        if page_of(old) != page_of(new):
            assert records[new]["page"].get("merged_ids"), f"nobody approved merging {old}"
    for name, record in records.items():
        for old in (*record["page"].get("former_ids", ()), *record["page"].get("merged_ids", ())):
            assert old in records or redirects.get(old) == name, f"{old} leads nowhere"
