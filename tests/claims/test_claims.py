"""`claims`, and what `research`, `amend` and `review` show of claims."""

import re
import shutil

import pytest

from editor.review.jobs.groups import review_groups
from editor.review.views.text import Detail, group_text
from editor.sources.jobs.library import Library
from editor.ui.lines import render
from editor.wiki.wiki import Wiki
from tests.support.statements import statement
from tests.support.terminal import Terminal
from tests.support.wiki import page_text

URL = "https://example.org/sums"
CARD = "---\ndataset_info:\n  splits:\n  - name: test\n    num_examples: {}\n---\n"
SOURCE = CARD.format(1319) + (
    "The sums test has 1,319 problems. It is released under the MIT licence.\n\n"
    "Its training part holds 7,473 problems.\n\nWe paid for 412 hours of work.\n"
)
FILLER = "About lineage, the sources on sums say little."
PASSAGE = f"--url {URL} --passage"


def add_copy(wiki, text=SOURCE, url=URL):
    with Wiki.open(wiki.root) as opened:
        Library(opened).add(url, text.encode(), "README.md")


def claim(wiki, value):
    (page,) = wiki.ok("claims sums --format json").json["pages"]
    (found,) = (each for each in page["claims"] if each["value"] == value)
    return found


def reviewed(wiki):
    return wiki.ok("review --as reviewer --format json").json["groups"]


def text_of_review(wiki):
    with Wiki.open(wiki.root) as opened:
        (group,) = review_groups(opened, name="reviewer").groups
        return render(group_text(group, "reviewer", 80, Detail.LATEST), colour=False)


@pytest.fixture
def sums(wiki):
    wiki.draft()
    wiki.edit("sums", FILLER, "Nobody knows why 412 was chosen.\nAll parts make 8,792 together.")
    wiki.commit()
    add_copy(wiki)
    return wiki


def test_a_wrong_number_is_shown_first_beside_its_passage(sums):
    sums.edit("sums", "1319", "1391")
    found = claim(sums, "1391")
    assert found["verdict"] == "differs"
    assert (found["path"], found["source"], found["source_value"]) == ("dataset.size", URL, "1319")
    assert "1391" in sums.text("sums").splitlines()[found["line"] - 1]
    assert "8,792" in sums.text("sums").splitlines()[claim(sums, "8,792")["line"] - 1]
    shown = sums.ok("claims").stdout
    assert shown.index("num_examples: 1319") < shown.index("No backing yet") < shown.index("8,792")
    assert shown.count("the source ") == 1
    assert "MIT licence" not in shown
    assert "MIT licence" in sums.ok("claims --all").stdout


def test_a_sources_text_cannot_control_the_terminal(sums):
    add_copy(sums, "The sums test has 1,391 problems \u202e[red].\n")
    shown = sums.ok("claims --all").stdout
    assert "[red]" in shown
    assert "\u202e" not in shown


def test_without_copies_it_says_how_to_get_them(wiki):
    wiki.draft()
    assert claim(wiki, "1319")["verdict"] == "no-source"
    for command in ("claims", "research sums"):
        assert "benchwiki sources fetch sums" in wiki.ok(command).stdout
    assert not (wiki.root / "citations").exists()


def test_an_unreadable_page_or_note_stops_nothing_else(sums):
    sums.write("pages/broken.md", "No front matter.")
    sums.write("citations/sums/broken.json", '{"backings": 3}')
    result = sums.run("claims --format json")
    assert (result.exit_code, result.json["refused"][0]["id"]) == (1, "broken")
    assert "citations/sums/broken.json" in result.json["pages"][0]["caveat"]
    assert "citations/sums/broken.json" in sums.ok("research sums").stdout


def test_statements_are_listed_by_standing_and_only_a_check_earns_a_tick(sums):
    size = statement(sums, "dataset.size")["id"]
    shown = sums.ok("claims sums").stdout
    assert f"{size}  dataset.size: 1319" in shown
    assert "0 backed, 0 checked" in shown and "Next: benchwiki cite sums" in shown
    sums.ok(f"cite sums --statement {size} {PASSAGE} '1,319 problems'")
    shown = sums.ok("claims sums").stdout
    assert "1 backed, 0 checked" in shown and "✓" not in shown
    assert "Quoted; confirmed by your copy; the copy was added by hand" in shown
    sums.sign("sums", reviewer=None)
    sums.ok(f"review sums --as reviewer --checked {size}")
    assert sums.ok("claims sums").stdout.count("✓ checked by reviewer") == 1


def test_only_the_readers_own_copy_vouches_for_a_passage(sums):
    add_copy(sums, SOURCE + "\nThe grand sum is 8,792.\n")
    sums.ok(f"cite sums --quote 8,792 {PASSAGE} 'sum is 8,792'")
    add_copy(sums)
    found = claim(sums, "8,792")
    assert (found["verdict"], found["cited"]["standing"]) == ("not-found", "not-in-copy")
    shown = sums.ok("claims").stdout
    assert shown.index("Doubtful") < shown.index("NOT in your copy") < shown.index("No backing")
    shutil.rmtree(next(sums.root.glob(".git/*/sources")))
    found = claim(sums, "8,792")
    assert (found["verdict"], found["cited"]["standing"]) == ("no-source", "unconfirmed")
    assert "you have no copy; quoted from a copy that was added" in sums.ok("claims").stdout


def test_no_verdict_blocks_research_and_a_copy_by_hand_is_named(sums):
    sums.edit("sums", "MIT", "Apache-2.0")
    shown = sums.ok("research sums").stdout
    assert "Apache-2.0" in shown and "added by hand" in shown
    assert sums.ok("claims --format json").json["pages"][0]["copies_by_hand"] == [URL]


@pytest.mark.parametrize("name", ["body.md", "body.txt", "body.html"])
def test_a_page_is_known_without_its_front_matter(sums, name):
    body = page_text().rpartition("---\n")[2]
    as_html = re.sub("## (.*)\n\n(.*)", r"<h2>\1</h2><p>\2</p>", body)
    sums.write(name, as_html if name.endswith("html") else body)
    result = sums.run(f"sources add {URL} {name}")
    assert result.exit_code == 1 and "no page can back itself" in result.stderr


def test_a_page_cannot_be_its_own_source(sums):
    result = sums.run(f"sources add {URL} pages/sums.md")
    assert result.exit_code == 1 and "no page can back itself" in result.stderr
    assert "412 hours" in sums.ok(f"sources show {URL}").stdout


@pytest.mark.long
def test_research_asks_in_a_terminal_when_a_value_differs(sums):
    sums.edit("sums", "1319", "1391")
    head, terminal = sums.head, Terminal(sums, "research sums")
    terminal.sees("num_examples: 1319")
    terminal.answers("Sign all the same?")
    assert (terminal.exit_code(), sums.head) == (1, head)


def test_research_warns_when_no_source_was_opened_lately(wiki):
    wiki.draft()
    assert "unopened" not in wiki.ok("research sums --format json").json
    wiki.calendar.advance(40)
    assert wiki.ok("research sums --format json").json["unopened"] == ["sums"]


@pytest.mark.long
def test_a_first_review_opens_with_the_claims_and_a_second_round_has_the_changed(sums):
    sums.edit("sums", "1319", "1391")
    sums.sign("sums", reviewer=None)
    terminal = Terminal(sums, "review --as reviewer", columns=80)
    terminal.answers("quit", "q")
    assert terminal.exit_code() == 0
    assert terminal.screen.index("num_examples: 1319") < terminal.screen.index("Word problems")
    sums.ok("review sums --as reviewer --request-changes 'The size'")
    sums.edit("sums", "1391", "1319")
    sums.sign("sums", reviewer=None)
    claims = reviewed(sums)[0]["pages"][0]["claims"]["claims"]
    assert [(each["value"], each["verdict"]) for each in claims] == [("1319", "found")]
    (group,) = sums.ok("review --as second --format json").json["groups"]
    assert not group["pages"][0]["claims"]["only_changed"]


def test_amendments_show_only_changed_claims_and_a_group_sums_them_up(wiki):
    wiki.approved("sums", "more")
    add_copy(wiki)
    add_copy(wiki, CARD.format(1391) + "About more.", "https://example.org/more")
    for page_id in ("sums", "more"):
        wiki.edit(page_id, "1319", "1391")
    assert "The page says 1391" in wiki.ok("amend sums more --reason Typo").stdout
    (group,) = reviewed(wiki)
    verdicts = {p["id"]: [c["verdict"] for c in p["claims"]["claims"]] for p in group["pages"]}
    assert verdicts == {"sums": ["differs"], "more": ["found"]}
    screen = text_of_review(wiki)
    assert screen.index("1319 → 1391") < screen.index("sums, dataset.size")
    assert "more, dataset.size" not in screen


def test_a_renewal_whose_source_has_a_new_sentence_is_read_alone_beside_it(wiki):
    add_copy(wiki)
    add_copy(wiki, url="https://example.org/more")
    wiki.approved("sums", "more")
    add_copy(wiki, SOURCE.replace("is released", "is now released"))
    wiki.ok("renew sums more --offline")
    assert [(group["kind"], len(group["pages"])) for group in reviewed(wiki)] == [
        ("renewal", 1)
    ] * 2
    wiki.ok("review more --approve --as amender")
    screen = text_of_review(wiki)
    for words in ("Added since the approval", "It is now released"):
        assert words in screen
