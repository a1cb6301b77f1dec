"""Random edits of lists, tables, notes and repeated blocks, with plain Git as a second opinion.

The judge reads statements off the text without the product: an item with its lead-in, a cell with
its row and column, a new reference with its target.
"""

import copy
import random
import re
import subprocess
from collections import Counter
from itertools import count

import pytest

from editor.merge.page import merge_pages
from editor.page.schema.schema import STANDARD

HEAD = "---\nid: sample\nname: Sample\ncategory: math\n---\n"
LANGUAGES = ["French", "German", "Hindi", "Swahili", "Thai"]
LABELS = ["1", "2", "^a", "^b"]


class Author:
    """Edits a page, which is a list of parts: each a kind, a name and some entries."""

    def __init__(self, dice):
        self.dice, self.numbers = dice, count()

    def word(self):
        return f"w{next(self.numbers)}"

    def sentence(self):
        return " ".join(self.word() for _ in range(5)) + "."

    def part(self):
        match self.dice.choice(["list", "list", "table", "text", "text", "repeat", "heading"]):
            case "list":
                return ["list", self.word(), self.dice.sample(LANGUAGES, 2)]
            case "table":
                rows = [[self.word() for _ in range(3)] for _ in range(2)]
                return ["table", self.word(), [["model", "dev", "test"], *rows]]
            case "text":
                return ["text", "", [self.sentence(), self.sentence()]]
            case "repeat":
                return ["text", "", ["None known."]]
        return ["heading", self.dice.choice(["##", "###"]), [self.word()]]

    def page(self):
        parts = [self.part() for _ in range(self.dice.randint(3, 6))]
        notes = {}
        for _ in range(self.dice.randrange(3)):
            self.cite(parts, notes)
        return parts, notes

    def cite(self, parts, notes):
        label = self.dice.choice(LABELS)
        notes.setdefault(label, self.target(label))
        parts.insert(self.dice.randint(0, len(parts)), ["text", "", [f"{self.word()} [{label}]."]])

    def target(self, label):
        return self.sentence() if "^" in label else f"https://example.org/{self.word()}"

    def edited(self, page):
        parts, notes = page = copy.deepcopy(page)
        for _ in range(self.dice.randint(1, 2)):
            at = self.dice.randrange(len(parts))
            match self.dice.randrange(12):
                case 0:
                    parts.insert(at, self.part())
                case 1:
                    del parts[at]
                case 2:
                    parts.insert(self.dice.randrange(len(parts)), parts.pop(at))
                case 3:
                    self.cite(parts, notes)
                case 4 if notes:
                    label = self.dice.choice(sorted(notes))
                    notes[label] = self.target(label)
                    if self.dice.random() < 0.5:
                        del notes[label]
                        parts[:] = [p for p in parts if f"[{label}]" not in str(p)] or [self.part()]
                case 5 if at and parts[at][0] == parts[at - 1][0] == "text":
                    parts[at - 1][2] += parts.pop(at)[2]
                case 6 if parts[at][0] == "text" and len(parts[at][2]) > 1:
                    parts.insert(at + 1, ["text", "", [parts[at][2].pop()]])
                case _:
                    self.edit_within(*parts[at])
        return page

    def edit_within(self, kind, _, entries):
        at = self.dice.randrange(len(entries))
        match kind, self.dice.randrange(5):
            case "list", 0 if len(entries) > 1:
                del entries[at]
            case "list", 1:
                entries[at] += f" {self.word()}"
            case "list", _:
                unused = [name for name in LANGUAGES if name not in str(entries)]
                entries.insert(at + self.dice.randrange(2), self.dice.choice(unused))
            case "table", 0:
                for row in entries:
                    row[1], row[-1] = row[-1], row[1]
            case "table", 1:
                for row in entries:
                    row.insert(1, self.word())
            case "table", 2:
                entries[at][-1] = self.word()
            case "table", _:
                entries.insert(at + 1, [self.word() for _ in entries[0]])
            case "text", _:
                entries.append(self.sentence())


def written(page):
    parts, notes = page
    blocks = []
    for kind, name, entries in parts:
        if kind == "list":
            blocks += [f"{name}:", "\n".join(f"- {item}" for item in entries)]
        elif kind == "table":
            rows = [entries[0], ["---"] * len(entries[0]), *entries[1:]]
            blocks += [f"{name}:", "\n".join(f"| {' | '.join(row)} |" for row in rows)]
        else:
            blocks.append(" ".join([name, *entries]).strip())
    blocks += [f"[{label}]: {target}" for label, target in notes.items()]
    return HEAD + "".join(f"\n{block}\n" for block in blocks)


def statements(text, base):
    lines = [line for line in text.removeprefix(HEAD).splitlines() if line]
    notes = re.findall(r"^\[(.+)\]: (.*)", text, re.MULTILINE)
    said = Counter(notes)
    lead_in = columns = None
    for line in lines:
        if line.startswith("- "):
            said["item", lead_in, line] += 1
        elif line.startswith("|"):
            cells = line.strip("| ").split(" | ")
            if columns is None:
                columns = cells
            elif cells[0] != "---":
                said.update(
                    ("cell", lead_in, cells[0], *pair) for pair in zip(columns, cells, strict=False)
                )
        elif not line.startswith("["):
            lead_in, columns = line, None
            for sentence in re.split(r"(?<=\.) ", line):
                cited = tuple(target for label, target in notes if f"[{label}]" in sentence)
                said["sentence", sentence, () if sentence in base else cited] += 1
    return said


def is_faithful(merged, base, ours, theirs):
    """Tell whether the merge holds what either side added, and nothing that either deleted."""
    now, was, mine, other = (statements(text, base) for text in (merged, base, ours, theirs))
    for each in {*now, *was, *mine, *other}:
        changes = mine[each] - was[each], other[each] - was[each]
        allowed = {max(was[each] + sum(changes), 0)}
        if changes[0] * changes[1] > 0:  # the two may have made one and the same change
            allowed.update(
                range(
                    min(*allowed, mine[each], other[each]),
                    max(*allowed, mine[each], other[each]) + 1,
                )
            )
        if now[each] not in allowed:
            return False
    return True


def by_git(folder, *texts):
    for name, text in zip(("base", "ours", "theirs"), texts, strict=True):
        (folder / name).write_text(text)
    command = ["git", "merge-file", "--stdout", "ours", "base", "theirs"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return done.stdout, done.returncode == 0


def verdict(merged, is_clean, texts):
    return "conflict" if not is_clean else "right" if is_faithful(merged, *texts) else "wrong"


@pytest.mark.parametrize("cases", [100, pytest.param(3000, marks=pytest.mark.long)])
def test_no_clean_merge_is_wrong_and_few_that_git_gets_right_conflict(tmp_path, cases):
    outcomes, wrong = Counter(), []
    for seed in range(cases):
        author = Author(random.Random(seed))
        page = author.page()
        texts = [written(each) for each in (page, author.edited(page), author.edited(page))]
        data, is_clean = merge_pages(
            *(text.encode() for text in texts), "pages/sample.md", STANDARD
        )
        ours = verdict(data.decode(), is_clean, texts)
        outcomes[ours, verdict(*by_git(tmp_path, *texts), texts)] += 1
        if ours == "wrong":
            wrong.append((seed, *texts, data.decode()))
    print(sorted(outcomes.items()))
    assert not wrong
    assert outcomes["conflict", "right"] < outcomes["right", "right"] / 10
    assert outcomes["right", "conflict"] and outcomes["conflict", "wrong"]
