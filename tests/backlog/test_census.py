import json

import pytest

from editor.backlog.census import read_census
from editor.backlog.records import Entry
from editor.errors import Unreadable

URLS = ("https://example.org/a,1", "https://example.org/b")
EXPECTED = [
    Entry("maree_x", "Marée-X", ("MX", "Ebb, flow"), URLS, {"lm_eval": "maree"}, 2.5),
    Entry("sums"),
]
CSV = (
    "name,aliases,urls,lm_eval,priority\n"
    f'Marée-X,"MX; Ebb, flow","{" ".join(URLS)}",maree,2.5\n'
    "sums,,,,\n"
)
SPREADSHEET = (
    "Wanted names;;;;;\r\n;;;;;\r\n"
    "Notes;NAME ;Aliases;URL;Harness names;Score\r\n"
    f'x;Marée-X;MX|Ebb, flow;"{URLS[0]}\n{URLS[1]}";lm-eval: maree;2,5\r\n'
    ";;;;;\r\n;sums\r\n"
)
FIRST = {
    "name": "Marée-X",
    "aliases": ["MX", "Ebb, flow"],
    "urls": URLS,
    "harness": {"lm_eval": ["maree"]},
    "priority": 2.5,
}


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        (CSV.encode(), "utf-8"),
        (CSV.replace("\n", "\r").encode("utf-8-sig"), "utf-8"),
        (f"sep=;\r\n{SPREADSHEET}".encode("cp1252"), "cp1252"),
        (SPREADSHEET.replace(";", "\t").encode("utf-16"), "utf-8"),
        (json.dumps([FIRST, "sums"], indent=1).encode(), "utf-8"),
        (json.dumps({"count": 2, "names_found": [FIRST, {"slug": "sums"}]}).encode(), "utf-8"),
        (f'{json.dumps(FIRST)}\r\n\r\n{{"Name": "sums", "urls": null}}'.encode(), "utf-8"),
    ],
)
def test_a_list_reads_alike_however_it_was_saved(data, encoding):
    census = read_census(data, "names", encoding)
    assert (census.entries, census.findings) == (EXPECTED, [])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("τ-bench,,", '"τ-bench" makes no id'),
        ("Total,,7", "a row of totals"),
        ("\x1b[32msums,,", "a control character"),
        (",,1", "it has no name"),
        ("sums,example.org,", "is not a web address"),
        ("sums,,high", 'the priority "high"'),
        ("Sums, hard,,1", "more cells than the header"),
    ],
)
def test_a_bad_entry_is_placed_and_the_others_are_read(row, message):
    entries, (finding,), _ = read_census(f"name,urls,priority\n\n{row}\nquiz\n".encode(), "a.csv")
    assert (entries, finding.line) == ([Entry("quiz")], 3)
    assert message in finding.message and finding.fix


@pytest.mark.parametrize(
    ("data", "line", "fix"),
    [
        (b"", 1, "a row of headings"),
        (b"sums\nquiz\n", 1, "a row of headings"),
        (b"name\nMar\xe9e\n", 2, "--encoding windows-1252"),
        (b'name\nsums\n"quiz\ntides\n', 3, "Close each quote"),
        (b'{"name": "sums"}\n{"name": quiz}\n', 2, "double quotes"),
        (b"[" * 100_000, 1, "double quotes"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_is_refused_at_its_line(data, line, fix):
    with pytest.raises(Unreadable) as caught:
        read_census(data, "names")
    assert caught.value.finding.line == line and fix in caught.value.finding.fix


def test_a_point_is_not_guessed_at_where_it_may_part_thousands():
    assert "two readings" in read_census(b"name;score\nsums;1.200\n", "a.csv").findings[0].message


def test_signs_that_tell_benchmarks_apart_are_spelled_out():
    entries = read_census(b"id,name\n1,Sums+\n2,Sums C#\ntau,\xcf\x84\n", "a.csv").entries
    assert [each.id for each in entries] == ["sums_plus", "sums_c_sharp", "tau"]
