"""A request for changes blocks the words that it objects to, whatever their dates and ids."""

import pytest

from tests.support.branches import COPY, diverge

SEND_BACK = "review sums --request-changes Wrong. --as objector"


def published(wiki):
    return sorted(wiki.release().keys() - {"other"})


@pytest.mark.parametrize(
    ("old", "new", "has_copy", "expected"),
    [
        ("2026-09-01", "2026-09-08", True, []),
        ("2026-09-01", "2026-09-08", False, []),
        ("1319", "1400", True, ["sums"]),
    ],
)
def test_new_access_dates_do_not_get_past_an_objection(upgraded, old, new, has_copy, expected):
    wiki = upgraded
    wiki.approved("other")
    wiki.researched("sums")
    diverge(
        wiki, lambda: (wiki.edit("sums", old, new), wiki.sign("sums")), lambda: wiki.ok(SEND_BACK)
    )
    wiki.git("merge", "--no-edit", "main")
    if not has_copy:
        wiki.git("rm", COPY)
        wiki.commit()
    assert published(wiki) == expected
    assert wiki.state() == ("approved" if expected else "changes-requested")
    wiki.sign("sums")
    assert published(wiki) == ["sums"]


def test_a_rename_does_not_get_past_an_objection(upgraded):
    wiki = upgraded
    wiki.approved("other")
    wiki.researched("sums")
    diverge(
        wiki,
        lambda: (wiki.ok("rename sums totals --as researcher"), wiki.sign("totals")),
        lambda: wiki.ok(SEND_BACK),
    )
    wiki.git("merge", "--no-edit", "main")
    assert published(wiki) == []


def test_an_objection_with_an_endless_number_is_damaged(upgraded):
    upgraded.researched("sums")
    upgraded.ok(SEND_BACK)
    (file,) = upgraded.root.glob("threads/sums/*.objection.json")
    file.write_text(file.read_text().rstrip().removesuffix("}") + ', "turn": 1e999}')
    assert "this request for changes is damaged" in upgraded.run("check").stdout
