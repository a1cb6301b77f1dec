"""The commands, flags, JSON keys, MCP tools and Python API of each release keep working."""

import json
import re
import runpy
from pathlib import Path

import pytest

from tests.compatibility.names import api_names, flags_of, mcp_answers, mcp_names
from tests.compatibility.tour import TOURS, take_tour
from tests.support.older import upgrade

# These keys keep their type, and their values are free.
WORDING = {"message", "fix", "next_step", "effect", "note", "notes", "warnings", "remedies"}
WORDING |= {"caveat", "hints"}
_COMMITTING = ("research", "review", "retract", "amend", "renew", "rename", "cite", "sources")
_NEW_COMMIT = {name: {"commit"} for name in (*_COMMITTING, "comment", "threads")}
FREE_IN = {
    "879b341": _NEW_COMMIT
    | {"status": {"digest"}, "release": {"reason"}, "new-page": {"line", "column"}},
    "5053678": _NEW_COMMIT | {"release": {"commit"}, "site": {"commit", "search"}},
}
GROWING_LISTS = {"findings", "digests", "written"}
TYPED = "the review was typed by hand, and has no digest"
RETRACT = "retract adopted --reason 'The source is gone.'"


def uncounted(page, row):
    """The new values for an active benchmark whose typed review counts no longer."""
    values = {"status": "unverified", "reasons": [TYPED], "verified_results": []}
    values |= {"eligible_until": None, "runs_out_first": None}
    return [
        (("status", "output", "pages", page, "disposition"), "unverified"),
        *((("eligibility", "output", "rows", row, key), new) for key, new in values.items()),
    ]


def underived(claims, at):
    """The new values for a sum with a number that no source states."""
    values = {("counts", "not-found"): 1, ("counts", "derived"): 0}
    values |= {("claims", at, "verdict"): "not-found", ("claims", at, "passages"): []}
    for key in ("source", "passage", "source_value"):
        values |= {("claims", at, key): None, ("claims", at, "derived", "parts", 1, key): None}
    return [((*claims, *path), new) for path, new in values.items()]


def reranked(claim):
    """The new order of the two passages that are closest to one sentence."""
    size, licence = "The sums test has 1,319 problems.", "It is released under the MIT licence."
    order = [((*claim, "passages", at, "passage"), new) for at, new in enumerate([licence, size])]
    return [((*claim, "passage"), licence), *order]


# Each answer that CHANGELOG.md says has changed, with its new value.
CHANGED_SINCE = {
    "879b341": [
        (("status", "output", "pages", 6, "disposition"), "unverified"),
        (("eligibility", "output", "rows", 1, "status"), "unverified"),
        (("eligibility", "output", "rows", 1, "reasons", 0), TYPED),
        *uncounted(page=10, row=2),
        *[((RETRACT, "output", "digests"), ...)] * 2,  # of the two sign-offs
        ((RETRACT, "output", "path"), "retractions/adopted/96e31219f203.json"),
        (("init", "output", "kept"), []),  # the settings are upgraded
    ],
    "5053678": [
        *uncounted(page=8, row=1),
        *underived(("claims sums", "output", "pages", 0), 6),
        *underived(("review --as reviewer", "output", "groups", 3, "pages", 0, "claims"), 2),
        *reranked(("claims sums", "output", "pages", 0, "claims", 4)),
        (("sources record sums", "output", "pages", 0, "path"), "citations/sums"),
    ],
}


def losses(old, new, free, path=()):
    """Yield each place where `new` lacks a key or a value of `old`."""
    key = path[-1] if path else None
    if type(old) is not type(new):
        yield path, old, new
    elif key in free:
        return
    elif isinstance(old, dict):
        for name in old:
            yield from losses(old[name], new.get(name, ...), free, (*path, name))
    elif isinstance(old, list) and key in GROWING_LISTS:
        for item in old:
            if all(any(losses(item, other, free)) for other in new):
                yield path, item, ...
    elif isinstance(old, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, free, (*path, index))
    elif old != new:
        yield path, old, new


def as_reported_now(findings):
    """Drop the finding on the guidance of an empty section, which is now one with the section's."""
    # The template puts its guidance two lines below the heading.
    folded = {(f["path"], f["line"] + 2) for f in findings if f["rule"] == "empty-section"}
    return [
        f
        for f in findings
        if f["rule"] != "template-guidance" or (f["path"], f["line"]) not in folded
    ]


def recorded(stored, name):
    return json.loads((stored / f"{name}.json").read_text())


def broken_calls(old, new):
    """Yield each way in which a call that `old` describes would no longer work."""
    for name, was in old.items():
        if name not in new:
            yield f"{name} is gone"
            continue
        now = new[name]
        yield from (f"{name} has lost {each}" for each in {*was["offers"]} - {*now["offers"]})
        yield from (f"{name} now needs {each}" for each in {*now["requires"]} - {*was["requires"]})


@pytest.mark.parametrize("commit", TOURS)
def test_every_command_still_gives_its_json_keys_and_values(old_wiki, stored, commit):
    answers = take_tour(old_wiki, TOURS[commit])
    lost = []
    for command, old in recorded(stored, "answers").items():
        free = WORDING | FREE_IN[commit].get(command.split()[0], set())
        if command.startswith("new-page"):
            old["output"]["findings"] = as_reported_now(old["output"]["findings"])
        lost += losses(old, answers[command], free, (command,))
    changed = [(path, new) for path, _, new in lost]
    assert sorted(changed, key=str) == sorted(CHANGED_SINCE[commit], key=str)


@pytest.mark.parametrize("commit", TOURS)
def test_every_command_still_has_its_flags_and_their_choices(wiki, stored):
    for command, flags in recorded(stored, "flags").items():
        offered = flags_of(wiki, command)
        for flag, choices in flags.items():
            assert flag in offered, f"{command} has lost {flag}"
            kept = set(re.findall(r"\w+", choices)) <= set(re.findall(r"\w+", offered[flag]))
            assert kept, f"{command} {flag} has lost one of {choices}"


@pytest.mark.parametrize("commit", ["5053678"])
def test_the_api_still_takes_the_same_calls(stored):
    assert list(broken_calls(recorded(stored, "api"), api_names())) == []


@pytest.mark.parametrize("commit", ["5053678"])
def test_the_mcp_tools_still_take_the_same_calls_and_give_the_same_answers(old_wiki, stored):
    assert list(broken_calls(recorded(stored, "mcp"), mcp_names(old_wiki))) == []
    assert list(losses(recorded(stored, "mcp_answers"), mcp_answers(old_wiki), WORDING)) == [
        (("claims", "counts", "unsure"), 1, 0),  # a sum without its quotes changes no verdict
        (("claims", "counts", "no-source"), 2, 3),
        (("claims", "items", 6, "verdict"), "unsure", "no-source"),
    ]


def test_a_lost_name_a_lost_argument_and_a_new_demand_are_all_noticed():
    old = {name: {"offers": ["page", "limit"], "requires": ["page"]} for name in ("show", "log")}
    new = {"show": {"offers": ["page", "name"], "requires": ["page", "name"]}}
    told = ["show has lost limit", "show now needs name", "log is gone"]
    assert list(broken_calls(old, new)) == told


def test_a_batch_job_written_for_the_documented_api_still_runs(old_wiki, monkeypatch, capsys):
    upgrade(old_wiki)  # the job reads evidence whose review was typed
    monkeypatch.chdir(old_wiki.root)
    runpy.run_path(str(Path(__file__).with_name("batch_job.py")), run_name="__main__")
    assert capsys.readouterr() == ("", "")
    assert old_wiki.state("fresh") == "approved"
