import pytest

from editor.errors import Unreadable
from editor.page.schema import values


@pytest.mark.parametrize(
    ("read", "typed", "clean"),
    [
        *[
            (values.day, typed, "2026-09-08")
            for typed in (
                *("2026-09-08", "2026/09/08", "2026-9-8", " 2026.09.08 ", "8 September 2026"),
                *("September 8, 2026", "8th Sept. 2026", "08-Sep-2026", "2026-09-08T00:00:00Z"),
            )
        ],
        (values.day, "25/09/2026", "2026-09-25"),
        (values.day, "09/25/2026", "2026-09-25"),
        (values.day, "09/09/2026", "2026-09-09"),
        (values.day, "2024-02-29", "2024-02-29"),
        (values.period, "2026", "2026"),
        (values.period, "2026-9", "2026-09"),
        (values.period, "September 2026", "2026-09"),
        (values.period, None, ""),
        *[(values.integer, typed, 1319) for typed in ("1,319", "1 319", "1_319", "1319.0")],
        (values.integer, "1,000,000", 1_000_000),
        (values.integer, "0", 0),
        (values.integer, "0123", 123),
        (values.integer, "", None),
        (values.number, "100", 100),
        (values.number, "1.0", 1.0),
        (values.number, "42,5", 42.5),
        (values.number, "0,319", 0.319),
        (values.number, "1,319.5", 1319.5),
        (values.number, "\u22121.5", -1.5),
        (values.number, "1e-3", 0.001),
        *[(values.boolean, typed, True) for typed in ("true", "True", "yes", " YES ")],
        *[(values.boolean, typed, False) for typed in ("false", "No")],
        *[(values.boolean, typed, None) for typed in (None, "", "unknown")],
        (values.url, " https://example.org/a?b=c ", "https://example.org/a?b=c"),
        (values.page_id, "a" * 81, "a" * 81),
        (values.summary, "x" * 220 + "\n", "x" * 220 + "\n"),
    ],
)
def test_a_value_as_people_type_it_reads_as_the_clean_form(read, typed, clean):
    value = read(typed)
    assert (value, type(value)) == (clean, type(clean))


@pytest.mark.parametrize(
    ("read", "typed", "rule", "words"),
    [
        (values.day, "08/09/2026", "ambiguous", "Write 2026-09-08 or 2026-08-09."),
        (values.number, "1,319", "ambiguous", "Write 1319 or 1.319."),
        (values.number, "42%", "ambiguous", "percent sign"),
        (values.integer, "1.319", "ambiguous", "write 1319"),
        (values.integer, "13.5", "type", "not a count"),
        (values.integer, "-1", "type", "not a count"),
        (values.integer, "13,19", "type", "not a number"),
        (values.integer, "about 1300", "type", "Remarks belong in a note"),
        *[(values.number, typed, "not-finite", "finite") for typed in (".nan", "-.inf", "1e999")],
        (values.day, "2026-09", "date", "not a whole date"),
        (values.day, "2026-02-29", "date", "not in the calendar"),
        (values.period, "last year", "date", "YYYY, YYYY-MM or YYYY-MM-DD"),
        (values.boolean, "partly", "type", "neither true nor false"),
        *[
            (values.url, typed, "url", "not a web address")
            for typed in ("example.org", "ftp://example.org", "https://", "https://a b", "http://[")
        ],
        *[(values.page_id, typed, "id", "a-z") for typed in ("a", "_a", "Ab", "../x", "a" * 82)],
        (values.summary, "x" * 221, "too-long", "221 characters"),
        (values.text, ["a"], "type", "holds a list"),
    ],
)
def test_a_wrong_or_ambiguous_value_is_refused_with_its_cause(read, typed, rule, words):
    with pytest.raises(Unreadable) as refusal:
        read(typed)
    assert refusal.value.finding.rule == rule
    assert words in f"{refusal.value.message} {refusal.value.fix}"
