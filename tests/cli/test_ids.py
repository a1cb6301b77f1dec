"""`--format ids` lists pages, and `-` reads such a list."""

import io
import re
import shlex

import pytest

from editor.cli.app import every_command
from tests.support.wiki import PROJECT

NEEDS = {"amend": "--reason Why", "edit": "--set tags=a", "check": "--fix", "diff": "HEAD"}


@pytest.fixture
def piped(wiki, monkeypatch):
    def run(text, command):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return wiki.ok(command)

    return run


def test_each_list_gives_its_ids_and_nothing_else(wiki):
    wiki.approved("gone", "sums")
    wiki.researched("quiz", "test")
    wiki.edit("sums", "1319", "1320")
    wiki.git("rm", "pages/gone.md")
    lists = {
        "status": "quiz\nsums\ntest\n",
        "status --limit 1 --offset 1": "sums\n",
        "status --state draft": "",
        "search quiz": "quiz\n",
        "search zebra": "",
        "review --queue": "quiz\ntest\n",
        "review --as researcher": "",
        "review --evidence": "",
        "diff": "sums\n",
    }
    assert {each: wiki.ok(f"{each} --format ids").stdout for each in lists} == lists
    assert wiki.run("review quiz --approve --format ids").exit_code == 2


def test_a_file_name_that_would_act_as_a_flag_or_as_two_pages_is_left_out(wiki):
    for name in ("sums", "--approve", "sums quiz", "*"):
        wiki.draft(name)
    result = wiki.ok("status --format ids")
    assert (result.stdout, result.stderr.count("is left out")) == ("sums\n", 3)


def test_the_pipes_of_the_guide_run(wiki, piped):
    wiki.approved("quiz", "sums")
    guide = (PROJECT / "docs/guides/agents.md").read_text()
    for first, second in re.findall(r"(?m)^benchwiki (.*) \| benchwiki (.*)", guide):
        piped(wiki.ok(first).stdout, second)
    assert wiki.ok("status --state amended --format ids").stdout == "quiz\nsums\n"
    listed = piped("\ufeff sums \r\n\r\n", "status quiz - --format ids")
    assert listed.stdout == "quiz\nsums\n"


def test_an_empty_input_is_no_pages_for_every_command_that_takes_several(wiki, piped):
    wiki.draft(front="tags: [school]\n")
    before = wiki.files()
    names = [
        name
        for name, command in every_command().items()
        if any(re.search(r"PAGE\]?\.\.\.$", each.metavar or "") for each in command.params)
    ]
    assert {"edit", "renew", "review", "sources record", "diff"} < set(names)
    for name in (*names, "eligibility"):
        result = piped("\n", shlex.split(f"{name} {NEEDS.get(name, '')} - --format json"))
        assert (result.json, wiki.files()) == ({"pages": []}, before), name


def test_without_pages_nothing_is_edited_or_signed(wiki):
    wiki.researched("sums")
    for name in ("edit", "research", "amend", "renew", "review --approve"):
        assert wiki.run(f"{name} {NEEDS.get(name, '')}").exit_code == 2
