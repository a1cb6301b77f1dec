"""Nothing is signed, cleared or deleted that its owner was not shown."""

import asyncio
import json

import pytest
from mcp import Client

from editor.mcp.server import Server
from editor.ui.tools import Session
from tests.support.terminal import Terminal


@pytest.mark.parametrize("flags", ["", "--no-commit"])
@pytest.mark.parametrize("standing", ["untracked", "staged", "edited"])
def test_a_duplicate_whose_words_no_commit_holds_is_not_deleted(wiki, standing, flags):
    wiki.approved("sums")
    wiki.draft("twin")
    if standing == "staged":
        wiki.git("add", "pages")
    elif standing == "edited":
        wiki.commit()
        wiki.edit("twin", "say little", "say a great deal")
    before = wiki.head, wiki.files()
    result = wiki.run(f"rename twin --into sums {flags}")
    assert (result.exit_code, (wiki.head, wiki.files())) == (1, before)
    assert "no commit holds" in result.stderr


@pytest.mark.long
def test_research_does_not_sign_an_edit_made_during_its_question(wiki):
    wiki.approved("sums")
    wiki.write("home.md", "The dataset has 1,319 problems.\n")
    wiki.ok("sources add https://example.org/sums home.md")  # so that nothing is fetched
    screen = Terminal(wiki, "research sums --as researcher")
    screen.sees("Go on?")
    wiki.edit("sums", "say little", "say a great deal")
    before = wiki.head, wiki.files()
    screen.types("y\r")
    assert (screen.exit_code(), (wiki.head, wiki.files())) == (1, before)
    assert "has changed since you read it" in screen.screen


@pytest.mark.parametrize("tool", ["research", "amend"])
def test_an_agent_clears_only_a_request_for_changes_that_it_was_shown(wiki, tool):
    arguments = {"page": "sums"} | ({"reason": "Licence"} if tool == "amend" else {})
    if tool == "amend":
        wiki.approved("sums")
        wiki.edit("sums", "MIT", "CC0")
        wiki.ok("amend sums --reason Licence --as agent")
    else:
        wiki.researched("sums")

    async def work():
        async with Client(Server(Session(wiki.root, "agent"), "researcher")) as client:

            async def call(name, **given):
                return json.loads((await client.call_tool(name, given)).content[0].text)

            digest = (await call("show", page="sums"))["digest"]
            wiki.ok("review sums --request-changes Why? --as reviewer")
            before = wiki.head, wiki.files()
            answer = await call(tool, **arguments, expect=digest)
            assert (wiki.head, wiki.files()) == before
            assert answer["error"]["code"] == "changed-meanwhile"
            await call("show", page="sums")
            assert (await call(tool, **arguments, expect=digest))["signed"] == ["sums"]

    asyncio.run(work())


def test_citations_that_would_pass_the_size_limit_are_not_blamed_on_a_hook(wiki):
    wiki.approved("sums")
    wiki.write("home.md", "The dataset has 1,319 problems.\n")
    wiki.ok("sources add https://example.org/sums home.md")
    wiki.ok("sources record")
    wiki.write(
        "citations/sums.yaml", f"sources: [{{url: u, date: 2026-09-01, hash: {'é' * 524_260}}}]"
    )
    wiki.commit()
    before = wiki.head, wiki.files()
    result = wiki.run(
        "cite sums --on dataset.size --url https://example.org/sums --passage '1,319 problems'"
    )
    assert (result.exit_code, (wiki.head, wiki.files())) == (1, before)
    assert "hook" not in result.stderr
    assert "would be over the size limit" in result.stderr
