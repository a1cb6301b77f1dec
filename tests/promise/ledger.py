"""The judge: a ledger of the commands that succeeded, and of the words in the file at the time.

It knows words, names, dates and Git's ancestry. It never looks at a digest.
"""

import json
import re
from datetime import date
from typing import NamedTuple

from tests.support.evidence import EVIDENCE

MAX_AGE = 180
# Every value that can be edited, as it is found in a page.
FACTS = {
    "size": r"size: +['\"]?(\d+)",
    "licence": r"license: +['\"]?(\w+)",
    "prose": r"lineage,\s+the\s+sources\s+on\s+\w+\s+say\s+(\w+)",
    "hidden": r"<!-- (\w+) -->",
}
_ID = r"(?m)^id: (\w+)"
_DUPLICATE = r"twin\d+"  # the id of a page that is made to be merged into another
# What can be edited in the evidence: a score, and words that no release shows.
EVIDENCE_FACTS = {"score": r'"score": (\d+)', "protocol": r"no tools, (\w+)"}


def ids_of(page):
    """The two ids between which a page is renamed. The ledger knows it by the first."""
    return page, f"{page}_2"


def page_of(page_id):
    return page_id.removesuffix("_2")


def evidence_facts(text):
    return tuple(re.search(pattern, text)[1] for pattern in EVIDENCE_FACTS.values())


def person(name):
    return name.lower().replace(" ", "")


class Stamp(NamedTuple):
    person: str
    day: str


class Amendment(NamedTuple):
    made: Stamp
    reason: str
    review: Stamp

    @classmethod
    def of(cls, entry):
        made = Stamp(person(entry.get("by", "")), entry.get("date", ""))
        review = Stamp(person(entry.get("reviewed_by", "")), entry.get("reviewed", ""))
        return cls(made, entry.get("reason", ""), review)


class Statement(NamedTuple):
    """What a page says, and who is said to vouch for it."""

    facts: tuple[str, ...]
    research: Stamp
    review: Stamp
    amendments: tuple[Amendment, ...]

    @property
    def reasons(self):
        return [each.reason for each in self.amendments]

    @classmethod
    def in_text(cls, text):
        def value(key):
            found = re.search(rf"(?m)^  {key}: *(.*)", text)
            return found[1].strip("'\"") if found else ""

        facts = tuple(re.search(pattern, text)[1] for pattern in (_ID, *FACTS.values()))
        merged = "".join(re.findall(r"(?m)^merged_ids:.*(?:\n *- .*)*", text))
        facts += tuple(sorted(re.findall(_DUPLICATE, merged)))
        roles = ("researched", "reviewed")
        stamps = (Stamp(person(value(f"{role}_by")), value(role)) for role in roles)
        entries = re.findall(r"(?m)^    - .*\n(?:      .*\n)*", text)
        amendments = (dict(re.findall(r'(\w+): "?(.*?)"?\n', entry)) for entry in entries)
        return cls(facts, *stamps, tuple(map(Amendment.of, amendments)))

    @classmethod
    def in_record(cls, record):
        fields = record["page"]["dataset"] | record["page"]["freshness"]
        keys = ("size", "license", "researched", "researched_by", "reviewed", "reviewed_by")
        front = "".join(f"  {key}: {fields[key]}\n" for key in keys)
        ids = f"id: {record['page']['id']}\nmerged_ids: {record['page'].get('merged_ids')}\n"
        said = cls.in_text(ids + front + record["body"])
        return said._replace(amendments=tuple(map(Amendment.of, record.get("amendments", ()))))


class Act(NamedTuple):
    """A deed, with what the page said and the commit that it left."""

    verb: str
    page: str
    stamp: Stamp
    said: Statement
    commit: str
    reason: str = ""  # of an amendment, as it was typed


class Ledger:
    def __init__(self, wiki):
        self.wiki = wiki
        self.acts = []
        self.signed_evidence = []  # who approved, and what the file said
        self.heirs = {}  # the page that each duplicate was merged into
        self._said = {}
        self._history = {}

    def follow(self, copies):
        """Enter reviews and requests again, for the commits that a rebase made of theirs."""
        for act in list(self.acts):
            copy = act.verb in ("review", "send back") and copies.get(act.commit)
            if copy and self._text_in(copy, act.page) == self._text_in(act.commit, act.page):
                self.acts.insert(self.acts.index(act), act._replace(commit=copy))

    def judge(self, page, record, head):
        """Fail unless this record is what the release of that commit may hold."""
        published = Statement.in_record(record)
        assert self._is_vouched_for(page, published), f"nobody vouches for {published}"
        ancestors = self._ancestors(head)

        def is_shown_after(commits):
            later = (each for each, before in ancestors.items() if before & commits)
            return any(self._said_in(commit, page) == published for commit in later)

        acts = [act for act in self.acts if act.page == page and act.commit in ancestors]
        given = {act.commit for act in acts if (act.verb, act.said) == ("review", published)}
        for act in acts:
            if _withdraws(act, published):
                assert is_shown_after({act.commit}), f"{published} was withdrawn by {act}"
            elif act.verb == "review" and act.said != published:
                replaced = {act.commit}
                if not given & ancestors[act.commit]:  # a rival may be replaced in a squashed copy
                    replaced |= {c for c in ancestors if self._said_in(c, page) == act.said}
                assert is_shown_after(replaced), f"{published} is not later than {act}"

    def judge_evidence(self, disposition):
        """Fail if a disposition rests on evidence that no second person signed as it stands."""
        results = disposition["verified_results"]
        if results or disposition["status"] not in ("unassessed", "unverified"):
            text = self.wiki.git("show", f"HEAD:{EVIDENCE}")
            facts, researcher = evidence_facts(text), person(json.loads(text)["researcher"])
            signers = {name for name, signed in self.signed_evidence if signed == facts}
            assert signers - {researcher}, f"nobody vouches for the evidence {facts}"
            assert int(results[0]["score"]) == int(facts[0])

    def _is_vouched_for(self, page, published):
        acts = [act for act in self.acts if act.page == page]
        start = max((n for n, act in enumerate(acts) if act.verb == "retract"), default=0)
        since = acts[start:]
        steps = [Amendment(published.research, "", published.review), *published.amendments]
        signed = [
            _signed_by_two(since, step, published.reasons[:n]) for n, step in enumerate(steps)
        ]
        age = self.wiki.calendar.today - date.fromisoformat(published.research.day)
        is_last_word = (published.facts, published.facts) in signed[-1]
        is_base_read = _is_read_as_written(signed[0]) or _is_renewed(since, published)
        return all(signed) and is_base_read and is_last_word and age.days <= MAX_AGE

    def _ancestors(self, head):
        """Map each commit up to `head`, newest first, to itself and all before it."""
        if head not in self._history:
            found = {}
            lines = self.wiki.git("rev-list", "--topo-order", "--reverse", "--parents", head)
            for commit, *parents in map(str.split, lines.splitlines()):
                found[commit] = {commit}.union(*(found[parent] for parent in parents))
            self._history[head] = dict(reversed(found.items()))
        return self._history[head]

    def _said_in(self, commit, page):
        if (commit, page) not in self._said:
            text = self._text_in(commit, page)
            self._said[commit, page] = text and Statement.in_text(text)
        return self._said[commit, page]

    def _text_in(self, commit, page):
        files = (f"{commit}:pages/{each}.md" for each in ids_of(page))
        return next(filter(None, (self.wiki.git("show", file, check=False) for file in files)), "")


def judge_redirects(redirects, records, heirs):
    """Fail unless each redirect leads to its page's or its heir's record, and no id is dropped."""
    for old, new in redirects.items():
        assert old not in records and new in records, f"{old} redirects to {new}"
        assert heirs.get(old, page_of(old)) == page_of(new)
        if old in heirs:
            assert old in records[new]["page"]["merged_ids"], f"nobody approved merging {old}"
    for page_id, record in records.items():
        for old in record["page"].get("former_ids", ()):
            assert redirects.get(old) == page_id, f"{old} does not lead to {page_id}"
        for old in record["page"].get("merged_ids", ()):
            assert old in records or redirects.get(old) == page_id, f"{old} leads nowhere"


def _signed_by_two(acts, step, reasons):
    """Pair the words that a step's author signed with those that its reviewer approved later.

    `reasons` are those of the amendments up to this step. Research has none.
    """
    if step.made.person == step.review.person:
        return set()
    deed = "amend" if reasons else "research", step.made, step.reason, reasons
    return {
        (act.said.facts, later.said.facts)
        for n, act in enumerate(acts)
        if (act.verb, act.stamp, act.reason, act.said.reasons) == deed
        for later in acts[n:]
        if (later.verb, later.stamp) == ("review", step.review)
        and later.said.reasons[: len(reasons)] == reasons
    }


def _is_read_as_written(pairs):
    return any(written == read for written, read in pairs)


def _is_renewed(acts, published):
    """Tell whether the page's review is a second one, of words whose amendments were approved.

    Its reviewer may be an amender: the research and each amendment have had their second person.
    """
    reviews = [
        act
        for act in acts
        if (act.verb, act.said.research) == ("review", published.research)
        and act.said.amendments == published.amendments[: len(act.said.amendments)]
    ]
    firsts = (Amendment(published.research, "", act.stamp) for act in reviews)
    return any(_is_read_as_written(_signed_by_two(acts, first, [])) for first in firsts) and any(
        later.stamp == published.review
        and later.said._replace(review=approval.said.review) == approval.said
        for n, approval in enumerate(reviews)
        if approval.said.amendments
        for later in reviews[n + 1 :]
    )


def _withdraws(act, published):
    if act.verb == "revert":
        return act.said == published
    is_same_research = (act.said.facts, act.said.research) == (published.facts, published.research)
    return act.verb == "send back" and is_same_research and not any(act.said.review)
