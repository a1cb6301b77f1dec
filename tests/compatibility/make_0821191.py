"""The script that made the folder 0821191. It runs only on that commit's code: see README.md."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from make_879b341 import GITHUB_MARKDOWN, on
from names import api_names, flags_of, mcp_answers, mcp_names
from tour import SOURCE, TOURS, take_tour

from editor.store import clock
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
from tests.support.wiki import PROJECT, Calendar, Wiki

SETTINGS = 'evidence_signoff = "bound"\ncategories = ["puzzles"]\n'
OWN_FIELDS = """
[fields.mirrors]
type = "list of url"

[fields.dataset.format]
choices = ["jsonl", "csv"]
"""
CARD = "---\nmodel_id: lab-a/large-1\nbenchmarks:\n  scores: {sums: 71.5, adding: 60}\n---\n"
URL = "https://example.org/sums"


def amend(wiki, page_id, old, new):
    wiki.edit(page_id, old, new)
    wiki.ok(["amend", page_id, "--reason", f"Write {new}", "--as", "amender"])


def approve(wiki, page_id):
    wiki.ok(f"review {page_id} --approve --as reviewer")


def sign_pages(wiki, earlier_bundle):
    on(wiki, "2026-09-03")
    wiki.write("benchwiki.toml", SETTINGS + OWN_FIELDS)
    wiki.git("fetch", "--no-tags", str(earlier_bundle), "main")
    wiki.write("pages/merged.md", wiki.git("show", "FETCH_HEAD:pages/merged.md") + "\n")
    wiki.write("models/lab-a/large-1.md", CARD)
    wiki.commit("Start the wiki, with a page that has v1 sign-offs")
    on(wiki, "2026-09-05")
    wiki.draft("github", front="mirrors: [https://example.org/b, https://example.org/a]\n")
    wiki.edit("github", "category: math\n", "category: puzzles\n")
    wiki.edit("github", "  license: MIT\n", "  license: MIT\n  format: JSONL\n")
    wiki.write("pages/github.md", wiki.text("github") + GITHUB_MARKDOWN)
    wiki.sign("github")
    wiki.approved("pending", "edited", "adding", "copy", "twin", "old_name", "retracted")


def cite_sources(wiki, scratch):
    (scratch / "source.txt").write_text(SOURCE)
    wiki.draft("sums")
    wiki.edit("sums", "About lineage,", "All parts make 8,792 together. About lineage,")
    wiki.commit("Draft a page")
    wiki.ok(["sources", "add", URL, scratch / "source.txt"])
    wiki.ok(f"cite sums --on dataset.size --url {URL} --passage 'has 1,319 problems'")
    wiki.ok("cite sums --quote 8,792 --derived '7473 + 1319'")
    wiki.sign("sums")


def amend_and_rename(wiki):
    on(wiki, "2026-09-06")
    amend(wiki, "merged", "MIT", "CC0-1.0")
    amend(wiki, "merged", "1319", "1320")
    approve(wiki, "merged")
    amend(wiki, "pending", "1319", "1320")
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


def sign_evidence(wiki):
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, EXAMPLE)
    for name in ("adding", "candidate"):
        wiki.write(EVIDENCE.replace("sums", name), EXAMPLE.replace('"sums"', f'"{name}"'))
    wiki.commit("Add evidence, for a page, an earlier id and no page")
    wiki.ok("review --evidence sums adding --approve --as reviewer")


def turn_on_signatures(wiki, keys):
    on(wiki, "2026-09-08")
    wiki.git("switch", "--create", "signed")
    signers = ""
    for name in ("amender", "reviewer"):
        command = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "key", "-f", keys / name]
        subprocess.run(command, check=True)
        signers += f'"{name}" {(keys / f"{name}.pub").read_text()}'
    wiki.write("allowed_signers", signers)
    wiki.write("benchwiki.toml", f'{SETTINGS}signers = "allowed_signers"\n{OWN_FIELDS}')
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

    def release(tag):
        wiki.ok(["release", "--tag", tag, "--out", out / tag, "--notes", scratch / "notes.md"])

    sign_pages(wiki, out.with_name("879b341") / "wiki.bundle")
    cite_sources(wiki, scratch)
    amend_and_rename(wiki)
    discuss(wiki)
    sign_evidence(wiki)
    release("first")
    turn_on_signatures(wiki, scratch)
    release("second")
    wiki.git("bundle", "create", str(out / "wiki.bundle"), "main", "signed", "--tags")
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
