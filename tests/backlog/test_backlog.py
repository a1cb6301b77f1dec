from itertools import permutations

import pytest

from editor import api
from editor.backlog.records import Entry, folded
from tests.mcp.test_server import in_process


def wanted(wiki, flags=""):
    return {e["id"]: e for e in wiki.ok(f"backlog --format json {flags}").json["wanted"]}


@pytest.fixture
def names(wiki, upgraded):
    rows = "Sums-X,https://example.org/sums,1\nquiz,,3\ntides,,\n"
    wiki.write("../names.csv", f"name,urls,priority\n{rows}")
    assert "Sums-X as sums_x" in wiki.ok("backlog add --from ../names.csv").stdout
    return wiki


def test_names_are_handed_out_best_first_and_committed(names):
    assert list(wanted(names)) == ["quiz", "sums_x", "tides"]
    assert "quiz to researcher" in names.ok("backlog assign --next 1 --to researcher").stdout
    names.ok("backlog assign --next 7 --to maintainer")
    assert list(wanted(names, "--person Maintainer")) == ["sums_x", "tides"]
    assert "benchwiki new-page sums_x" in names.ok("").stdout
    assert "no name left" in names.run("backlog assign --next 1 --to other").stderr
    assert "was assigned to researcher" in names.ok("backlog assign QUIZ --to other").stdout
    assert wanted(names)["quiz"]["assignee"] == "other"
    assert names.git("status", "--porcelain") == ""


def test_a_name_that_a_branch_has_started_is_not_handed_out(names):
    names.git("switch", "-qc", "work")
    names.researched("quiz")
    names.git("switch", "-q", "main")
    assert "sums_x to other" in names.ok("backlog assign --next 1 --to other").stdout


def test_adding_again_changes_only_what_is_new(names):
    head = names.head
    again = names.ok("backlog add --from ../names.csv --format json").json
    assert (again["added"], len(again["unchanged"]), names.head) == ([], 3, head)
    names.ok("backlog add SumsX --url https://example.org/more --priority 0.5")
    entry = wanted(names)["sums_x"]
    assert (entry["name"], entry["priority"], len(entry["urls"])) == ("Sums-X", 0.5, 2)


def test_a_name_with_a_page_is_not_wanted(names):
    names.ok("backlog add Ebb+")
    names.draft("other", front="aliases: [SUMS x, Ebb+]\nformer_ids: [ti_des]\n")
    assert list(wanted(names)) == ["quiz"]
    assert "it has the page other" in names.run("backlog assign tides --to me").stderr
    assert names.ok("backlog add Other --format json").json["have_pages"] == {"other": "other"}


def test_a_drop_is_for_good(names):
    names.draft("sums")
    names.ok("backlog drop Sums-X --reason Twin --same-as sums")
    assert "sums_x: Twin (the same as sums)" in names.ok("backlog add sumsx").stdout
    assert "was dropped" in names.run("backlog assign sums_x --to me").stderr
    assert list(wanted(names)) == ["quiz", "tides"]


def test_score_keys_without_a_page_join_by_themselves(wiki):
    wiki.draft("sums")
    for model, more in (("a", ", Ebb-2: 3"), ("b", "")):
        scores = f"benchmarks:\n  scores: {{sums: 1, tides: 2{more}}}\n"
        wiki.write(f"models/{model}.md", f"---\nmodel_id: {model}\n{scores}---\n")
    wiki.write("models/broken.md", "---\nmodel_id: [\n---\n")
    assert [(k, e["models"]) for k, e in wanted(wiki).items()] == [("tides", 2), ("ebb_2", 1)]
    wiki.ok("backlog drop tides --reason Unknown")
    wiki.ok("backlog assign Ebb-2 --to maintainer")
    assert [each["name"] for each in wanted(wiki).values()] == ["Ebb-2"]
    assert "benchwiki new-page ebb_2" in wiki.ok("").stdout


def test_branches_merge_without_a_driver_and_in_any_order(names):
    work = {
        "one": ["add ebb", "add flow", "assign quiz tides --to zed", "drop sums_x --reason No"],
        "two": ["add ebb", "assign quiz sums_x --to abe", "add sums_x --priority 9"],
    }
    for branch, commands in work.items():
        names.git("switch", "-qc", branch, "main")
        for command in commands:
            names.ok(f"backlog {command}")
    outcomes = []
    for first, second in permutations(work):
        names.git("switch", "-q", "--detach", first)
        names.git("merge", "-q", second)
        outcomes.append(wanted(names))
    assert outcomes[0] == outcomes[1] and list(outcomes[0]) == ["quiz", "ebb", "flow", "tides"]
    assert "abe (also given to zed)" in names.ok("backlog --person zed").stdout
    names.ok("backlog assign quiz --to abe")
    assert list(wanted(names, "--person zed")) == ["tides"]


def test_a_later_turn_wins_whatever_the_order_of_the_lines():
    lines = [
        Entry("sums", priority=5, assignee="abe"),
        Entry("sums", priority=0, turn=1),
        Entry("sums", assignee="zed", turn=2),
    ]
    for order in permutations(lines):
        assert folded(order) == Entry("sums", priority=0, assignee="zed", turn=2)


@pytest.mark.parametrize("line", ["<<<<<<< HEAD", '{"id": "../x"}', '{"id": "ab", "urls": 1}'])
def test_a_damaged_line_is_reported_and_stops_only_changes_to_the_backlog(names, line):
    names.write("backlog/by_hand.jsonl", f'{{"id": "ebb", "later_key": 1}}\r\n{line}\n')
    assert "backlog/by_hand.jsonl:2:1: error[backlog]" in names.run("check").stdout
    listing = names.run("backlog")
    assert listing.exit_code == 1 and "ebb" in listing.stdout and ":2:1" in listing.stderr
    assert ":2:1" in names.run("backlog assign quiz --to me").stderr
    for command in ("", "status", "new-page quiz --set name=Quiz --set category=math"):
        names.ok(command)


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("add", "--from FILE"),
        ("add x", "makes no id"),
        ("assign --to me", "--next"),
        ("assign quiz --next 1 --to me", "--next"),
        ("assign qiuz --to me", 'Did you mean "quiz"?'),
        ("assign quiz --to me@example.org", "Give a name"),
        ("drop quiz --reason ' '", "Say why"),
        ("drop quiz --reason Twin --same-as nothing", "there is no page"),
        ("drop quiz --reason Twin --same-as quiz", "itself"),
        ("--person me add ebb", "Put it after add"),
    ],
)
def test_a_wrong_call_is_explained(names, command, advice):
    before, result = names.files(), names.run(f"backlog {command}")
    assert (result.exit_code, names.files()) == (2, before) and advice in result.stderr


def test_a_bad_entry_stops_the_list_unless_told_to_keep_going(wiki):
    wiki.write("../names.csv", "name\nsums\n?\n")
    assert "names.csv:3:1" in wiki.run("backlog add --from ../names.csv").stderr
    assert wiki.files() == {}
    assert wiki.run("backlog add --from ../names.csv --keep-going").exit_code == 1
    assert list(wanted(wiki)) == ["sums"]


@pytest.mark.long
def test_ten_thousand_names_load_into_a_few_files(wiki):
    with api.Wiki.open(wiki.root) as opened:
        assert len(api.backlog_add(opened, [f"Name {n}" for n in range(10_000)]).added) == 10_000
        assert len(api.to_json(api.backlog(opened))["wanted"]) == 10_000
    assert len(wiki.files()) == 5
    assert "1 to 50 of 10,000" in wiki.ok("backlog").stderr


def test_the_real_list_loads(wiki, shared_data):
    for page in (shared_data / "pages").iterdir():
        wiki.write(f"pages/{page.name}", page.read_bytes())
    result = wiki.ok(
        ["backlog", "add", "--from", shared_data / "backlog.csv", "--format=json"]
    ).json
    assert len(result["respelled"]) == 7 and {"gsm8k", "mmlu"} <= result["have_pages"].keys()
    assert len(wanted(wiki)) + len(result["have_pages"]) + len(result["repeated"]) == 315


def test_the_desk_lists_adds_assigns_and_drops(names, desk):
    assert "Added b_ebb" in desk.post("/backlog/add", data={"name": "<b>Ebb"}).text
    screen = desk.get("/backlog").text
    assert "&lt;b&gt;Ebb" in screen and 'href="https://example.org/sums"' in screen
    mine = desk.post("/backlog/assign?show=mine", data={"id": ["quiz"], "to": "reviewer"}).text
    assert 'value="quiz"' in mine and 'value="tides"' not in mine
    assert "No name fits" in desk.get("/backlog?q=nothing&part=9").text
    assert desk.post("/backlog/drop", data={"id": ["tides"]}).status_code == 400
    desk.post("/backlog/drop", data={"id": ["tides"], "reason": "No benchmark"})
    assert list(wanted(names)) == ["quiz", "sums_x", "b_ebb"]


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_an_agent_takes_a_name_that_nobody_else_has(names, anyio_backend):
    names.ok("backlog assign quiz --to other")
    async with in_process(names, "model", "researcher") as agent:
        assert (await agent("backlog"))["total"] == 3
        first, again = await agent("take_assignment"), await agent("take_assignment")
        assert (first["id"], first["urls"]) == ("sums_x", ["https://example.org/sums"])
        assert (first["commit"], again["id"], again["commit"]) == (names.head, "sums_x", None)
        await agent.refused("take_assignment", page="quiz")
        await agent.refused("drop_assignment", page="quiz", reason="No benchmark")
        await agent("drop_assignment", page="sums_x", reason="No benchmark")
        assert (await agent("take_assignment"))["id"] == "tides"
