"""A made-up wiki with the sizes and history of a real one, the same on every run of a day."""

import random
import subprocess
import textwrap
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from editor.page.schema.standard import Category
from editor.page.sections import STANDARD_SECTIONS

COMMITS_PER_PAGE = 3000 / 1100
_WORDS = (  # noqa: SIM905
    "model score task answer question split test public private reasoning accuracy grader judge "
    "prompt sample item leaderboard release version subset harness dataset licence paper author "
    "the a of and in on with for is are not each its than from by that which reports measures"
).split()


class _Writer:
    def __init__(self, pages: int, today: date) -> None:
        self.random = random.Random(pages)
        self.ids = [f"bench_{number:05}" for number in range(pages)]
        self.today = today

    def words(self, count: int) -> str:
        return " ".join(self.random.choices(_WORDS, k=count))

    def prose(self, sentences: int) -> str:
        scores = (self.random.uniform(1, 99) for _ in range(sentences))
        return " ".join(f"{self.words(11).capitalize()} {score:.1f}%." for score in scores)

    def folded(self, sentences: int, indent: int = 2) -> str:
        lines = textwrap.wrap(self.prose(sentences), 96)
        return ">" + "".join(f"\n{' ' * indent}{line}" for line in lines)

    def page(self, page_id: str, day: date) -> str:
        pick, url = self.random.choice, f"https://example.org/{page_id}"
        sources = "".join(
            f'  - url: {url}/{n}\n    title: "{self.words(6)}"\n    accessed: "{day}"\n'
            for n in range(6)
        )
        body = "".join(
            f"\n## {title}\n\n{textwrap.fill(self.prose(5), 96)}\n\nSee `{self.words(1)}` and "
            f"[{self.words(2)}]({pick(self.ids)}.md). {textwrap.fill(self.prose(3), 96)}\n"
            for title in STANDARD_SECTIONS
        )
        return f"""---
id: {page_id}
name: "Bench {page_id[6:]} ({self.words(3)})"
aliases: [B{page_id[6:]}, "{page_id} suite"]
page_kind: benchmark
category: {pick(list(Category))}
subcategory: "{self.words(5)}"
status: active
summary: "{self.words(18)}"
measures: {self.folded(4)}
task_format: {self.folded(2)}
metric:
  name: accuracy
  direction: higher_is_better
  unit: "%"
  max_score: 100
  random_baseline: 25
  human_baseline: null
  baseline_note: {self.folded(4, 4)}
dataset:
  size: {self.random.randrange(100, 99999)}
  size_note: {self.folded(4, 4)}
  url: {url}/data
  license: MIT
  languages: [en]
  modalities: [text]
  splits: "{self.words(6)}"
  public_test_set: true
publisher:
  org: "{self.words(3)}"
  authors: [{", ".join(self.words(2).title() for _ in range(6))}]
  url: {url}
paper:
  title: "{self.words(8)}"
  arxiv: "2401.{page_id[6:]}"
  url: {url}/paper
  year: 2024
leaderboard_url: {url}/board
repo_url: {url}/code
released: "2024-01"
last_updated: "2024-06"
lineage:
  family: ""
  predecessor: ""
  successors: []
  variants: [{pick([each for each in self.random.sample(self.ids, 2) if each != page_id])}]
saturation:
  status: open
  top_score: {self.random.uniform(30, 99):.1f}
  as_of: "2024-06"
  note: {self.folded(3, 4)}
contamination:
  risk: medium
  note: {self.folded(3, 4)}
harness:
  lm_eval: {page_id}
  inspect_evals: ""
  helm: ""
  opencompass: ""
  bigbench: ""
  other: "{self.words(12)}"
tags: [{", ".join(self.random.sample(_WORDS[:24], 4))}]
sources:
{sources}freshness:
  researched: "{day}"
  researched_by: "batch {self.random.randrange(60)}"
  reviewed: ""
  reviewed_by: ""
---
{body}"""

    def card(self, number: int) -> str:
        """Mostly keys that benchwiki does not read, as in real cards."""
        groups = "".join(
            f"group_{group}:\n"
            + "".join(
                f"  {self.words(2).replace(' ', '_')}_{n}: {self.words(1)}\n" for n in range(30)
            )
            for group in range(22)
        )
        scored = self.random.sample(self.ids, min(25, len(self.ids)))
        scores = "".join(f"    {name}: {self.random.uniform(1, 99):.1f}\n" for name in scored)
        front = f"model_id: lab/model-{number}\ndisplay_name: Model {number}\n{groups}"
        return f"---\n{front}benchmarks:\n  scores:\n{scores}---\n\n{self.prose(25)}\n"

    def commits(self) -> Iterator[dict[str, str]]:
        """Each page is researched, then reviewed; every tenth is edited after that."""
        edited = self.ids[::10]
        spare = round(len(self.ids) * COMMITS_PER_PAGE) - 2 * len(self.ids) - len(edited)
        for number, page_id in enumerate(self.ids):
            day = self.today - timedelta(self.random.randrange(2, 170))
            path, text = f"pages/{page_id}.md", self.page(page_id, day)
            yield {path: text, f"models/lab_{number % 16}/{number}.md": self.card(number)}
            if number < spare:
                yield {path: (text := text.replace("status: open", "status: watch"))}
            review = f'reviewed: "{day + timedelta(1)}"\n  reviewed_by: "desk {number % 5}"'
            yield {path: (text := text.replace('reviewed: ""\n  reviewed_by: ""', review))}
            if number % 10 == 0:
                yield {path: text.replace("license: MIT", "license: Apache-2.0")}


def generate(folder: Path, pages: int, today: date) -> None:
    """A repository whose sign-offs are typed, as they are before `benchwiki adopt`."""
    git = ["git", "-C", str(folder)]
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main", str(folder)], check=True)
    with subprocess.Popen([*git, "fast-import", "--quiet"], stdin=subprocess.PIPE) as importer:
        assert importer.stdin
        for number, files in enumerate(_Writer(pages, today).commits()):
            who = f"batch <batch@example.org> {1_700_000_000 + number} +0000"
            entry = f"commit refs/heads/main\ncommitter {who}\ndata 4\nEdit\n"
            for path, text in files.items():
                entry += f"M 100644 inline {path}\ndata {len(text)}\n{text}\n"
            importer.stdin.write(entry.encode("ascii"))
    for command in (
        ["config", "user.name", "maintainer"],
        ["config", "user.email", "desk@example.org"],
        ["config", "commit.gpgsign", "false"],
        ["config", "gc.auto", "0"],
        ["reset", "--quiet", "--hard"],
    ):
        subprocess.run([*git, *command], check=True)
