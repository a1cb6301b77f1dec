"""Watching and renewing a page whose statements have quotes."""

import pytest

from editor.review.jobs.groups import review_groups
from editor.wiki.wiki import Wiki
from tests.support.statements import SIZE, SOURCE, URL, add_copy, statement, statements

RULE = "Calculators are not allowed."
NOTICE = "The sums test has been withdrawn."


def cite(wiki, path, passage, page="sums"):
    name, url = statement(wiki, path, page)["id"], f"https://example.org/{page}"
    wiki.ok(["cite", page, "--statement", name, "--url", url, "--passage", passage])
    return name


def approve(wiki, page="sums"):
    """Approve a page whose size and summary are quoted and checked."""
    wiki.draft(page)
    add_copy(wiki, url=f"https://example.org/{page}")
    ids = cite(wiki, "dataset.size", SIZE, page), cite(wiki, "summary", RULE, page)
    wiki.ok(f"research {page} --as researcher")
    wiki.ok(f"review {page} --approve --checked {','.join(ids)} --as reviewer")
    return ids


@pytest.fixture
def checked(upgraded):
    approve(upgraded)
    upgraded.calendar.advance(10)
    return upgraded


def watched(wiki):
    result = wiki.run("sources watch sums --offline --format json")
    return result.exit_code, result.json["pages"][0]["sources"][0]


def source_changes(wiki):
    return wiki.ok("show sums --format json").json["source_changes"]


def checked_paths(wiki):
    return {each["path"] for each in statements(wiki) if each["checked_by"]}


def test_a_sentence_without_a_number_is_named_when_it_loses_its_quote(checked):
    add_copy(checked, SOURCE.replace("not allowed", "allowed"))
    said = statement(checked, "summary")
    lost = {"statement": said["id"], "path": "summary", "text": said["text"], "passage": RULE}
    lost["nearest"] = "Calculators are allowed."
    expected = 1, {"url": URL, "status": "changed", "moved": [], "lost": [lost]}
    assert watched(checked) == expected
    for form in ("text", "markdown"):
        shown = checked.run(f"sources watch --offline --format {form}").stdout
        assert said["id"] in shown and "Calculators are allowed" in shown
    refusal = checked.run("renew sums --offline").stderr
    assert said["id"] in refusal and "Calculators are allowed." in refusal
    checked.ok("sources record")
    assert watched(checked) == expected
    assert checked_paths(checked) == {"dataset.size"}
    assert [fact["statement"] for fact in checked.status()["moved"]] == [said["id"]]
    cite(checked, "summary", "Calculators are allowed.")
    assert (checked.status()["moved"], watched(checked)[1]["status"]) == ([], "unchanged")


def test_a_quoted_value_moves(checked):
    add_copy(checked, SOURCE.replace("1,319", "1,419"))
    (move,) = watched(checked)[1]["moved"]
    assert (move["statement"], move["now"]) == (statement(checked, "dataset.size")["id"], "1,419")


def test_a_quote_is_watched_without_a_record(upgraded):
    upgraded.approved("sums")
    add_copy(upgraded)
    cite(upgraded, "summary", RULE)
    assert watched(upgraded)[1]["status"] == "holds"
    add_copy(upgraded, SOURCE.replace(RULE, ""))
    assert [each["path"] for each in watched(upgraded)[1]["lost"]] == ["summary"]


@pytest.mark.parametrize(("rival", "now"), [("80.1", ["80.1"]), ("12.0", [])])
def test_a_quoted_top_score_is_beaten_by_a_new_row(upgraded, rival, now):
    upgraded.draft(front='saturation: {top_score: 71.5, as_of: "2026-01", note: Set by Owl.}\n')
    table = "| Model | Score |\n|-|-|\n| Owl | 71.5 |\n| Wren | 60.2 |\n"
    add_copy(upgraded, table)
    cite(upgraded, "saturation.top_score", "Model: Owl | Score: 71.5")
    upgraded.ok("research sums")
    add_copy(upgraded, f"{table}| Lark | {rival} |\n")
    assert [move["now"] for move in watched(upgraded)[1]["moved"]] == now


def test_signing_commits_no_word_of_a_copy_that_was_added_by_hand(upgraded):
    upgraded.draft()
    add_copy(upgraded, "The dataset has 1,319 problems, says HUSHWORD.")
    upgraded.sign("sums")
    upgraded.calendar.advance(1)
    add_copy(upgraded, "The dataset has 1,319 problems, says HUSHWORD.\n\nSo does HUSHWORD's twin.")
    upgraded.ok("renew sums --offline")
    assert "HUSHWORD" not in upgraded.git("log", "--patch")
    add_copy(upgraded, "The dataset holds 1,319 problems.")
    assert watched(upgraded)[1]["status"] == "holds"
    add_copy(upgraded, "The dataset has 1,419 problems.")
    assert "no passage is left for 1319" in upgraded.ok("sources watch --offline").stdout
    add_copy(upgraded, "The dataset has 1,319 problems.")
    assert "added by hand" in upgraded.ok("sources record").stdout


@pytest.mark.long
@pytest.mark.parametrize("detour", ["", "record", "amend"])
def test_a_renewal_shows_what_a_source_has_added(checked, detour, tmp_path):
    add_copy(checked, f"{NOTICE}\n\n{SOURCE}")
    if detour:
        checked.ok("sources record")
    if detour == "amend":
        checked.edit("sums", "Word problems", "Worded problems")
        checked.ok("amend sums --reason Typo --as amender")
        checked.ok("review sums --approve --as reviewer")
    assert NOTICE in checked.ok("renew sums --offline --as researcher").stdout
    assert [each["added"] for each in source_changes(checked)] == [[NOTICE]]
    assert NOTICE not in checked.git("log", "--patch")
    clone = checked.clone(tmp_path / "clone", "--depth=1", "--no-local")
    assert [(c["added"], c["added_unseen"]) for c in source_changes(clone)] == [([], 1)]
    checked.ok("review sums --approve --as reviewer")
    checked.calendar.advance(1)
    add_copy(checked, f"{NOTICE}\n\n{SOURCE}")
    assert NOTICE not in checked.ok("renew sums --offline --as researcher").stdout


def test_research_of_an_edit_hides_no_addition(checked):
    add_copy(checked, f"{NOTICE}\n\n{SOURCE}")
    checked.edit("sums", "Word problems", "Worded problems")
    checked.ok("research sums --as researcher")
    assert [each["added"] for each in source_changes(checked)] == [[NOTICE]]


def test_a_reworded_quote_is_renewed_and_only_its_check_is_lost(checked):
    add_copy(checked, SOURCE.replace("holds 1,319", "has 1,319"))
    assert SIZE in checked.ok("renew sums --offline --as researcher").stdout
    assert checked_paths(checked) == {"summary"}
    assert [each["passage"] for each in source_changes(checked)[0]["lost"]] == [SIZE]


@pytest.mark.long
def test_renewals_whose_sources_added_nothing_are_one_decision(upgraded):
    texts = {"sums": SOURCE, "apples": SOURCE.replace(". ", ".\n"), "pears": f"{SOURCE}\n{NOTICE}"}
    for page in texts:
        approve(upgraded, page)
    upgraded.calendar.advance(10)
    for page, text in texts.items():
        add_copy(upgraded, text, f"https://example.org/{page}")
    upgraded.ok("renew sums apples pears --offline --as researcher")
    with Wiki.open(upgraded.root) as opened:
        groups = review_groups(opened, name="reviewer").groups
    assert sorted(sorted(group.ids) for group in groups) == [["apples", "sums"], ["pears"]]


def test_two_branches_that_record_merge_without_a_driver(checked):
    for branch in ("one", "two"):
        checked.git("switch", "--create", branch, "main")
        add_copy(checked, f"{SOURCE}\nThis is {branch}.\n")
        checked.ok("sources record")
    checked.git("merge", "--no-edit", "one")
    assert len(list((checked.root / "citations/sums").glob("*"))) == 6
    assert checked_paths(checked) == {"dataset.size", "summary"}


def test_an_item_is_lost_under_another_lead_in_but_not_under_another_heading(checked):
    listed = f"{SOURCE}\n## Scope\n\nIt includes:\n\n- Long division\n"
    add_copy(checked, listed)
    cite(checked, "measures", "Long division")
    add_copy(checked, listed.replace("Scope", "Contents"))
    assert watched(checked)[0] == 0
    assert "elsewhere" in checked.ok("claims sums --all").stdout
    add_copy(checked, listed.replace("includes", "excludes"))
    result = checked.run("sources watch --offline")
    assert result.exit_code == 1 and "It excludes: Long division" in result.stdout
