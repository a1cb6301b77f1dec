"""The script that made the folder 5053678. It runs only on that commit's code: see README.md."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from make_879b341 import GITHUB_MARKDOWN, on
from names import api_names, flags_of, mcp_answers, mcp_names
from tour import SOURCE, TOURS, take_tour

import editor
from editor.store import clock
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
from tests.support.wiki import PROJECT, Calendar, Wiki, page_text, typed_signoffs

SETTINGS = """\
evidence_signoff = "typed"
stale = "withhold"
categories = ["puzzles"]
extra_fields = ["shelf"]
"""
OWN_FIELDS = """
[fields.mirrors]
type = "list of url"

[fields.dataset.format]
choices = ["jsonl", "csv"]
"""
CARD = "---\nmodel_id: lab-a/large-1\nbenchmarks:\n  scores: {sums: 71.5, adding: 60}\n---\n"
URL = "https://example.org/sums"
BOARD = "https://example.org/board"
SCORES = "# Results\n\n| Model | Accuracy |\n| --- | --- |\n| Large | 71.5% |\n| Open | 48.5% |\n"
TOP_SCORE = """\
metric: {name: accuracy, unit: "%"}
saturation: {status: open, top_score: 71.5, note: Large leads.}
"""
TEMPLATE = """\
---
id: {{ id }}
name: {{ name }}
category: puzzles
dataset:
  format: csv  # as most puzzles are
---

## What it measures

<!-- guide: Say what {{ name }} asks for. -->
"""
TYPED_REVIEW = {"reviewer": "reviewer", "reviewed_at": "2026-09-05", "verdict": "approved"}
BRANCHES = ("main", "signed", "pending-amendment", "sent-back")


def amend(wiki, page_id, old, new):
    wiki.edit(page_id, old, new)
    wiki.ok(["amend", page_id, "--reason", f"Write {new}", "--as", "amender"])


def approve(wiki, page_id):
    wiki.ok(f"review {page_id} --approve --as reviewer")


def start(wiki):
    on(wiki, "2026-03-01")
    wiki.ok("init --github")
    # `init` adds the place that benchwiki was installed from, which is a path on this machine.
    requirements = ".github/benchwiki-requirements.txt"
    wiki.write(requirements, re.sub(r"(?m)^[^#\n].*\n", "", wiki.read(requirements)))
    wiki.commit("Start the wiki")
    wiki.write("benchwiki.toml", SETTINGS + OWN_FIELDS)
    wiki.write(".mailmap", "reviewer <reviewer@example.org> Review Desk <desk-two@example.org>\n")
    wiki.write("templates/puzzle.md", TEMPLATE)
    wiki.write("pages/expired.md", page_text("expired").replace("2026-09-01", "2026-03-01"))
    wiki.commit("Add settings, a mailmap, a template and a page")
    wiki.sign("expired")
    on(wiki, "2026-09-02")
    wiki.draft("adopted", freshness=typed_signoffs())
    wiki.commit("Add a page with typed sign-offs")
    wiki.ok("adopt")
    wiki.commit("Adopt the typed sign-offs")


def sign_pages(wiki, earlier_bundle):
    on(wiki, "2026-09-03")
    wiki.git("fetch", "--no-tags", str(earlier_bundle), "main")
    wiki.write("pages/merged.md", wiki.git("show", "FETCH_HEAD:pages/merged.md") + "\n")
    wiki.write("models/lab-a/large-1.md", CARD)
    wiki.commit("Add a model card, and a page that has v1 sign-offs")
    on(wiki, "2026-09-05")
    wiki.draft("github", front="mirrors: [https://example.org/b, https://example.org/a]\n")
    wiki.edit("github", "category: math\n", "category: puzzles\n")
    wiki.edit("github", "  license: MIT\n", "  license: MIT\n  format: JSONL\n")
    wiki.write("pages/github.md", wiki.text("github") + GITHUB_MARKDOWN)
    wiki.edit("github", "tags:", "shelf: [north, 1.10, true]\ntags:")
    wiki.sign("github", reviewer="Review Desk")
    wiki.approved("pending", "edited", "adding", "copy", "twin", "old_name", "retracted")
    wiki.approved("disputed", "corrected")
    wiki.approved("sums_easy", front="page_kind: subset\nlineage:\n  family: sums\n")
    wiki.researched("waiting", "returned")
    wiki.ok("review returned --request-changes 'Name the split.' --as reviewer")
    wiki.ok("new-page draft --template puzzle --set name=Draft --no-input")
    wiki.draft("typed", freshness=typed_signoffs())
    wiki.draft("invalid", front="released: soon\n")
    wiki.commit("Add a draft, a sign-off that nobody binds, and a wrong date")


def cite_sources(wiki, scratch):
    (scratch / "source.txt").write_text(SOURCE)
    wiki.draft("sums")
    wiki.edit("sums", "About lineage,", "All parts make 8,792 together. About lineage,")
    wiki.commit("Draft a page")
    wiki.ok(["sources", "add", URL, scratch / "source.txt"])
    wiki.ok(f"cite sums --on dataset.size --url {URL} --passage 'has 1,319 problems'")
    wiki.ok("cite sums --quote 8,792 --derived '7473 + 1319'")
    wiki.sign("sums")
    wiki.draft("board", front=TOP_SCORE)
    (scratch / "board.md").write_text(SCORES)
    wiki.ok(["sources", "add", BOARD, scratch / "board.md"])
    wiki.sign("board")


def amend_and_rename(wiki):
    on(wiki, "2026-09-06")
    amend(wiki, "merged", "MIT", "CC0-1.0")
    amend(wiki, "merged", "1319", "1320")
    approve(wiki, "merged")
    amend(wiki, "pending", "1319", "1320")
    amend(wiki, "disputed", "1319", "1320")
    wiki.ok("review disputed --request-changes 'The source has 1319.' --as reviewer")
    wiki.ok("rename adding totals --as amender")
    wiki.ok("rename copy --into totals --as amender")
    approve(wiki, "totals")
    wiki.ok("rename old_name new_name --as amender")
    wiki.ok("rename twin --into new_name --as amender")
    wiki.ok("retract retracted --reason 'The size is of another split.'")
    wiki.edit("edited", "1319", "1321")
    wiki.commit("Edit an approved page")


def discuss(wiki):
    wiki.researched("discussed")
    wiki.ok("comment discussed 'Count again.' --on dataset.size --suggest 1320 --as reviewer")
    words = wiki.ok("comment discussed Which? --quote 'About lineage' --as reviewer --format json")
    wiki.ok(f"comment discussed 'All of it.' --reply {words.json['id']} --resolve --as researcher")
    wiki.ok("comment discussed Shorter. --quote 'About how to run it' --suggest 'On running it'")
    whole = wiki.ok("comment corrected 'Is there a newer version?' --format json").json["id"]
    wiki.ok(f"comment corrected No. --reply {whole} --resolve --as researcher")
    wiki.ok(f"comment corrected 'Look again.' --reply {whole} --reopen")
    tag = wiki.ok("comment returned Wider. --on tags[arithmetic] --suggest math --format json")
    wiki.ok(f"threads --apply {tag.json['id']} --as researcher")
    (page,) = wiki.ok("threads returned --format json").json["pages"]
    note = next(thread["id"] for thread in page["threads"] if thread["path"] is None)
    wiki.ok(f"comment returned 'Which split?' --reply {note} --as researcher")
    wiki.ok("research returned --as researcher")
    wiki.ok("review returned --request-changes 'The split is still unnamed.' --as reviewer")


def sign_evidence(wiki):
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, EXAMPLE)
    for name in ("adding", "candidate"):
        wiki.write(EVIDENCE.replace("sums", name), EXAMPLE.replace('"sums"', f'"{name}"'))
    typed = json.loads(EXAMPLE.replace('"sums"', '"github"')) | {"review": TYPED_REVIEW}
    wiki.write(EVIDENCE.replace("sums", "github"), typed)
    wiki.commit("Add evidence, for pages, an earlier id and no page")
    wiki.ok("review --evidence sums adding --approve --as reviewer")


def leave_branches_unmerged(wiki):
    on(wiki, "2026-09-07")
    wiki.git("switch", "--create", "pending-amendment", "main")
    amend(wiki, "corrected", "several steps", "many steps")
    wiki.git("switch", "--create", "sent-back", "main")
    wiki.ok("review waiting --request-changes 'Say who counted.' --as reviewer")
    wiki.git("switch", "main")
    wiki.ok("comment sums 'Is the licence the same for all parts?' --on dataset.license")


def keep_private_files(wiki, scratch, out):
    """Save what lies under the Git directory, and so is in no bundle."""
    (scratch / "board.md").write_text(SCORES.replace("71.5", "74.5"))
    wiki.ok(["sources", "add", BOARD, scratch / "board.md"])
    assert wiki.run("sources watch board --offline").exit_code == 1
    shutil.copytree(wiki.root / ".git/benchwiki/sources", out / "sources")
    shutil.copy(wiki.root / ".git/benchwiki/watch.json", out)


def turn_on_signatures(wiki, keys):
    on(wiki, "2026-09-08")
    wiki.git("switch", "--create", "signed")
    signers = ""
    for name in ("amender", "reviewer"):
        command = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "key", "-f", keys / name]
        subprocess.run(command, check=True)
        signers += f'"{name}" {(keys / f"{name}.pub").read_text()}'
    wiki.write("allowed_signers", signers)
    settings = SETTINGS.replace('"typed"', '"bound"')
    wiki.write("benchwiki.toml", f'{settings}signers = "allowed_signers"\n{OWN_FIELDS}')
    wiki.ok("keep-unsigned")
    wiki.commit("Require signatures")
    wiki.git("config", "benchwiki.signingkey", str(keys / "amender.pub"))
    wiki.draft("signed")
    wiki.ok("research signed --as amender")
    wiki.ok("amend edited --reason Recount --as amender")
    wiki.git("config", "benchwiki.signingkey", str(keys / "reviewer.pub"))
    approve(wiki, "signed edited")
    wiki.ok("review --evidence candidate --approve --as reviewer")


def main(out, scratch):
    os.environ |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    calendar = Calendar()
    clock.now = calendar.now
    wiki = Wiki.create(scratch / "wiki", calendar)
    assert Path(editor.__file__).parents[1] == PROJECT
    assert Wiki(PROJECT, calendar).head.startswith("5053678")

    def release(tag):
        wiki.ok(["release", "--tag", tag, "--out", out / tag, "--notes", scratch / "notes.md"])

    start(wiki)
    sign_pages(wiki, out.with_name("879b341") / "wiki.bundle")
    cite_sources(wiki, scratch)
    amend_and_rename(wiki)
    discuss(wiki)
    sign_evidence(wiki)
    leave_branches_unmerged(wiki)
    release("first")
    keep_private_files(wiki, scratch, out / "private")
    turn_on_signatures(wiki, scratch)
    release("second")
    wiki.git("bundle", "create", str(out / "wiki.bundle"), *BRANCHES, "--tags")
    on(wiki, "2026-09-09")
    clone = wiki.clone(scratch / "tour", "--branch=main")
    commands = re.findall(r"(?m)^## (.+)$", (PROJECT / "docs/reference/commands.md").read_text())
    recorded = {
        "mcp_answers": mcp_answers(clone),
        "answers": take_tour(clone, TOURS[out.name]),
        "flags": {command: flags_of(wiki, command) for command in ("", *commands)},
        "api": api_names(),
        "mcp": mcp_names(wiki),
    }
    for name, content in recorded.items():
        (out / f"{name}.json").write_text(json.dumps(content, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
