"""What a reviewer is shown: groups of pages, and second rounds."""

import pytest

from editor.store import history


def relicensed(wiki, *ids, by="researcher"):
    for page_id in ids:
        wiki.edit(page_id, "license: MIT", "license: MIT-0")
    wiki.sign(*ids, researcher=by, reviewer=None)


def groups(wiki, arguments=""):
    return wiki.ok(f"review --format json --as reviewer {arguments}").json["groups"]


def ids(found):
    return [[page["id"] for page in group["pages"]] for group in found]


def only_page(wiki):
    ((page,),) = (group["pages"] for group in groups(wiki))
    return page


def values(changes):
    return [(change["path"], change["old"], change["new"]) for change in changes]


def test_pages_with_one_change_are_listed_together_and_approved_in_one_commit(wiki):
    wiki.approved("one", "two", "three", "renewed", "renewed_too")
    wiki.researched("new", "new_too")
    wiki.calendar.advance(1)
    wiki.edit("three", "1319", "1320")
    relicensed(wiki, "one", "three")
    relicensed(wiki, "two", by="another")
    wiki.sign("renewed", "renewed_too", reviewer=None)
    found = groups(wiki)
    alone = [["renewed"], ["renewed_too"], ["three"]]
    assert ids(found) == [["new"], ["new_too"], ["one", "two"], *alone]
    assert [group["kind"] for group in found[1:4]] == ["first", "research", "renewal"]
    assert ids(groups(wiki, "two three one")) == [["two", "one"], ["three"]]
    shared = found[2]
    assert values(shared["changes"]) == [("dataset.license", "MIT", "MIT-0")]
    assert [page["signed"][0]["by"] for page in shared["pages"]] == ["researcher", "another"]
    before = wiki.head
    expect = " ".join(f"--expect {page['digest']}" for page in shared["pages"])
    wiki.ok(f"review one two --approve --as reviewer {expect}")
    assert wiki.git("rev-parse", "HEAD~1") == before
    assert [wiki.state("one"), wiki.state("two")] == ["approved", "approved"]


def test_a_group_of_prose_edits_gives_the_words_once_and_each_context(wiki):
    wiki.approved("one", "two")
    for page_id in ("one", "two"):
        wiki.edit(page_id, f"lineage, the sources on {page_id}", f"lineage, the notes on {page_id}")
    wiki.sign("one", "two", reviewer=None)
    (group,) = groups(wiki)
    replaced = [{"old": "sources", "new": "notes"}]
    assert [row["ids"] for row in group["changes"][0].pop("rows")] == [["one"], ["two"]]
    assert group["changes"] == [{"kind": "changed", "path": "body[Lineage]", "replaced": replaced}]
    assert "notes on two" in group["pages"][1]["changes"][0]["new"]


def test_the_history_is_read_once_for_all_pages(wiki, monkeypatch):
    wiki.approved("one", "two", "three")
    relicensed(wiki, "one", "two", "three")
    passes, real = [], history.lineages
    monkeypatch.setattr(history, "lineages", lambda *args: passes.append(args) or real(*args))
    assert (len(groups(wiki)), len(passes)) == (1, 1)


def test_a_named_page_that_cannot_be_signed_refuses_the_listing_or_is_set_aside(wiki):
    wiki.researched("one")
    wiki.draft("two")
    assert wiki.run("review one two --format json").exit_code == 1
    listing = wiki.run("review one two --format json --keep-going").json
    assert (ids(listing["groups"]), listing["refused"][0]["id"]) == ([["one"]], "two")


@pytest.mark.parametrize("was_approved", [False, True])
def test_a_second_review_has_what_changed_since_the_page_was_sent_back(wiki, was_approved):
    wiki.approved("sums") if was_approved else wiki.draft("sums")
    relicensed(wiki, "sums")
    wiki.ok("review sums --request-changes 'Count again' --as reviewer")
    wiki.edit("sums", "1319", "1320")
    wiki.commit("Mend it, with the request still in the page")
    wiki.sign("sums", reviewer=None)
    page = only_page(wiki)
    assert page["sent_back"]["note"] == "Count again"
    assert values(page["sent_back"]["changes"]) == [("dataset.size", 1319, 1320)]
    assert len(page["changes"] or ()) == (2 if was_approved else 0)


def test_an_approval_ends_the_round(wiki):
    wiki.researched("sums")
    wiki.ok("review sums --request-changes 'Count again' --as reviewer")
    wiki.edit("sums", "1319", "1320")
    wiki.sign("sums")
    relicensed(wiki, "sums")
    assert only_page(wiki)["sent_back"] is None


def test_amendments_are_grouped_with_their_reasons_and_apart_from_research(wiki):
    wiki.approved("one", "two", "three")
    relicensed(wiki, "three")
    for page_id in ("one", "two"):
        wiki.edit(page_id, "license: MIT", "license: MIT-0")
        wiki.ok(f"amend {page_id} --reason 'Respell {page_id}' --as amender")
    amended, researched = groups(wiki)
    assert (amended["kind"], ids([amended, researched])) == (
        "amendment",
        [["one", "two"], ["three"]],
    )
    signed = [(each["by"], each["reason"]) for page in amended["pages"] for each in page["signed"]]
    assert signed == [("amender", "Respell one"), ("amender", "Respell two")]


def test_approval_clears_the_threads_in_its_commit_and_lists_them(wiki):
    wiki.researched("sums", "other")
    for page_id in ("sums", "other"):
        wiki.ok(f"comment {page_id} 'Which split?' --on dataset.size")
    assert groups(wiki, "sums")[0]["pages"][0]["threads"][0]["state"] == "open"
    before = wiki.head
    (cleared,) = wiki.ok("review sums --approve --format json").json["cleared"]
    assert (cleared["id"], cleared["threads"][0]["comments"][0]["text"]) == ("sums", "Which split?")
    assert (wiki.git("rev-parse", "HEAD~1"), wiki.git("status", "--short")) == (before, "")
    left = wiki.ok("threads --format json").json["pages"]
    assert [page["id"] for page in left if page["threads"]] == ["other"]
    assert "Which split?" in wiki.ok("review other --approve").stdout


def test_an_approval_that_fails_keeps_the_threads(wiki):
    wiki.researched("sums")
    wiki.ok("comment sums 'Which split?'")
    wiki.hook("pre-commit", "exit 1")
    before = wiki.files()
    assert wiki.run("review sums --approve").exit_code and wiki.files() == before


def test_on_a_side_branch_the_next_step_is_the_merge(wiki):
    wiki.researched("one", "two")
    assert "Next: benchwiki release" in wiki.ok("review one --approve").stdout
    wiki.git("switch", "--create", "mending")
    said = wiki.ok("review two --approve").stdout
    assert "Next: have mending merged" in said and "benchwiki release" not in said


def test_an_edit_committed_with_the_request_is_not_taken_for_read(wiki):
    wiki.researched("sums")
    wiki.ok("review sums --request-changes 'Count again' --as reviewer --no-commit")
    wiki.edit("sums", "1319", "1320")
    wiki.commit()
    wiki.sign("sums", reviewer=None)
    assert values(only_page(wiki)["sent_back"]["changes"]) == [("dataset.size", 1319, 1320)]


def test_evidence_has_a_queue_of_its_own_and_is_not_sent_back(wiki):
    wiki.researched("sums")
    assert wiki.ok("review --evidence --format json").json == {"evidence": []}
    assert wiki.run("review --evidence sums --request-changes No").exit_code == 2
