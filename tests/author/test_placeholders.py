"""A section that only says TODO is not written."""

import pytest

LINEAGE = "About lineage, the sources on sums say little."


@pytest.mark.parametrize(
    "text",
    [
        "TODO",
        "tbd.",
        "**TODO:** ask the authors",
        "- TODO\n- FIXME",
        "...",
        "Lorem ipsum dolor.",
        "?",
        "TODO TBD",
    ],
)
def test_a_placeholder_cannot_be_signed(upgraded, text):
    upgraded.draft()
    upgraded.edit("sums", LINEAGE, text)
    assert upgraded.ok("check").stdout.count("warning[placeholder-section]") == 1
    result = upgraded.run("research sums")
    assert result.exit_code == 1
    assert 'the section "Lineage" holds only a placeholder' in result.stderr


@pytest.mark.parametrize("text", ["None.", "Not known.", "TODO comments are its subject."])
def test_a_short_answer_is_no_placeholder(upgraded, text):
    upgraded.draft()
    upgraded.edit("sums", LINEAGE, text)
    upgraded.sign("sums")
    assert upgraded.state() == "approved"


def test_an_amendment_cannot_bring_one_in(upgraded):
    upgraded.approved("sums")
    upgraded.edit("sums", LINEAGE, "TODO")
    assert "only a placeholder" in upgraded.run("amend sums --reason Later").stderr


def test_one_that_was_signed_earlier_is_not_approved_but_stays_published(upgraded, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("editor.rules.permission.require_written", lambda page, summary: None)
        for page_id, reviewer in (("sums", None), ("other", "reviewer")):
            upgraded.draft(page_id)
            upgraded.edit(page_id, LINEAGE.replace("sums", page_id), "TODO")
            upgraded.sign(page_id, reviewer=reviewer)
    assert "only a placeholder" in upgraded.run("review sums --approve").stderr
    assert set(upgraded.release()) == {"other"}


def test_check_counts_the_warnings_that_will_stop_a_signing(upgraded):
    upgraded.draft()
    upgraded.edit("sums", LINEAGE, "")
    upgraded.edit("sums", "[arithmetic]", "[arithmetic, arithmetic]")
    last = upgraded.ok("check").stdout.splitlines()[-1]
    assert last.endswith("0 errors, 2 warnings, of which 1 will stop a draft from being signed.")
