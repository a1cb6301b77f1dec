"""One game: a real repository, what was done in it, and the steps that moves are made of."""

import json
import re
from collections import Counter

from editor import api
from tests.merge.sides import resolved
from tests.promise.judge import (
    FACTS,
    PAGES,
    Deed,
    Words,
    WrongSide,
    ids_of,
    judge,
    page_of,
    person,
)

# The last is the first again, spelled another way.
PEOPLE = ("lead editor", "checker", "volunteer", "Lead  Editor")
_WITHOUT_DRIVER = ("-c", "merge.benchwiki.driver=git merge-file -L ours -L base -L theirs %A %O %B")


def release_of(wiki):
    """Return the records and the redirects that a release of HEAD would hold."""
    try:
        edition = api.release(api.Wiki.open(wiki.root), stale="publish", dry_run=True).edition
    except api.Refused as error:
        assert "nothing to publish" in str(error)
        return {}, {}
    return published_by(edition)


def published_by(edition):
    files = {path: json.loads(data) for path, data in edition.files()}
    records = (each for path, each in files.items() if path.startswith("benchmarks/"))
    redirects = files.get("redirects.json", {})
    return {record["page"]["id"]: record | {"build": None} for record in records}, redirects


class Game:
    def __init__(self, wiki, random):
        self.wiki, self.random, self.seen, self.story = wiki, random, Counter(), []
        self.branch, self.deeds = "main", {"main": frozenset(), "topic": frozenset()}
        self.writers = {}  # of each value
        self._has_picked = False  # a side, for a copy in the last merge
        self.is_rewritten = False  # so that history no longer tells what happened
        self.scores = set()  # in evidence, that a second person has approved
        self._releases = {}  # by tree and day

    @property
    def other_branch(self):
        return "topic" if self.branch == "main" else "main"

    def pick(self, *options):
        return self.random.choice(options)

    def anyone(self, but=""):
        return self.pick(*(name for name in PEOPLE if person(name) != person(but)))

    def name_of(self, value):
        """Return the name of a value's writer, or of anyone if it has none."""
        names = [name for name in PEOPLE if person(name) == self.writers.get(value)]
        return self.pick(*names or PEOPLE)

    def any_page(self):
        present = [page for page in PAGES if self.ids(page)]
        return self.pick(*present, present[0], present[0])

    def ids(self, page):
        return [each for each in ids_of(page) if (self.wiki.root / f"pages/{each}.md").exists()]

    def id(self, page):
        (page_id,) = self.ids(page)
        return page_id

    def text(self, page):
        return self.wiki.text(self.id(page))

    def words(self, page):
        return Words.in_text(self.text(page))

    def git(self, *arguments, check=True):
        self.story.append(f"  git {' '.join(arguments)}")
        return self.wiki.git(*arguments, check=check)

    def run(self, job, *arguments, **options):
        """Call a function of the API, and return its result, or None if it is refused."""
        self.story.append(f"  {job.__name__} {arguments} {options}")
        try:
            result = job(api.Wiki.open(self.wiki.root), *arguments, **options)
        except api.Refused as error:
            self.story.append(f"    refused: {error}")
            result = None
        self.seen[f"{job.__name__} {'done' if result else 'refused'}"] += 1
        return result

    def record(self, verb, page, *names, words=None):
        known = self.deeds[self.branch]
        deed = Deed(verb, page, frozenset(map(person, names)), words, known)
        self.deeds[self.branch] = known | {deed}

    def new_value(self, writer, prefix=""):
        value = f"{prefix}{10_000 + len(self.writers)}"
        self.writers[value] = person(writer)
        return value

    def write(self, page, text, author=None):
        """Change a page's file, and commit it if it has an author."""
        self.wiki.write(f"pages/{self.id(page)}.md", text)
        if author:
            self.commit(author)

    def commit(self, author):
        address = f"{author} <{person(author)}@example.org>"
        self.git("commit", "--quiet", "--all", "--allow-empty", "-mEdit", f"--author={address}")

    def edit(self, page, writer, fact=None, *, commit=True):
        text, fact = self.text(page), fact or self.pick(*FACTS)
        value = self.new_value(writer, "" if fact == "size" else "v")
        start, end = re.search(FACTS[fact], text).span(1)
        self.story.append(f"  {writer} writes {value} for {text[start:end]} in {page}")
        self.write(page, f"{text[:start]}{value}{text[end:]}", writer if commit else None)

    def sign(self, page, name, job=api.research):
        reason = [f"Reason {len(self.story)}"] if job is api.amend else []
        if done := self.run(job, [self.id(page)], *reason, name=name):
            self.record("sign", page, name, words=self.words(page))
        return done

    def correct(self, page, name, fact=None):
        """Edit a page and sign the edit, as an amendment or as research."""
        self.edit(page, name, fact, commit=False)
        if self.pick(True, False) and self.sign(page, name, api.amend):
            return True
        if not (done := self.sign(page, name)):
            self.commit(name)
        return done

    def approve(self, page, name, *partners, **options):
        done = self.run(api.approve, [self.id(page)], name=name, **options)
        if is_approved := bool(done and done.commit and not getattr(done, "half_approved", ())):
            self.record("approve", page, name, *partners, words=self.words(page))
        return is_approved

    def object(self, page, name):
        note = f"Objection {len(self.story)}"
        if self.run(api.request_changes, [self.id(page)], note, name=name):
            self.record("object", page, name, words=self.words(page))

    def switch(self, branch=None):
        self.branch = branch or self.other_branch
        self.git("switch", "--quiet", self.branch)

    def bring(self, command, *options, deeds=None):
        """Bring work from the other branch by a Git command, and settle its conflicts in a hurry.

        The latest approval may be lost then only if a side was picked for a copy. In that
        case `check --since` has to refuse the outcome or show a revert, and it is thrown away.
        """
        before, had = self.wiki.head, self.deeds[self.branch]
        driver = self.pick((), _WITHOUT_DRIVER, _WITHOUT_DRIVER)
        self._has_picked = any(option.startswith("-X") for option in options)
        self.deeds[self.branch] |= self.deeds[self.other_branch] if deeds is None else deeds
        self.git(*driver, command, *options, check=False)
        self._settle()
        while (self.wiki.root / ".git/rebase-merge").exists():
            self.git(*driver, "rebase", "--continue", check=False)
            self._settle()
        if command != "rebase":
            message = self.pick("Merge", "Approve sums", 'Revert "Approve sums"', "Tidy up")
            self.git("commit", "--quiet", "--message", message, check=False)
        if command == "cherry-pick" and self._has_picked and self.wiki.head == before:
            self.deeds[self.branch] = had  # all of it was thrown away, and stays on its own branch
        self.is_rewritten |= self._has_picked or command != "merge" or "--squash" in options
        try:
            self.judge()
        except WrongSide:
            bases = (before, self.other_branch)
            if not self._has_picked or not any(map(self._is_shown_since, bases)):
                raise
            self.seen["thrown away"] += 1
            self.git("reset", "--quiet", "--hard", before)
            self.deeds[self.branch] = had

    def _is_shown_since(self, base):
        findings = self.wiki.run(["check", "--since", base, "--format", "json"]).json["findings"]
        rules = {each["rule"] for each in findings}
        return bool(rules & {"rival-approval", "contradicts-copy", "approval-undone"})

    def _settle(self):
        paths, side = (
            self.wiki.git("diff", "--name-only", "--diff-filter=U").split(),
            self.pick(2, 3),
        )
        self.story.append(f"    conflicts: {paths}, for {'ours' if side == 2 else 'theirs'}")
        copies = [path for path in paths if path.startswith(".approved/")]
        is_by_hand = self.pick(True, False, False)
        for path in paths if is_by_hand else sorted({*paths} - {*copies}):
            self.seen["conflict"] += 1
            if (self.wiki.root / path).exists():
                text = resolved(self.wiki.read(path), "ours" if side == 2 else "theirs")
                self.wiki.write(path, text)
        for page in PAGES:
            if len(ids := self.ids(page)) > 1:  # Git did not see the rename
                earlier = [i for i in ids if any(self._names_as_former(new, i) for new in ids)]
                (self.wiki.root / f"pages/{self.pick(*earlier or ids)}.md").unlink()
                self.record("meddle", page)
            elif (
                ids
                and f"pages/{ids[0]}.md" in paths
                and ids != [page]
                and not self._names_as_former(ids[0], page)
            ):
                self.record("meddle", page)  # the side that was picked forgets the rename
        if copies and not is_by_hand:
            self.run(api.fix)
        self._has_picked |= bool(copies) and is_by_hand
        self.wiki.git("add", "--all")

    def _names_as_former(self, page_id, other):
        return bool(re.search(rf"(?m)^former_ids:[\s\[\"-]*{other}\b", self.wiki.text(page_id)))

    def judge(self):
        """Release the branch, unless these files were released today, and judge the records."""
        key = self.wiki.git("rev-parse", "HEAD^{tree}"), self.wiki.calendar.today
        if key not in self._releases:
            self._releases[key] = release_of(self.wiki)
            self.seen["releases"] += 1
        records, redirects = self._releases[key]
        self.story.append(f"  published: {[*map(Words.in_record, records.values())]}")
        present = {page: self.words(page) for page in PAGES if self.ids(page)}
        judge(records, redirects, self.deeds[self.branch], self.writers, present)
        for record in records.values():
            for result in record["disposition"]["verified_results"][:1]:
                self.seen["published with evidence"] += 1
                assert result["score"] in self.scores, f"nobody has approved {result}"
        return records, redirects

    def published(self, page):
        found = (each for name, each in self.judge()[0].items() if page_of(name) == page)
        return next(map(Words.in_record, found), None)
