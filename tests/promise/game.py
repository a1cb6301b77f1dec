"""One game: a real repository, its ledger, and the steps that moves are made of."""

import json
import re
import shutil
from datetime import date

from tests.merge.sides import resolved
from tests.promise.ledger import (
    FACTS,
    MAX_AGE,
    Act,
    Ledger,
    Stamp,
    Statement,
    evidence_facts,
    ids_of,
    judge_redirects,
    page_of,
    person,
)
from tests.support.evidence import EVIDENCE, MODELS, REFERENCE
from tests.support.wiki import page_text

PAGES = ("sums", "riddles")
# The last is the first again, spelled another way.
PEOPLE = ("lead editor", "checker", "volunteer", "Lead  Editor")


class Game:
    def __init__(self, wiki, random, seen):
        self.wiki, self.random, self.seen = wiki, random, seen
        self.ledger = Ledger(wiki)
        self.branch = "main"
        self.owed = {}  # by branch and page: the facts that must be published, and since when
        self._last_release = None, {}, {}

    @property
    def today(self):
        return self.wiki.calendar.today

    @property
    def other_branch(self):
        return "topic" if self.branch == "main" else "main"

    def pick(self, *options):
        return self.random.choice(options)

    def any_page(self):
        return self.pick("sums", *PAGES)

    def anyone(self):
        return self.pick(*PEOPLE)

    def present_ids(self, page):
        return [each for each in ids_of(page) if (self.wiki.root / f"pages/{each}.md").exists()]

    def id(self, page):
        (page_id,) = self.present_ids(page)
        return page_id

    def path(self, page):
        return f"pages/{self.id(page)}.md"

    def text(self, page):
        return self.wiki.read(self.path(page))

    def draft(self, page):
        self.wiki.write(f"pages/{page}.md", page_text(page) + "\n<!-- unsure -->\n")

    def said(self, page):
        return Statement.in_text(self.text(page))

    def record(self, verb, page, name, said, reason=""):
        stamp = Stamp(person(name), str(self.today))
        self.ledger.acts.append(Act(verb, page, stamp, said, self.wiki.head, reason))
        # An amendment that is pending or sent back withdraws nothing.
        if not (verb == "amend" or (verb == "send back" and any(said.review))):
            self.unsettle(page)

    def unsettle(self, *pages):
        """Stop demanding that these pages are published."""
        for page in pages:
            self.owed.pop((self.branch, page), None)

    def attempt(self, verb, page, name, *options, reason=""):
        command = "review" if verb == "send back" else verb
        result = self.wiki.run([command, self.id(page), "--as", name, *options])
        assert result.exit_code in (0, 1), result.stderr
        self.seen[f"{verb} {'refused' if result.exit_code else 'done'}"] += 1
        if result.exit_code == 0:
            self.record("amend" if reason else verb, page, name, self.said(page), reason)
        return result.exit_code == 0

    def sign_off(self, page, researcher, reviewer):
        is_retracted_today = any(
            (act.verb, act.page, act.stamp.day) == ("retract", page, str(self.today))
            for act in self.ledger.acts
        )
        is_researched = self.attempt("research", page, researcher)
        is_approved = is_researched and self.attempt("review", page, reviewer, "--approve")
        if not is_retracted_today:  # the very sign-off that was barred cannot be made again
            assert is_approved == (person(researcher) != person(reviewer))
        if is_approved:
            self.owed[self.branch, page] = self.said(page).facts, self.today
        return is_approved

    def amend(self, page, name):
        reason = f"Reason {len(self.ledger.acts)}"
        return self.attempt("amend", page, name, "--reason", reason, reason=reason)

    def rename(self, page, name):
        old = self.id(page)
        (new,) = set(ids_of(page)) - {old}
        return self.attempt("rename", page, name, new, reason=f"Rename {old} to {new}")

    def approved_duplicate(self):
        """Add an approved page that no later move picks, and return its id."""
        twin = f"twin{len(self.ledger.acts)}"
        self.draft(twin)
        self.sign_off(twin, "volunteer", "checker")
        return twin

    def merge_duplicate(self, twin, page, name):
        """Run `rename --into`. The duplicate stays owed, unless the page has lost its approval."""
        was_reviewed = any((act.verb, act.page) == ("review", page) for act in self.ledger.acts)
        is_owed = (self.branch, page) in self.owed
        if was_reviewed and not is_owed and page not in self.release_and_judge():
            self.unsettle(twin)
        result = self.wiki.run(["rename", twin, "--into", self.id(page), "--as", name])
        assert result.exit_code in (0, 1), result.stderr
        self.seen[f"rename --into {'refused' if result.exit_code else 'done'}"] += 1
        if result.exit_code == 0:
            self.ledger.heirs[twin] = page
            self.record("amend", page, name, self.said(page), f"Merge {twin} into {self.id(page)}")
        return result.exit_code == 0

    def approve_amendments(self, page, reviewer):
        if is_approved := self.attempt("review", page, reviewer, "--approve"):
            said = self.said(page)
            self.owed[self.branch, page] = said.facts, date.fromisoformat(said.research.day)
        return is_approved

    def sign_evidence(self, name):
        self.wiki.write(REFERENCE, MODELS.replace("2026-09-01", str(self.today)))
        self.wiki.commit()
        result = self.wiki.run(["review", "--evidence", "sums", "--approve", "--as", name])
        assert result.exit_code in (0, 1), result.stderr
        self.seen[f"evidence {'refused' if result.exit_code else 'done'}"] += 1
        if result.exit_code == 0:
            self.ledger.signed_evidence.append(
                (person(name), evidence_facts(self.wiki.read(EVIDENCE)))
            )
            record = self.release_and_judge().get("sums")
            # Evidence follows a rename through `former_ids`, which a hurried merge can drop.
            if record and "sums" in (record["page"]["id"], *record["page"].get("former_ids", ())):
                assert record["disposition"]["verified_results"], "signed evidence does not count"

    def rewrite(self, page, text):
        self.wiki.write(self.path(page), text)
        self.wiki.git("commit", "--quiet", "--all", "--allow-empty", "--message=Edit")

    def changed(self, page, value, fact=None):
        text = self.text(page)
        start, end = re.search(FACTS[fact or self.pick(*FACTS)], text).span(1)
        return f"{text[:start]}{value}{text[end:]}"

    def edit_anew(self, page, fact=None):
        """Write a value that the page has never had."""
        self.rewrite(page, self.changed(page, self.random.randrange(10**4, 10**9), fact))

    def switch(self, branch):
        self.wiki.git("switch", "--quiet", branch)
        self.branch = branch

    def merge(self, *options):
        self.wiki.git("merge", *options, "--no-commit", self.other_branch, check=False)
        self.resolve()
        self.wiki.commit()
        self.unsettle(*PAGES)

    def rebase(self):
        """Rebase on the other branch. A deed goes along if its page arrives unchanged."""
        hook = self.wiki.root / ".git/hooks/post-rewrite"
        self.wiki.write(hook, "#!/bin/sh\ncat > .git/rewritten\n")
        hook.chmod(0o755)
        self.wiki.write(".git/rewritten", "")
        self.wiki.git("rebase", self.other_branch, check=False)
        while (self.wiki.root / ".git/rebase-merge").exists():
            assert self.resolve(), "the rebase stopped without a conflict"
            self.wiki.git("add", "--all")
            self.wiki.git("rebase", "--continue", check=False)
        self.ledger.follow(dict(map(str.split, self.wiki.read(".git/rewritten").splitlines())))
        self.unsettle(*PAGES)

    def resolve(self):
        """Resolve whatever Git left in conflict as a hurried person would, and list it."""
        paths = self.wiki.git("diff", "--name-only", "--diff-filter=U").split()
        for path in paths:
            self.seen["conflict"] += 1
            if path == "retractions.yaml":  # both sides, as the product's message asks
                self.wiki.write(path, re.sub(r"(?m)^[<=>|]{7}.*\n", "", self.wiki.read(path)))
            elif (self.wiki.root / path).exists():
                self.wiki.write(path, resolved(self.wiki.read(path), self.pick("ours", "theirs")))
        for page in PAGES:
            if len(ids := self.present_ids(page)) > 1:  # Git did not see the rename
                (self.wiki.root / f"pages/{self.pick(*ids)}.md").unlink()
        return paths

    def release(self, head):
        """Return the records and redirects of a release, which is built if anything has changed."""
        moment = head, self.today, self.wiki.files()
        if moment != self._last_release[0]:
            shutil.rmtree(self.wiki.out, ignore_errors=True)
            result = self.wiki.run(["release", "--out", self.wiki.out, "--stale", "withhold"])
            assert result.exit_code in (0, 1), result.stderr
            files = self.wiki.out.glob("benchmarks/*")
            records = {path.stem: json.loads(path.read_text()) for path in files}
            file = self.wiki.out / "redirects.json"
            redirects = json.loads(file.read_text()) if file.exists() else {}
            self._last_release = moment, records, redirects
        return self._last_release[1:]

    def release_and_judge(self):
        head = self.wiki.head
        records, redirects = self.release(head)
        judge_redirects(redirects, records, self.ledger.heirs)
        self.seen["published duplicates"] += len(records.keys() & self.ledger.heirs)
        self.seen["redirected duplicates"] += len(redirects.keys() & self.ledger.heirs)
        self.seen[f"{len(records)} published"] += 1
        self.seen["published redirects"] += len(redirects)
        for page_id, record in records.items():
            self.ledger.judge(page_of(page_id), record, head)
            self.ledger.judge_evidence(record["disposition"])
            self.seen["published with amendments"] += "amendments" in record
            self.seen["published with evidence"] += bool(record["disposition"]["verified_results"])
        records = {page_of(page_id): record for page_id, record in records.items()}
        for (branch, page), (facts, day) in self.owed.items():
            if branch == self.branch and (self.today - day).days <= MAX_AGE:
                assert page in records, f"{page} is approved, and was left out"
                assert Statement.in_record(records[page]).facts == facts
        return records
