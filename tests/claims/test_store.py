"""The folder of citations: old files, renames and damage."""

import pytest

from tests.support.statements import SIZE, URL, add_copy, back, statement, statements

LICENCE = "The problems and their answers are released under the MIT licence."
OLD = f"""sources:
  - url: "{URL}"
    hash: "0123"
    date: "2026-09-01"
    claims:
      - {{path: dataset.license, value: MIT, kind: licence, stated: MIT, passage: "{LICENCE}"}}
cited:
  - {{path: dataset.size, value: "1319", kind: number, quote: "1319", source: "{URL}",
     passage: "{SIZE}"}}
"""


def backings(wiki, page="sums"):
    backed = (each for each in statements(wiki, page) if each["quotes"])
    return {each["path"]: each["quotes"][0]["passage"] for each in backed}


def files(wiki):
    return [path for path in wiki.files() if path.startswith("citations/")]


@pytest.fixture
def old(upgraded):
    upgraded.researched("sums")
    upgraded.write("citations/sums.yaml", OLD)
    upgraded.commit()
    return upgraded


@pytest.mark.parametrize(
    ("command", "page"),
    [
        ("", "sums"),
        ("init", "sums"),
        ("cite sums --on summary --own", "sums"),
        ("rename sums totals --as researcher", "totals"),
    ],
)
def test_an_old_file_opens_whole_and_the_first_write_migrates_it(old, command, page):
    if command:
        old.ok(command)
    assert any(path.endswith(".yaml") for path in files(old)) == (not command)
    assert backings(old, page) == {"dataset.size": SIZE}
    add_copy(old, f"{SIZE}\n\n{LICENCE.replace('MIT', 'Apache-2.0')}")
    (source,) = old.run("sources watch --offline --format json").json["pages"][0]["sources"]
    assert [(move["was"], move["now"]) for move in source["moved"]] == [("MIT", "Apache-2.0")]


def test_an_old_file_that_arrives_late_displaces_no_backing(old):
    back(old, statement(old, "dataset.size")["id"], passage="There are 1,319.", turn=0)
    assert backings(old) == {"dataset.size": "There are 1,319."}


@pytest.mark.parametrize(
    ("was", "now", "line", "message"),
    [
        ("hash:", "hsah:", 3, 'no key "hsah"'),
        ("2026-09-01", "soon", 4, "date should be a valid date"),
        ("kind: number", "kind: numeral", 8, "kind should be 'number'"),
        ("kind: number", "kind: number, row: [[a]]", 8, "row[0][1] is missing"),
        ("kind: number", "kind: number, page: two", 8, "page should be a valid integer"),
        ("kind: number", "kind: number, kind: date", 8, "written twice"),
        ("cited:", "=======\ncited:", 7, "merge conflict"),
        ("source:", "field:", 8, "neither"),
    ],
)
def test_a_damaged_old_file_is_located_and_left_alone(old, was, now, line, message):
    old.write("citations/sums.yaml", OLD.replace(was, now))
    old.ok("init")
    (finding,) = findings(old)
    assert (finding["path"], finding["line"]) == ("citations/sums.yaml", line)
    assert message in finding["message"]


def findings(wiki):
    every = wiki.run("check --format json").json["findings"]
    return [each for each in every if each["rule"] == "citations"]


def test_a_damaged_batch_and_a_folder_without_a_page_are_findings(upgraded):
    upgraded.draft()
    upgraded.write("citations/sums/a.json", '{\n "turn": 1,\n "backings": [}\n')
    upgraded.write("citations/gone/a.json", "{}")
    upgraded.write("citations/gone/b.json", "{}")
    assert [(f["path"], f["line"], f["severity"], bool(f["fix"])) for f in findings(upgraded)] == [
        ("citations/gone/a.json", 1, "warning", True),
        ("citations/sums/a.json", 3, "error", True),
    ]


def test_checks_count_after_a_rename(upgraded):
    upgraded.researched("sums")
    back(upgraded, size := statement(upgraded, "dataset.size")["id"], passage=SIZE)
    upgraded.ok(f"review sums --approve --checked {size} --as reviewer")
    upgraded.ok("rename sums totals --as amender")
    assert {path.split("/")[1] for path in files(upgraded) if path.endswith(".json")} == {"totals"}
    assert statement(upgraded, "dataset.size", "totals")["checked_by"] == ["reviewer"]


def test_a_duplicate_brings_only_the_backings_that_its_heir_lacks(upgraded):
    upgraded.approved("sums", "twin")
    size, licence = (statement(upgraded, f"dataset.{key}")["id"] for key in ("size", "license"))
    back(upgraded, size, passage=SIZE)
    back(upgraded, size, licence, passage="The twin's.", turn=9, page="twin")
    upgraded.ok("rename twin --into sums --as amender")
    assert {path.split("/")[1] for path in files(upgraded) if path.endswith(".json")} == {"sums"}
    assert backings(upgraded) == {"dataset.size": SIZE, "dataset.license": "The twin's."}
