"""The team's guide, and the same work at the desk and over MCP."""

import re
import shlex

import pytest

from editor.page.sections import STANDARD_SECTIONS
from tests.mcp.test_server import in_process
from tests.support.desk import serving
from tests.support.team import away, checkout_of, hand_in
from tests.support.wiki import PROJECT, page_text

GUIDE = (PROJECT / "docs/guides/team.md").read_text()


def test_the_guide_publishes_three_pages_with_two_git_commands(team):
    people = {name: team.member(name) for name in ("researcher", "reviewer")}
    people["reviewer"].git("rm", "--quiet", "pages/sums.md", ".approved/sums.jsonl")
    people["reviewer"].commit("Start with no page")
    by_git = []

    for name, block in re.findall(r"(?s)```sh\n# (\w+)\n(.*?)```", GUIDE):
        for line in block.splitlines():
            by_git += [line] * line.startswith("git ")
            _run(people[name], line)

    assert by_git == ["git switch -c three-pages", "git merge three-pages"]
    assert "two Git commands" in GUIDE
    records = team.member("reader").release()
    sizes = {name: record["page"]["dataset"]["size"] for name, record in records.items()}
    assert sizes == {"sums": 1319, "riddles": 1319, "maps": 2400}


def _run(clone, line):
    """Stand in for the shell, so that benchwiki runs in this process and by its clock."""
    match shlex.split(line.replace(";", "")):
        case ["benchwiki", *words]:
            clone.ok(words)
        case ["git", *words]:
            clone.git(*words)
        case ["printf", text, ">", path]:
            clone.write(path, text.replace("\\n", "\n"))
        case ["$EDITOR", *paths]:
            for path in paths:
                clone.write(path, page_text(path.removeprefix("pages/").removesuffix(".md")))
        case ["for", "page", "in", *words, "done"]:
            start = words.index("do")
            for page_id in words[:start]:
                _run(clone, " ".join(words[start + 1 :]).replace("$page", page_id))
        case _:
            raise AssertionError(line)


@pytest.mark.long
def test_the_desk_syncs_and_reviews_a_branch_in_place(team, author, checker):
    hand_in(author, "new/<b>pages", "quiz", "riddles")
    before = checkout_of(checker)

    def decide(desk, screen, verb, **fields):
        digest = re.search(r'id="approve".*?name="digest" value="(.*?)"', screen.text, re.S)[1]
        path = screen.url.raw_path.decode().partition("?")[0]
        return desk.post(f"{path}/{verb}", data={"digest": digest, **fields})

    with serving(checker.root, "checker", has_remote=True) as desk:
        queue = desk.post("/sync").text
        assert "Came from origin\nnew/&lt;b&gt;pages, 1 commit: quiz, riddles" in queue
        assert "<b>pages" not in queue
        first = desk.get(re.search(r'href="(/on/[^"]*/quiz)"', queue)[1])
        assert not re.findall(r'(?:href|action)="/(?:pages|groups/)', first.text)
        second = decide(desk, first, "approve")
        assert second.url.path == "/on/new/<b>pages/~/pages/riddles"
        last = decide(desk, second, "request-changes", note="Recount")
        assert "No other page waits for you" in last.text
        assert "Went to origin" in desk.post("/sync").text

    author.ok("sync")
    assert (author.state("quiz"), author.state("riddles")) == ("approved", "changes-requested")
    assert checkout_of(checker) == before


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_agents_take_write_hand_in_and_review_a_page(team, author, checker, anyio_backend):
    checker.ok("backlog add quiz")
    checker.ok("sync")
    team.remote.hook("pre-receive", "! grep -q refs/heads/main", "hooks")
    url, passage = "https://example.org/quiz", "The quiz has 1,319 problems."

    async with in_process(author, "model-a", "researcher") as agent:
        await agent("sync")
        quiz = {"page": (await agent("take_assignment"))["id"]}
        fields = {"name": "Quiz", "category": "math", "summary": "A quiz.", "measures": "Sums."}
        fields |= {"dataset.size": 1319, "sources": [{"url": url, "accessed": "2026-09-09"}]}
        page = await agent("new_page", **quiz, fields=fields)
        for title in STANDARD_SECTIONS:
            words = {"section": title, "text": f"About {title.lower()}, little is known."}
            page = await agent("write_section", **quiz, **words, expect=page["digest"])
        await agent("add_source", url=url, text=passage)
        quiz["expect"] = page["digest"]
        await agent("cite", **quiz, on="dataset.size", url=url, passage=passage)
        await agent("research", **quiz)
        assert [each["branch"] for each in (await agent("sync"))["problems"]] == ["main"]
        assert (await agent("sync", new_branch="add-quiz"))["went"][0]["pages"] == ["quiz"]

    async with in_process(checker, "model-b", "reviewer") as agent:
        await agent("sync")
        assert (await agent("queue"))["elsewhere"][0]["id"] == "quiz"
        shown, walk = await agent("show", page="quiz"), await agent("walk", page="quiz")
        quoted = [each["version"] for each in walk["items"] if each["backing"] == "quoted"]
        done = await agent("approve", page="quiz", expect=shown["review_digest"], checked=quoted)
        assert (done["branch"], done["checked"]) == ("add-quiz", 1)
        await agent("sync")

    assert author.git("status", "--porcelain") == ""
    assert away(team.member("reader")) == [("quiz", "add-quiz", "approved")]
