"""The script that made the folder 879b341. It runs only on that commit's code: see README.md."""

import json
import os
import re
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path

from tour import TOURS, take_tour

from editor.store import clock
from tests.support.wiki import PROJECT, Calendar, Wiki, page_text, typed_signoffs

SETTINGS = 'extra_fields = ["mirrors", "dataset.format"]\nstale = "withhold"\n'
GITHUB_MARKDOWN = """
The test split has ~~1,300~~ 1,319 items,[^count] which take ~5 to ~9 steps.
See www.example.org/a_b_c or https://example.org/*board*, and write to desk@example.org.

> [!WARNING]
> Scores with tools are not comparable.

- [x] Items counted
- [ ] Licence confirmed

The score is $a_1 * b_1 + a_2 * b_2$, and an answer follows `####  ` or `a  b`.

$$
s = \\frac{1}{n} \\sum_i x_i
$$

| Split | Items |
| :-- | --: |
| `a \\| b` | 1319 |

A naïve solver gets ≈ 2 %, says [the board][board].<!-- counted twice -->

[board]: https://example.org/board "Scores"

[^count]: Counted by hand.

    The header line is no item.
"""
OWN_FIELDS = "mirrors: [north, south, north, 1.10, 2, true]\n"
MANY_FIELDS = """\
aliases: [Long sums]
page_kind: family
status: active
metric: {name: accuracy, unit: "%", min_score: 0, max_score: 100.0, random_baseline: 0.5}
publisher:
  org: Lab A
  authors: [Second Author, First Author]
paper: {arxiv: 2601.00010, year: 2026}
released: 2026-01
saturation: {status: open, top_score: 71.5, as_of: 2026-08}
lineage:
  variants: [sums_easy]
domains:
  - {id: arithmetic, directness: direct}
slug_aliases: [old_sums]
owner_id: maintainer
"""


def on(wiki, day):
    wiki.calendar.today = date.fromisoformat(day)
    moment = wiki.calendar.now().isoformat()
    os.environ |= {"GIT_AUTHOR_DATE": moment, "GIT_COMMITTER_DATE": moment}


def adopt_typed_signoffs(wiki):
    on(wiki, "2026-03-01")
    wiki.write("benchwiki.toml", SETTINGS)
    wiki.write(".mailmap", "reviewer <reviewer@example.org> Review Desk <desk-two@example.org>\n")
    wiki.write("pages/expired.md", page_text("expired").replace("2026-09-01", "2026-03-01"))
    wiki.commit("Start the wiki")
    wiki.sign("expired")
    on(wiki, "2026-09-02")
    wiki.draft("adopted", freshness=typed_signoffs())
    wiki.draft("adopted_edited", freshness=typed_signoffs())
    wiki.commit("Add pages with typed sign-offs")
    wiki.edit("adopted_edited", "1319", "1400")
    wiki.commit("Edit a page after its typed review")
    wiki.ok("adopt")
    wiki.commit("Adopt the typed sign-offs")


def put_pages_in_every_state(wiki):
    on(wiki, "2026-09-03")
    wiki.approved("sums", front=MANY_FIELDS)
    wiki.approved("sums_easy", front="page_kind: subset\nlineage:\n  family: sums\n")
    wiki.approved("behind", "retracted", "restored")
    wiki.draft("github", front=OWN_FIELDS)
    wiki.edit("github", "  license: MIT\n", "  license: MIT\n  format: jsonl\n")
    wiki.write("pages/github.md", wiki.text("github") + GITHUB_MARKDOWN)
    wiki.sign("github", reviewer="Review Desk")
    wiki.researched("waiting", "sent_back")
    wiki.ok("review sent_back --as reviewer --request-changes 'Say where the size comes from.'")
    wiki.draft("draft")
    wiki.draft("typed", freshness=typed_signoffs())
    wiki.commit("Add a draft, and a sign-off that nobody binds")
    on(wiki, "2026-09-04")
    wiki.ok("retract retracted --reason 'The size is of another split.'")
    wiki.ok("retract restored --reason 'The licence is wrong.'")
    on(wiki, "2026-09-05")
    wiki.edit("restored", "MIT", "Apache-2.0")
    wiki.sign("restored")
    wiki.git("switch", "--create", "side")
    wiki.approved("merged")
    wiki.git("switch", "main")
    wiki.edit("behind", "1319", "1320")
    wiki.commit("Edit an approved page")
    wiki.git("merge", "--no-ff", "side")


def add_evidence_and_cards(wiki):
    examples = re.findall(r"(?s)```json\n(.*?)```", (PROJECT / "docs/eligibility.md").read_text())
    reference, evidence = map(json.loads, examples)
    wiki.write("eligibility/reference-models.json", reference)
    wiki.write("eligibility/evidence/sums.json", evidence)
    wiki.write("eligibility/evidence/merged.json", evidence | {"candidate_id": "merged"})
    del evidence["review"]
    unreviewed = evidence | {"candidate_id": "github", "canonical_id": "github"}
    wiki.write("eligibility/evidence/github.json", unreviewed)
    wiki.write(
        "models/lab-a/large-1.md",
        "---\nmodel_id: lab-a/large-1\ndisplay_name: Large 1\nprovider_display: Lab A\n"
        "benchmarks:\n  benchmark_as_of: 2026-08\n  benchmark_source: Its report\n"
        "  scores: {sums: 71.5, behind: 60}\n---\n",
    )
    wiki.write(
        "models/lab-b/open-1.md",
        "---\nmodel_id: lab-b/open-1\nbenchmarks:\n  scores: {sums: 48.0}\n---\n",
    )
    wiki.commit("Add evidence and model cards")


def turn_on_signatures(wiki, keys):
    on(wiki, "2026-09-08")
    wiki.git("switch", "--create", "signed")
    signers = ""
    for name in ("researcher", "reviewer"):
        command = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "key", "-f", keys / name]
        subprocess.run(command, check=True)
        signers += f'"{name}" {(keys / f"{name}.pub").read_text()}'
    wiki.write("allowed_signers", signers)
    wiki.write("benchwiki.toml", SETTINGS + 'signers = "allowed_signers"\npublish = "researched"\n')
    wiki.ok("keep-unsigned")
    wiki.commit("Require signatures")
    wiki.draft("signed")
    wiki.draft("unreviewed")
    wiki.git("config", "user.signingkey", str(keys / "researcher.pub"))
    wiki.ok("research signed unreviewed --as researcher")
    wiki.git("config", "user.signingkey", str(keys / "reviewer.pub"))
    wiki.ok("review signed waiting --approve --as reviewer")


def record_flags(wiki):
    reference = (PROJECT / "docs/commands.md").read_text()
    commands = ["", *re.findall(r"(?m)^## (\S+)$", reference)]
    helps = {command: wiki.ok(f"{command} --help").stdout for command in commands}
    return {
        command: dict(re.findall(r"(?m)^  (--?\w[\w-]*)(?: <(\S+)>)?", text))
        for command, text in helps.items()
    }


def main(out, scratch):
    os.environ |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    calendar = Calendar()
    clock.now = calendar.now
    wiki = Wiki.create(scratch / "wiki", calendar)
    assert Wiki(PROJECT, calendar).head.startswith("879b341")

    def release(tag, *options):
        notes = ["--notes", scratch / "notes.md"]
        wiki.ok(["release", "--tag", tag, "--out", out / tag, *notes, *options])

    adopt_typed_signoffs(wiki)
    put_pages_in_every_state(wiki)
    add_evidence_and_cards(wiki)
    release("first")
    turn_on_signatures(wiki, scratch)
    release("second", "--stale", "publish")
    wiki.git("bundle", "create", str(out / "wiki.bundle"), "main", "signed", "--tags")
    on(wiki, "2026-09-09")
    clone = wiki.clone(scratch / "tour", "--branch=main")
    recorded = {"answers": take_tour(clone, TOURS[out.name]), "flags": record_flags(wiki)}
    for name, content in recorded.items():
        (out / f"{name}.json").write_text(json.dumps(content, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
