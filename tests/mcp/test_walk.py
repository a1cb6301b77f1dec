"""A reviewing agent reads each statement beside its passage, and answers in one call."""

import pytest

from editor.ui.tools import MOST_CHARACTERS, UNTRUSTED, as_text
from tests.mcp.test_server import anyio_backend, in_process  # noqa: F401
from tests.support.statements import SIZE, URL, add_copy, back, statement, statements

pytestmark = pytest.mark.anyio


def checkers(wiki):
    return {each["path"]: each["checked_by"] for each in statements(wiki) if each["checked_by"]}


@pytest.fixture
def sums(upgraded):
    upgraded.researched("sums")
    add_copy(upgraded)
    ids = (statement(upgraded, path)["id"] for path in ("summary", "dataset.size"))
    back(upgraded, *ids, passage=SIZE)
    return upgraded


async def test_checks_and_objections_go_with_the_decision_and_name_an_agent(sums):
    async with in_process(sums, "model", "reviewer") as agent:
        shown, walk = await agent("show", page="sums"), await agent("walk", page="sums")
        steps = {each["path"]: each for each in walk["items"]}
        (name,) = steps["summary"]["quotes"]
        assert steps["dataset.size"]["quotes"] == [name]
        assert walk["passages"][name]["passage"] == {UNTRUSTED: SIZE}
        assert "MIT" in walk["passages"][name]["after"][UNTRUSTED]
        licence = next(iter(steps["dataset.license"]["take"].values()))
        await agent(
            "request_changes",
            page="sums",
            note="See the thread.",
            expect=shown["review_digest"],
            checked=[steps["dataset.size"]["version"], licence, steps["measures"]["take"]["own"]],
            objections=[{"statement": steps["summary"]["id"], "text": "Which schools?"}],
        )
        again = await agent("walk", page="sums")
    paths = ("measures", "dataset.size", "dataset.license")
    assert checkers(sums) == {path: ["model (agent)"] for path in paths}
    assert "MIT" in statement(sums, "dataset.license")["quotes"][0]["passage"]
    assert (again["total"], again["statements"]["checked"]) == (walk["total"] - 3, 3)
    assert [each["path"] for each in again["items"] if "threads" in each] == ["summary"]


async def test_several_proposals_add_up_to_one_backing(sums):
    async with in_process(sums, "model", "reviewer") as agent:
        walk = await agent("walk", page="sums")
        step = next(each for each in walk["items"] if len(each.get("take", ())) > 2)
        names = list(step["take"])[:2]
        taken = [step["take"][name] for name in names]
        await agent("check_statements", page="sums", expect=walk["digest"], checked=taken)
    (now,) = (each for each in statements(sums) if each["id"] == step["id"])
    passages = [walk["passages"][name]["passage"][UNTRUSTED] for name in names]
    assert ([each["passage"] for each in now["quotes"]], now["checked_by"]) == (
        passages,
        ["model (agent)"],
    )


async def test_the_walk_names_the_sources_that_cannot_be_read(upgraded):
    upgraded.researched("sums")
    async with in_process(upgraded, "model", "reviewer") as agent:
        assert (await agent("walk", page="sums"))["without_copy"] == [URL]
        add_copy(upgraded)
        assert (await agent("walk", page="sums"))["without_copy"] == []


@pytest.mark.parametrize("tool", ["approve", "check_statements"])
async def test_a_check_is_an_agents_alone_or_with_an_approval(sums, tool):
    async with in_process(sums, "model", "reviewer") as agent:
        shown = await agent("show", page="sums")
        expect = shown["review_digest" if tool == "approve" else "digest"]
        checked = [statement(sums, "summary")["version"]]
        assert (await agent(tool, page="sums", expect=expect, checked=checked))["checked"] == 1
    assert checkers(sums) == {"summary": ["model (agent)"]}


async def test_an_objection_to_no_statement_writes_none_of_them(sums):
    before, ids = sums.head, (statement(sums, "summary")["id"], "00000000")
    async with in_process(sums, "model", "reviewer") as agent:
        objections = [{"statement": each, "text": "Why?"} for each in ids]
        expect = await agent.digest()
        await agent.refused("check_statements", page="sums", expect=expect, objections=objections)
    assert sums.head == before


async def test_a_long_walk_comes_in_parts_that_each_hold_their_passages(upgraded):
    upgraded.draft()
    more = " ".join(f"Part {n} of the sums test holds word problems." for n in range(150))
    upgraded.write("pages/sums.md", f"{upgraded.text('sums')}\n{more}\n")
    upgraded.sign("sums", reviewer=None)
    add_copy(upgraded)
    seen, offset = [], 0
    async with in_process(upgraded, "model", "reviewer") as agent:
        while offset is not None:
            part = await agent("walk", page="sums", offset=offset)
            named = {name for each in part["items"] for name in each["take"]}
            assert named == {*part["passages"], "own"}
            assert len(as_text(part)) < MOST_CHARACTERS + 400
            seen, offset = seen + [each["id"] for each in part["items"]], part["next_offset"]
    assert sorted(seen) == sorted(each["id"] for each in statements(upgraded))
