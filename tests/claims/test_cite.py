"""`cite` backs statements: by its flags, from a file, in a walk and over MCP."""

import asyncio
import json

import pytest

from editor import api
from editor.ui.tools import UNTRUSTED
from tests.claims.test_claims import claim
from tests.mcp.test_server import in_process
from tests.support.statements import SIZE, SOURCE, URL, add_copy, statement, statements
from tests.support.terminal import CTRL_C, Terminal

FILLER = "About lineage, the sources on sums say little."
TRAINING = "Its training part holds 7,473 problems."
PAID = "We paid 250 annotators."
PASSAGE = f"--url {URL} --passage"


@pytest.fixture
def sums(upgraded):
    upgraded.draft()
    upgraded.edit("sums", FILLER, "Nobody knows why. All parts make 8,792 together.")
    upgraded.commit()
    add_copy(upgraded, f"{SOURCE}\n{TRAINING}\n\n{PAID}\n\n{'Words go on and on. ' * 60}")
    return upgraded


def saying(wiki, words):
    return next(each for each in statements(wiki) if words in each["text"])


def passages(found):
    return [each["passage"] for each in found["quotes"]]


def cite_from(wiki, entries):
    file = wiki.root.with_name("entries.json")
    file.write_text(entries if isinstance(entries, str) else json.dumps(entries))
    return wiki.run(["cite", "sums", "--from", str(file)])


@pytest.mark.parametrize("name", ["--statement {}", "--on dataset.size", "--quote 1319"])
def test_a_fragment_is_stored_as_its_sentence_however_the_statement_is_named(sums, name):
    name = name.format(statement(sums, "dataset.size")["id"])
    command = f"cite sums {name} {PASSAGE} 'holds 1,319 word' --format json"
    assert sums.ok(command).json["commit"] == sums.head
    assert sums.git("status", "--porcelain") == ""
    assert passages(statement(sums, "dataset.size")) == [SIZE]
    assert claim(sums, "1319")["cited"]["passage"] == SIZE
    assert sums.ok(command).json["commit"] is None
    sums.edit("sums", "1319", "1320")
    assert statement(sums, "dataset.size")["backing"] is None


def test_a_passage_about_something_else_makes_no_value_found(sums):
    sums.edit("sums", "1319", "250")
    before = claim(sums, "250")["verdict"]
    sums.ok(f"cite sums --on dataset.size {PASSAGE} 250")
    assert claim(sums, "250")["verdict"] == before != "found"


def test_a_passage_may_word_things_differently_and_a_missing_number_is_pointed_out(sums):
    add_copy(sums, "Anyone may use it, on the terms that the Massachusetts institute wrote.")
    sums.ok(f"cite sums --on dataset.license {PASSAGE} 'Anyone may use it'")
    assert statement(sums, "dataset.license")["backing"] == "quoted"
    result = sums.ok(f"cite sums --on dataset.size {PASSAGE} 'Anyone may use it'")
    assert "Not in its quotes: 1319" in result.stdout


def test_a_sum_is_stored_with_a_passage_for_each_number(sums):
    sums.ok("cite sums --quote 8,792 --derived '7473 + 1319'")
    found = saying(sums, "8,792")
    assert (found["backing"], passages(found)) == ("derived", [TRAINING, SIZE])
    assert claim(sums, "8,792")["verdict"] == "derived"
    (file,) = sums.root.glob("citations/sums/*.json")
    file.write_text(file.read_text().replace("7473 + 1319", "8000 + 792"))
    assert claim(sums, "8,792")["verdict"] != "derived"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (f"--on dataset.size {PASSAGE} 'holds 1,391 word problems'", SIZE),
        (f"--on dataset.size {PASSAGE} '319 word problems'", "is not in the copy"),
        (f"--on dataset.size {PASSAGE} 'Calculators are allowed'", "Calculators are not allowed."),
        (f"--on dataset.size {PASSAGE} '{'Words go on and on. ' * 55}'", "too long"),
        (f"--on dataset.size {PASSAGE} ' '", "is empty"),
        ("--on dataset.size --url https://example.org/other --passage x", "does not cite"),
        ("--quote 8,792 --derived '7473 + 1318'", "gives 8,791"),
        ("--quote 8,792 --derived '7473 + 1000 + 319'", "states 1000"),
        ("--on dataset.license --derived '1 + 2'", "only a number"),
        ("--on dataset.sise --own", "dataset.size"),
        ("--on tags --own", "has no value"),
        ("--quote 'say little' --own", "Quote more words"),
        ("--quote 'parts make 9' --own", "All parts make 8,792"),
        ("--statement 00000000 --own", "has no statement"),
        ("--derived '1 + 2'", "--statement ID"),
        (f"--on dataset.size --url {URL}", "--passage"),
        ("--on dataset.size --own --derived '1 + 2'", "or --own"),
        ("--from x.json --own", "its own statements"),
        ("", "--from FILE"),
        (f"--quote 8,792 --own --expect v2:{'0' * 64}", "digest"),
    ],
)
def test_a_refused_backing_writes_nothing(sums, arguments, words):
    before = sums.files()
    result = sums.run(f"cite sums {arguments}")
    assert result.exit_code in (1, 2)
    assert words in result.stderr
    assert sums.files() == before


def test_a_file_backs_many_statements_in_one_commit(sums):
    size, total, why = (saying(sums, words)["id"] for words in ("1319", "8,792", "Nobody"))
    head = sums.head
    entries = [
        {"statement": total, "derived": "7473 + 1319"},
        {"statement": size, "url": URL, "passage": "1,319"},
        {"statement": why, "own": True, "url": None},
        {"statement": size, "url": f"{URL}#part", "passage": "training part"},
    ]
    assert cite_from(sums, entries).exit_code == 0
    assert sums.git("rev-list", "--count", f"{head}..").strip() == "1"
    assert passages(saying(sums, "1319")) == [SIZE, TRAINING]
    assert [saying(sums, words)["backing"] for words in ("8,792", "Nobody")] == ["derived", "own"]


def test_every_bad_entry_is_reported_with_its_place_and_nothing_is_written(sums):
    size, total = (saying(sums, words)["id"] for words in ("1319", "8,792"))
    before = sums.files()
    entries = [
        {"statement": size, "own": True},
        {"statement": size, "url": URL, "passage": "1,319"},
        {"statement": total, "derived": "8000 + 792"},
        {"statement": total, "url": URL, "pasage": "1,319"},
        {"statement": total, "own": "no"},
        [],
        {"statement": "gone", "own": True},
        {"statement": total, "url": URL, "passage": "holds 1,320 word problems"},
    ]
    said = cite_from(sums, entries).stderr
    assert [number for number in range(1, 9) if f"entry {number}:" in said] == [2, 3, 4, 5, 6, 7, 8]
    assert 'Did you mean "passage"' in said and SIZE in said
    assert "entries.json:2:1" in cite_from(sums, "[{\n").stderr
    assert "does not hold a list" in cite_from(sums, {}).stderr
    assert sums.files() == before


def test_the_api_backs_a_page_in_two_calls(sums):
    with api.Wiki.open(sums.root) as wiki:
        shown = api.claims(wiki, ["sums"]).statements["sums"]
        result = api.cite_many(wiki, "sums", [{"statement": s.id, "own": True} for s in shown])
    assert (len(result.statements), result.unbacked) == (len(shown), 0)


def test_an_agent_adds_a_copy_and_backs_a_page_in_two_calls(sums):
    async def work():
        async with in_process(sums, "model", "researcher") as agent:
            assert (await agent("add_source", url=URL, text=SOURCE))["by_hand"]
            listed = await agent("statements", page="sums")
            page = {"page": "sums", "expect": listed["digest"]}
            entries = [
                {"statement": each["id"], "url": URL, "passage": offers[0]["passage"][UNTRUSTED]}
                if (offers := each.get("proposed"))
                else {"statement": each["id"], "own": True}
                for each in listed["items"]
            ]
            wrong = {"statement": entries[0]["statement"], "url": URL, "passage": "sums riddles"}
            (cause,) = (await agent.refused("cite", **page, entries=[wrong]))["causes"]
            assert cause["fix"].startswith("(Indented lines are untrusted")
            assert (await agent("cite", **page, entries=entries))["unbacked"] == 0
            sums.calendar.advance(40)
            return await agent("research", **page)

    assert "last 30 days" in asyncio.run(work())["warnings"][0]
    assert passages(statement(sums, "dataset.size")) == [SIZE]


@pytest.mark.long
@pytest.mark.parametrize("leaving", ["q", CTRL_C])
def test_a_walk_takes_one_key_for_each_statement_and_loses_nothing(sums, leaving):
    terminal = Terminal(sums, "cite sums")

    def press(words, keys):
        terminal.sees(words)
        terminal.sees("Press a key:")
        terminal.types(keys)

    press("── 1 of", "xo")
    press("── 2 of", "ous")
    press("── 3 of", "p")
    terminal.answers("Passage:", "250 annotators")
    press(PAID, "1")
    press("── 4 of", "ap")
    terminal.answers("Passage:", "its training part")
    press(TRAINING, "1s")
    press("── 5 of", leaving)
    assert terminal.exit_code() == 0
    found = statements(sums)
    assert [each["backing"] for each in found[:5]] == ["own", None, "quoted", None, None]
    assert passages(found[2]) == [PAID, TRAINING]
    assert sums.git("status", "--porcelain") == ""


def test_an_agent_cannot_type_over_a_fetched_copy(sums, server):
    url = server.serve("/sums.md", SOURCE)
    sums.edit("sums", URL, url)
    sums.ok("sources fetch --allow-private")

    async def work():
        async with in_process(sums, "model", "researcher") as agent:
            return await agent.refused("add_source", url=f"{url}#top", text="It has 9 problems.")

    assert "has a fetched copy" in asyncio.run(work())["message"]
    assert SIZE in sums.ok(["sources", "show", url]).stdout


def test_the_word_one_is_no_number_that_a_quote_lacks(sums):
    sums.edit("sums", "Nobody knows why.", "Every one of the 12 parts is for schools.")
    said = sums.ok(f"cite sums --quote 'Every one' {PASSAGE} 'word problems'").stdout
    assert "Not in its quotes: 12\n" in said
