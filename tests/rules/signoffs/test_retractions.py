import pytest

from editor.errors import Unreadable
from editor.page.schema.freshness import Stamp
from editor.rules.signoffs.people import People
from editor.rules.signoffs.retractions import Retraction, Retractions
from editor.rules.signoffs.retractions_v1 import read_retractions, with_entry
from editor.rules.signoffs.stamps import Signoffs

REASON = "The size: 1,319 # is wrong, " + "and so is much else " * 6 + "here."
ENTRY = Retraction("sample", "2026-09-08", "maintainer", REASON, ("sha256-v1:" + "a" * 64,))


def read(text):
    return read_retractions(text.encode(), "retractions.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# nothing yet",
        "---\n",
        "[]  # nothing yet\n",
        "- page: other\n  date: 2026-01-01",
        "---\n    - {page: other, date: 2026-01-01}\n# the end\n",
        "\ufeff- page: other\r\n  date: 2026-01-01\r\n  reason: >\r\n    folded\r\n",
        "[{page: other, date: 2026-01-01},]\n",
        "- page: other\n  date: 2026-01-01\n...\n",
    ],
)
def test_an_entry_is_added_to_a_file_in_any_style(text):
    added = with_entry(text.encode(), ENTRY).decode()
    assert read(added) == [*read(text), ENTRY]
    assert added.count("# nothing yet") == text.count("# nothing yet")
    assert ("\r\n" in added) == ("\r\n" in text)


def test_a_new_file_says_what_it_is_for():
    assert with_entry(None, ENTRY).startswith(b"# Written by `benchwiki retract`.")


@pytest.mark.parametrize(
    ("page", "stamp", "is_barred"),
    [
        ("sample", Stamp("2026-09-08", "researcher", ENTRY.digests[0]), True),
        ("sample", Stamp("2026-09-07", "researcher", "sha256-v1:unlisted"), True),
        ("sample", Stamp("2026-09-08", "researcher", "sha256-v1:unlisted"), False),
        ("sample", Stamp(), False),
        ("other", Stamp("2026-09-07", "researcher", ENTRY.digests[0]), False),
    ],
)
def test_an_entry_bars_its_pages_listed_and_earlier_signoffs(page, stamp, is_barred):
    found = Retractions([ENTRY]).barring(page, Signoffs(stamp), None, People())
    assert found == (ENTRY if is_barred else None)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("page: sample\n", 1, "not a list"),
        ("- date: 2026-09-08\n", 1, "names no page"),
        ("- page: sample\n", 1, "date is empty"),
        ("- page: sample\n  date: 08/09/2026\n", 2, 'date "08/09/2026" may be day first'),
        ("- page: sample\n  digest: x\n", 2, 'Did you mean "digests"?'),
        ("- page: sample\n  date: 2026-09-08\n  page: other\n", 3, "written twice"),
    ],
)
def test_a_malformed_entry_is_never_passed_over(text, line, words):
    with pytest.raises(Unreadable) as error:
        read(text)
    assert (error.value.finding.rule, error.value.finding.line) == ("retractions", line)
    assert words in str(error.value)
