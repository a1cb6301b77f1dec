import pytest

from editor import api
from editor.review.jobs.walk import agree, walk, withdraw
from tests.support.statements import back, statement, statements

MORE = """
It is short. It is *very* [short](https://example.org/sums). It is short.

| Split | Note | Size |
|---|---|---|
| test | | 12 |

- It is short.
"""


@pytest.mark.long
def test_a_thread_holds_to_any_statement_where_it_stands(upgraded):
    upgraded.researched("sums")
    upgraded.write("pages/sums.md", upgraded.text("sums") + MORE)
    places = set()
    for each in (every := statements(upgraded)):
        command = f"comment sums Why? --statement {each['version']} --as reviewer --format json"
        thread = upgraded.ok(command).json["thread"]
        assert (thread["statement"], thread["path"]) == (each["id"], each["path"])
        assert (thread["state"], thread["line"] is None) == ("open", False)
    with api.Wiki.open(upgraded.root) as opened:
        for thread in api.threads(opened, ["sums"]).pages[0].threads:
            places.add((thread.path, thread.passage))
    assert len(places) == len(every)


@pytest.mark.parametrize(
    ("flags", "error"), [("", "has no statement"), ("--on name", "do not go together")]
)
def test_a_statement_must_exist_and_be_the_only_place(upgraded, flags, error):
    upgraded.researched("sums")
    assert error in upgraded.run(f"comment sums Why? --statement 00 {flags} --as reviewer").stderr


def test_an_objection_takes_back_an_agreement_and_bars_another_until_it_is_withdrawn(upgraded):
    upgraded.researched("sums")
    back(upgraded, size := statement(upgraded, "dataset.size")["id"])
    with api.Wiki.open(upgraded.root) as opened:
        agree(opened, "sums", size, name="reviewer")
    upgraded.ok(f"comment sums Why? --statement {size} --as reviewer")
    assert "still open" in upgraded.run(f"review sums --checked {size} --as reviewer").stderr
    with api.Wiki.open(upgraded.root) as opened:
        assert list(walk(opened, "sums", "third").objected) == [size]
        withdraw(opened, "sums", size, name="reviewer")
        after = walk(opened, "sums", "reviewer")
    assert not (after.agreed or after.objected)
    upgraded.ok(f"review sums --checked {size} --as reviewer")
