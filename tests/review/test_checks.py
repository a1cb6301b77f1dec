import json

import pytest

from editor import api
from editor.review.jobs.walk import agree, disagree, walk
from tests.support.statements import SIZE, add_copy, back, edit_batch, statement, statements


@pytest.fixture
def size(upgraded):
    """The id of a researched page's size, which has a quote."""
    upgraded.researched("sums")
    name = statement(upgraded, "dataset.size")["id"]
    back(upgraded, name, passage=SIZE)
    return name


def checkers(wiki):
    return {each["path"]: each["checked_by"] for each in statements(wiki) if each["checked_by"]}


def file_of_checks(wiki):
    (path,) = (path for path, data in wiki.files().items() if b'"checks"' in data)
    return path


@pytest.mark.parametrize("decision", ["", "--approve", "--request-changes 'Say more.'"])
def test_a_check_is_committed_alone_or_with_a_decision(upgraded, size, decision):
    before = upgraded.head
    said = upgraded.ok(f"review sums --checked {size} --as reviewer {decision}").stdout
    assert "Checked 1 statement of sums as reviewer" in said
    assert checkers(upgraded) == {"dataset.size": ["reviewer"]}
    assert upgraded.git("rev-parse", "HEAD~") == before
    assert not upgraded.git("status", "--porcelain")


def test_an_approval_alone_checks_nothing(upgraded, size):
    upgraded.ok("review sums --approve --as reviewer")
    assert checkers(upgraded) == {}


def test_checking_again_writes_nothing(upgraded, size):
    upgraded.ok(f"review sums --checked {size} --as reviewer")
    before = upgraded.head
    upgraded.ok(f"review sums --checked {size} --as reviewer")
    assert upgraded.head == before


def test_an_approved_page_is_checked_with_its_sign_offs_untouched(upgraded, size):
    upgraded.ok("review sums --approve --as reviewer")
    text = upgraded.text("sums")
    upgraded.ok(f"review sums --checked {size} --as third")
    assert (upgraded.text("sums"), checkers(upgraded)) == (text, {"dataset.size": ["third"]})


@pytest.mark.parametrize("is_approved", [False, True])
def test_a_writer_cannot_check(upgraded, size, is_approved):
    if is_approved:
        upgraded.ok("review sums --approve --as reviewer")
    refused = upgraded.run(f"review sums --checked {size} --as Researcher")
    assert (refused.exit_code, "among its writers" in refused.stderr) == (1, True)


def test_an_amender_checks_the_old_words_and_the_researcher_the_new(upgraded, size):
    upgraded.ok("review sums --approve --as reviewer")
    upgraded.edit("sums", "license: MIT", "license: Apache-2.0")
    upgraded.ok("amend sums --reason Licence --as amender")
    licence = statement(upgraded, "dataset.license")["id"]
    back(upgraded, licence)
    assert upgraded.run(f"review sums --checked {licence} --as amender").exit_code == 1
    upgraded.ok(f"review sums --checked {size} --as amender")
    upgraded.ok(f"review sums --checked {licence} --approve --as researcher")
    assert checkers(upgraded) == {"dataset.size": ["amender"], "dataset.license": ["researcher"]}


def test_a_statement_without_a_backing_cannot_be_checked(upgraded, size):
    name = statement(upgraded, "dataset.license")["id"]
    refused = upgraded.run(f"review sums --checked {size},{name} --approve --as reviewer")
    assert "no backing" in refused.stderr
    assert (upgraded.state(), checkers(upgraded)) == ("researched", {})


def test_a_quote_that_the_reviewers_copy_lacks_cannot_be_checked(upgraded, size):
    add_copy(upgraded, "The sums test holds 1,391 word problems for schools.\n")
    assert "lacks the passage" in upgraded.run(f"review sums --checked {size} --as reviewer").stderr


def test_an_edit_undoes_its_own_check_and_no_other(upgraded, size):
    licence = statement(upgraded, "dataset.license")["id"]
    back(upgraded, licence)
    upgraded.ok(f"review sums --checked {size},{licence} --as reviewer")
    upgraded.edit("sums", "size: 1319", "size: 1391")
    assert checkers(upgraded) == {"dataset.license": ["reviewer"]}


def test_another_backing_undoes_the_check_and_refuses_the_version_read_before(upgraded, size):
    read = statement(upgraded, "dataset.size")["version"]
    upgraded.ok(f"review sums --checked {read} --as reviewer")
    back(upgraded, size, turn=9)
    assert checkers(upgraded) == {}
    assert "has changed" in upgraded.run(f"review sums --checked {read} --as third").stderr


@pytest.mark.parametrize(
    ("key", "value"), [("by", "third"), ("agent", False), ("date", "2026-01-01")]
)
def test_an_edited_check_counts_for_nothing(upgraded, size, key, value):
    with api.Wiki.open(upgraded.root) as opened:
        api.check_statements(opened, "sums", [size], name="reviewer", agent=True)
    assert checkers(upgraded) == {"dataset.size": ["reviewer (agent)"]}
    batch = json.loads(upgraded.read(path := file_of_checks(upgraded)))
    batch["checks"][0][key] = value
    upgraded.write(path, batch)
    assert checkers(upgraded) == {}


def test_a_check_does_not_count_on_another_page(upgraded, size):
    upgraded.ok(f"review sums --checked {size} --as reviewer")
    upgraded.write("pages/copy.md", upgraded.text("sums").replace("id: sums", "id: copy"))
    for path, data in upgraded.files().items():
        if path.startswith("citations/sums/"):
            upgraded.write(path.replace("/sums/", "/copy/"), data)
    copied = statement(upgraded, "dataset.size", "copy")
    assert (copied["backing"], copied["checked_by"]) == ("quoted", [])


def test_a_wiki_can_ask_for_every_statement(upgraded, size):
    upgraded.write("benchwiki.toml", 'format = 2\nreview_depth = "statements"\n')
    ids = [each["id"] for each in statements(upgraded)]
    back(upgraded, *(each for each in ids if each != size))
    refused = upgraded.run(f"review sums --checked {','.join(ids[1:])} --approve --as reviewer")
    assert f"1 unchecked one: {ids[0]}" in refused.stderr
    upgraded.ok(f"review sums --checked {','.join(ids)} --approve --as reviewer")
    assert upgraded.state() == "approved"


def test_progress_is_kept_undone_and_committed_with_the_decision(upgraded, size):
    licence = statement(upgraded, "dataset.license")["id"]
    back(upgraded, licence)
    with api.Wiki.open(upgraded.root) as opened:
        for each in (size, licence):
            agree(opened, "sums", each, name="reviewer")
        disagree(opened, "sums", licence, name="reviewer")
    with api.Wiki.open(upgraded.root) as opened:
        assert walk(opened, "sums", "reviewer").agreed == {size}
        assert not walk(opened, "sums", "third").agreed
    assert checkers(upgraded) == {}
    upgraded.ok("review sums --request-changes 'Say more.' --as reviewer")
    assert checkers(upgraded) == {"dataset.size": ["reviewer"]}
    with api.Wiki.open(upgraded.root) as opened:
        assert size not in walk(opened, "sums", "reviewer").steps


def test_progress_on_a_backing_that_was_replaced_is_not_committed(upgraded, size):
    with api.Wiki.open(upgraded.root) as opened:
        agree(opened, "sums", size, name="reviewer")
    back(upgraded, size, turn=9)
    upgraded.ok("review sums --approve --as reviewer")
    assert checkers(upgraded) == {}


def test_a_backing_that_came_after_the_reading_is_not_checked_unread(upgraded, size):
    unbacked = statement(upgraded, "dataset.license")
    back(upgraded, unbacked["id"], passage=SIZE)
    refused = upgraded.run(f"review sums --checked {unbacked['version']} --as reviewer")
    assert ("has changed" in refused.stderr, checkers(upgraded)) == (True, {})


def test_a_persons_check_takes_the_place_of_their_agents(upgraded, size):
    with api.Wiki.open(upgraded.root) as opened:
        api.check_statements(opened, "sums", [size], name="reviewer", agent=True)
    upgraded.ok(f"review sums --checked {size} --as reviewer")
    assert checkers(upgraded) == {"dataset.size": ["reviewer"]}


def test_a_joint_check_counts_once_two_writers_have_made_it(upgraded, size):
    upgraded.edit("sums", "license: MIT", "license: MIT-0")
    upgraded.ok("research sums --as reviewer")
    assert "--jointly" in upgraded.run(f"review sums --checked {size} --as reviewer").stderr
    for spelling in ("reviewer", "Reviewer"):
        upgraded.ok(f"review sums --checked {size} --jointly --as {spelling}")
    assert checkers(upgraded) == {}
    with api.Wiki.open(upgraded.root) as opened:
        assert size not in walk(opened, "sums", "reviewer", jointly=True).steps
        assert size in walk(opened, "sums", "researcher", jointly=True).steps
        agree(opened, "sums", size, name="researcher", jointly=True)
    upgraded.ok("review sums --request-changes 'Say more.' --jointly --as researcher")
    assert sorted(checkers(upgraded)["dataset.size"]) == ["researcher", "reviewer"]


def test_an_objection_withdraws_its_makers_check_and_no_other(upgraded, size):
    upgraded.ok(f"review sums --checked {size} --as reviewer --approve")
    upgraded.ok(f"comment sums Wrong. --statement {size} --as third")
    assert checkers(upgraded) == {"dataset.size": ["reviewer"]}
    assert "withdrawn" not in str(upgraded.files())
    upgraded.ok(f"comment sums Wrong. --statement {size} --as Reviewer")
    assert checkers(upgraded) == {} and not upgraded.git("status", "--porcelain")
    upgraded.release()
    assert not (upgraded.out / "citations/sums.json").exists()


def test_a_withdrawn_check_has_to_be_made_again_and_falls_with_a_reopening(upgraded, size):
    upgraded.ok(f"review sums --checked {size} --as reviewer")
    with api.Wiki.open(upgraded.root) as wiki:
        thread = api.comment(wiki, "sums", "Wrong.", statement=size, name="reviewer").thread.id
    upgraded.ok(f"comment sums Right. --reply {thread} --resolve --as researcher")
    assert checkers(upgraded) == {}
    upgraded.ok(f"review sums --checked {size} --as reviewer")
    assert checkers(upgraded) == {"dataset.size": ["reviewer"]}
    upgraded.ok(f"comment sums No. --reply {thread} --reopen --as reviewer")
    assert checkers(upgraded) == {}


@pytest.mark.parametrize(
    ("backing", "fault"),
    [
        ({"kind": "derived", "derived": "1300 + 18"}, "its sum gives none of its numbers"),
        ({"kind": "derived", "derived": "1300 + 19"}, "its sum has no quote for 1300"),
        ({"kind": "derived", "derived": "trust me"}, "is not a calculation"),
        ({"kind": "own"}, "holds parts of another kind"),
        ({"derived": "1300 + 19"}, "holds parts of another kind"),
    ],
)
def test_a_backing_that_cite_would_refuse_cannot_be_checked(upgraded, size, backing, fault):
    edit_batch(upgraded, "backings", lambda each: each.update(backing))
    upgraded.commit()
    assert fault in upgraded.ok("claims sums").stdout
    result = upgraded.run(f"review sums --checked {size} --as reviewer")
    assert result.exit_code == 1 and fault in result.stderr


@pytest.mark.parametrize("has_old_copy", [False, True])
def test_a_quote_that_a_record_lacks_needs_a_copy_as_recent(upgraded, size, tmp_path, has_old_copy):
    other = upgraded.clone(tmp_path / "other")
    if has_old_copy:
        add_copy(other)
    upgraded.calendar.advance(1)
    add_copy(upgraded, "The sums test is withdrawn, and holds no problems now.")
    upgraded.ok("sources record")
    upgraded.commit()
    other.git("pull", "--ff-only")
    assert statement(other, "dataset.size")["doubtful"]
    result = other.run(f"review sums --checked {size} --as reviewer")
    assert result.exit_code == 1 and "no longer had its quote on 2026-09-10" in result.stderr
    other.calendar.advance(1)
    add_copy(other)
    other.ok(f"review sums --checked {size} --as reviewer")
    assert checkers(other) == {"dataset.size": ["reviewer"]}
