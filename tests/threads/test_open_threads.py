"""What someone has said against a page stays in sight until it is settled."""

import pytest

NOTES = {"first": "The size is wrong", "second": "A typo in the summary"}


@pytest.fixture
def discussed(upgraded):
    upgraded.approved("sums")
    upgraded.ok("comment sums 'It counts <b>training</b>' --on dataset.size --as reader")
    return upgraded


@pytest.fixture
def sent_back_twice(upgraded):
    upgraded.researched("sums")
    for name, note in NOTES.items():
        upgraded.ok(["review", "sums", "--request-changes", note, "--as", name])
    return upgraded


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_status_shows_a_thread_on_an_approved_page(discussed, form):
    said = discussed.ok(f"status --format {form}").stdout
    assert "1 open thread, by reader: It counts" in said
    assert form == "text" or "<b>training" not in said


def test_the_other_reports_show_it_until_it_is_resolved(discussed, desk):
    (thread,) = discussed.status()["open_threads"]
    assert "Open threads: sums" in discussed.ok("").stdout
    assert "1 open thread, by reader" in desk.get("/?show=waiting").text
    discussed.ok(f"comment sums Checked --reply {thread['id']} --resolve")
    assert discussed.status()["open_threads"] == []
    assert "Open threads" not in discussed.ok("").stdout


def test_approval_clears_the_approvers_threads_and_names_those_that_stay(discussed):
    discussed.ok("comment sums 'My own doubt' --as reviewer")
    discussed.edit("sums", "several steps", "many steps")
    discussed.ok("amend sums --reason Wording")
    said = discussed.ok("review sums --approve --as reviewer").stdout
    cleared, left = said.split("Left 1 thread open on sums:")
    assert "My own doubt" in cleared and "It counts" in left
    assert [each["comments"][0]["by"] for each in discussed.status()["open_threads"]] == ["reader"]


@pytest.mark.parametrize("command", ["", "status", "show sums", "threads sums", "log sums"])
def test_the_researcher_sees_every_request_for_changes(sent_back_twice, command):
    sent_back_twice.identify("researcher")
    said = sent_back_twice.ok(command).stdout
    assert [note for note in NOTES.values() if note not in said] == []


def test_the_next_reviewer_sees_every_request_for_changes(sent_back_twice, desk):
    sent_back_twice.edit("sums", "Word problems", "Word sums")
    sent_back_twice.ok("research sums --as researcher")
    (group,) = sent_back_twice.ok("review --as first --format json").json["groups"]
    requests = group["pages"][0]["sent_back"]["requests"]
    assert {each["by"]: each["note"] for each in requests} == NOTES
    screen = desk.get("/pages/sums").text
    assert "Sent back by first" in screen and "Sent back by second" in screen
    approved = sent_back_twice.ok("review sums --approve --as first --format json").json
    (left,) = approved["left_open"][0]["threads"]
    assert left["comments"][0]["text"] == NOTES["second"]


def test_the_log_tells_of_requests_and_retractions_after_an_approval(sent_back_twice):
    sent_back_twice.edit("sums", "Word problems", "Word sums")
    sent_back_twice.sign("sums", reviewer="first")
    sent_back_twice.ok("retract sums --reason 'Wrong after all'")
    said = sent_back_twice.ok("log sums").stdout
    assert [said.count(each) for each in (*NOTES.values(), "Wrong after all")] == [1, 1, 1]
