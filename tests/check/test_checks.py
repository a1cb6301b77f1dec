"""What `check` says of the checks of statements."""

import shutil

import pytest

from tests.support.statements import SIZE, back, edit_batch, statement, statements


@pytest.mark.parametrize(
    ("key", "change"),
    [
        ("checks", lambda checks: checks.update(by="third")),
        ("backings", lambda backing: backing["quotes"][0].update(passage="Other words.")),
    ],
)
def test_an_edited_file_is_reported_with_its_fix(upgraded, key, change):
    upgraded.approved("sums")
    back(upgraded, size := statement(upgraded, "dataset.size")["id"], passage=SIZE)
    upgraded.ok(f"review sums --checked {size} --as reviewer")
    assert "void-check" not in upgraded.rules_broken()
    edit_batch(upgraded, key, change)
    said = upgraded.ok("check").stdout
    assert ("void-check" in said, "edited" in said, "Git's history" in said) == (True,) * 3
    assert upgraded.rules_broken("--since HEAD") == ["void-check"]
    assert upgraded.run("check --since HEAD --require approved").exit_code == 1


def test_where_every_statement_has_to_be_checked_an_approval_brings_its_checks(upgraded):
    upgraded.approved("other")
    upgraded.researched("sums")
    upgraded.write("benchwiki.toml", 'format = 2\nreview_depth = "statements"\n')
    back(upgraded, *(ids := [each["id"] for each in statements(upgraded)]))
    base = upgraded.head
    upgraded.ok(f"review sums --checked {','.join(ids)} --approve --as reviewer")
    upgraded.ok(f"check --since {base}")
    shutil.rmtree(upgraded.root / "citations")
    upgraded.write("benchwiki.toml", "format = 2\n")
    found = upgraded.run(f"check --since {base} --format json").json["findings"]
    errors = [(each["rule"], each["path"]) for each in found if each["severity"] == "error"]
    assert errors == [("unchecked-approval", "pages/sums.md")]
