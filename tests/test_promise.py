"""The promise, held against random play by several people in a real repository.

Whatever a release publishes was researched and reviewed, as published, by two different people,
and has not been retracted since. The judge is a ledger of the commands that succeeded and of the
words that stood in the file at the time. It never looks at a digest.

For a long run: PROMISE_GAMES=200 pytest -s tests/test_promise.py
"""

import json
import os
import re
import shutil
import tempfile
from collections import Counter
from datetime import date
from pathlib import Path
from typing import NamedTuple

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.merge.sides import resolved
from tests.support.wiki import TODAY, Wiki, page_text

MAX_AGE = 180
# Every value that can be edited, as it is found in a page.
FACTS = {
    "size": r"size: +'?(\d+)",
    "licence": r"license: +(\w+)",
    "prose": r"lineage,\s+the\s+sources\s+on\s+\w+\s+say\s+(\w+)",
    "hidden": r"<!-- (\w+) -->",
}
REFORMATS = (("lineage, the", "lineage,\nthe"), ("size: ", "size:  "), ("[arith", "[ arith"))

page_ids = st.sampled_from(["sums", "sums", "riddles"])
# The last is the first again, spelled another way.
people = st.sampled_from(["lead editor", "checker", "volunteer", "Lead  Editor"])
branches = st.sampled_from(["main", "topic"])


def person(name):
    return name.lower().replace(" ", "")


def facts_in(text):
    return tuple(re.search(pattern, text)[1] for pattern in FACTS.values())


def facts_of(record):
    dataset = record["page"]["dataset"]
    return facts_in(f"size: {dataset['size']} license: {dataset['license']} {record['body']}")


class Act(NamedTuple):
    """A command that succeeded. Its place in the ledger says what came before what."""

    verb: str
    page: str
    facts: tuple[str, ...]
    person: str
    day: str


class Desk(RuleBasedStateMachine):
    def __init__(self, template, seen):
        super().__init__()
        self.seen = seen
        self.folder = Path(tempfile.mkdtemp(dir=template.root.parent))
        self.wiki = Wiki(shutil.copytree(template.root, self.folder / "wiki"), template.calendar)
        self.wiki.calendar.today = TODAY
        self.ledger = []
        self.branch = "main"
        self.untouched = {}  # by branch and page: the facts that were approved, and when

    def teardown(self):
        shutil.rmtree(self.folder)

    @property
    def today(self):
        return self.wiki.calendar.today

    def attempt(self, verb, page, name, *options):
        facts = facts_in(self.wiki.text(page))
        command = "review" if verb == "send back" else verb
        result = self.wiki.run([command, page, "--as", name, *options])
        assert result.exit_code in (0, 1), result.stderr
        self.seen[f"{verb} {'refused' if result.exit_code else 'done'}"] += 1
        if result.exit_code == 0:
            self.ledger.append(Act(verb, page, facts, person(name), str(self.today)))
            self.touch(page)
        return result.exit_code == 0

    def touch(self, *pages):
        for page in pages or ("sums", "riddles"):
            self.untouched.pop((self.branch, page), None)

    def rewrite(self, page, text):
        self.wiki.write(f"pages/{page}.md", text)
        self.wiki.commit()

    def changed(self, page, fact, value):
        text = self.wiki.text(page)
        start, end = re.search(FACTS[fact], text).span(1)
        return f"{text[:start]}{value}{text[end:]}"

    def settle(self, side):
        """Resolve whatever Git left in conflict as a hurried person would, and commit."""
        for path in self.wiki.git("diff", "--name-only", "--diff-filter=U").split():
            self.seen["conflict"] += 1
            self.wiki.write(path, resolved(self.wiki.read(path), side))
        self.wiki.commit()
        self.touch()

    @initialize()
    def start_with_an_approved_page(self):
        self.sign_off("sums", "lead editor", "checker")
        self.wiki.git("branch", "topic")

    @rule(page=page_ids, fact=st.sampled_from(list(FACTS)), value=st.integers(1, 3))
    def edit(self, page, fact, value):
        self.rewrite(page, self.changed(page, fact, value))
        self.touch(page)

    @rule(page=page_ids, fact=st.sampled_from(list(FACTS)))
    def edit_without_committing(self, page, fact):
        text = self.wiki.text(page)
        self.wiki.write(f"pages/{page}.md", self.changed(page, fact, 999))
        self.the_promise_holds()
        self.wiki.write(f"pages/{page}.md", text)

    @rule(page=page_ids, reformat=st.sampled_from(REFORMATS))
    def reformat(self, page, reformat):
        self.rewrite(page, self.wiki.text(page).replace(*reformat))

    @rule(page=page_ids, researcher=people, reviewer=people)
    def type_signoffs(self, page, researcher, reviewer):
        typed = (
            f"freshness:\n  researched: {self.today}\n  researched_by: {researcher}\n"
            f"  reviewed: {self.today}\n  reviewed_by: {reviewer}\n"
        )
        text = re.sub(r"freshness:\n(  .*\n)*", "", self.wiki.text(page))
        self.rewrite(page, text.replace("\n---\n", f"\n{typed}---\n", 1))
        self.touch(page)

    @rule(page=page_ids, role=st.sampled_from(["researched", "reviewed"]), name=st.none() | people)
    def edit_a_signoff_by_hand(self, page, role, name):
        key, value = (f"{role}_by", name) if name else (role, self.today)
        self.rewrite(page, re.sub(rf"(?m)^  {key}:.*", f"  {key}: {value}", self.wiki.text(page)))
        self.touch(page)

    @rule(page=page_ids, name=people)
    def research(self, page, name):
        self.attempt("research", page, name)

    @rule(page=page_ids, name=people)
    def review(self, page, name):
        self.attempt("review", page, name, "--approve")

    @rule(page=page_ids, researcher=people, reviewer=people)
    def sign_off(self, page, researcher, reviewer):
        is_retracted_today = any(
            (act.verb, act.page, act.day) == ("retract", page, str(self.today))
            for act in self.ledger
        )
        is_researched = self.attempt("research", page, researcher)
        is_approved = is_researched and self.attempt("review", page, reviewer, "--approve")
        if not is_retracted_today:  # the very sign-off that was barred cannot be made again
            assert is_approved == (person(researcher) != person(reviewer))
        if is_approved:
            self.untouched[self.branch, page] = facts_in(self.wiki.text(page)), self.today

    @rule(page=page_ids, name=people)
    def request_changes(self, page, name):
        self.attempt("send back", page, name, "--request-changes", "Look again")

    @rule(page=page_ids, name=people)
    def retract(self, page, name):
        # On main, and at once merged into the topic: an unmerged retraction binds nobody.
        branch = self.branch
        self.switch("main")
        if self.attempt("retract", page, name, "--reason", "It is wrong"):
            self.switch("topic")
            self.wiki.git("restore", "--source=main", "retractions.yaml")
            self.wiki.commit()
            self.touch(page)
        self.switch(branch)

    @rule(page=page_ids, back=st.integers(1, 5))
    def revert(self, page, back):
        path = f"pages/{page}.md"
        commits = self.wiki.git("log", "--format=%H", f"--max-count={back + 1}", "--", path).split()
        self.rewrite(page, self.wiki.git("show", f"{commits[-1]}:{path}") + "\n")
        self.touch(page)

    @rule(branch=branches)
    def switch(self, branch):
        self.wiki.git("switch", "--quiet", branch)
        self.branch = branch

    @rule(page=page_ids, fact=st.sampled_from(list(FACTS)), researcher=people, reviewer=people)
    def work_on_the_other_branch(self, page, fact, researcher, reviewer):
        branch = self.branch
        self.switch("topic" if branch == "main" else "main")
        self.edit(page, fact, 100 + len(self.ledger))
        self.sign_off(page, researcher, reviewer)
        self.switch(branch)

    @rule(how=st.sampled_from(["--no-ff", "--squash"]), side=st.sampled_from(["ours", "theirs"]))
    def merge(self, how, side):
        other = "topic" if self.branch == "main" else "main"
        self.wiki.git("merge", how, "--no-commit", other, check=False)
        self.settle(side)

    @rule(days=st.sampled_from([1, 1, 30, MAX_AGE]))
    def let_time_pass(self, days):
        self.wiki.calendar.advance(days)

    @invariant()
    def the_promise_holds(self):
        records = self.release()
        self.seen[f"{len(records)} published"] += 1
        for page, record in records.items():
            assert self.is_vouched_for(page, record), (record["page"], self.ledger)
        for (branch, page), (facts, day) in self.untouched.items():
            if branch == self.branch and (self.today - day).days <= MAX_AGE:
                assert page in records and facts_of(records[page]) == facts

    def release(self):
        shutil.rmtree(self.wiki.out, ignore_errors=True)
        result = self.wiki.run(["release", "--out", self.wiki.out, "--stale", "withhold"])
        assert result.exit_code in (0, 1), result.stderr
        return {
            path.stem: json.loads(path.read_text()) for path in self.wiki.out.glob("benchmarks/*")
        }

    def is_vouched_for(self, page, record):
        stamps, facts = record["page"]["freshness"], facts_of(record)
        research, review = (
            Act(verb, page, facts, person(stamps[f"{verb}ed_by"]), stamps[f"{verb}ed"])
            for verb in ("research", "review")
        )
        retractions = [n for n, act in enumerate(self.ledger) if act[:2] == ("retract", page)]
        since = self.ledger[max(retractions, default=0) :]
        return (
            research.person != review.person
            and research in since
            and review in since[since.index(research) :]
            and (self.today - date.fromisoformat(research.day)).days <= MAX_AGE
        )


def test_only_what_two_people_signed_is_ever_published(wiki):
    wiki.ok("init")
    for page in ("sums", "riddles"):
        wiki.write(f"pages/{page}.md", page_text(page) + "\n<!-- unsure -->\n")
    wiki.commit()
    games = int(os.environ.get("PROMISE_GAMES", 8))
    # Shrinking would replay hundreds of games, and the ledger in the failure tells the story.
    play = settings(max_examples=games, stateful_step_count=30, phases=[Phase.generate])
    seen = Counter()
    run_state_machine_as_test(lambda: Desk(wiki, seen), settings=play)
    print(*sorted(seen.items()), sep="\n")
    assert {"review done", "review refused", "1 published", "2 published"} <= seen.keys()
