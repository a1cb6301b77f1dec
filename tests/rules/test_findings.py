import json
import re
from datetime import date
from pathlib import Path

import pytest

import editor
from editor.findings import errors_in
from editor.page.schema.schema import STANDARD
from editor.rules.catalogue import RULES
from editor.rules.context import Context
from editor.rules.state import assess
from editor.rules.summary import Summary, summarize_file
from tests.rules.samples import REVIEW, judged, page, rules, signed

BROKEN = """\
---
id: other
name: Sample
page_kind: subset
status: actve
sumary: Sums.
measures: Problem #1 only
tags: [a, b, a]
aliases: one, two
metric: {max_score: 100, human_baseline: 101, random_baseline: .nan}
dataset: {size: many, size_note: train, test}
released: 08/09/2026
repo_url: example.org
name: Again
models_covered: []
lineage: {predecessor: nowhere}
sources:
  - {url: example.org/a}
  - {url: "https://example.org/b", accessed: 2026-09-11}
---

## Reading the numbers

<!-- guide: say what a score means -->

## What it measures

See [the other page](gone.md).
"""


def test_a_page_that_breaks_no_rule_has_no_findings():
    assert judged(page()).findings == []


def test_a_broken_page_gets_all_of_its_findings_in_one_run():
    lines = [str(finding).partition("\n")[0] for finding in judged(BROKEN).findings]
    assert [line.removeprefix("pages/sample.md:") for line in lines] == [
        "2:1: error[required] category is missing",
        "2:1: warning[missing-field] summary is empty",
        '2:5: error[id-mismatch] the id is "other" but the file is named "sample"',
        '5:9: error[choice] status cannot be "actve"',
        '6:1: error[unknown-key] a page has no key "sumary"',
        "7:11: warning[hash-cuts-text] measures ends at the #",
        '8:14: warning[repeated-item] tags lists "a" twice',
        '9:10: warning[comma-in-item] aliases reads as the single item "one, two"',
        "10:42: error[score-range] metric.human_baseline is 101, above metric.max_score (100)",
        '10:64: error[not-finite] metric.random_baseline ".nan" is not a finite number',
        '11:17: error[type] dataset.size "many" is not a number',
        '11:41: error[unknown-key] dataset has no key "test"',
        '12:11: error[ambiguous] released "08/09/2026" may be day first or month first',
        '13:11: error[url] repo_url "example.org" is not a web address',
        "14:1: error[duplicate-key] name is written twice",
        "15:1: error[derived-key] models_covered is not written by hand",
        "16:1: error[subset-family] a subset page needs a family",
        '16:24: warning[missing-page] there is no page "nowhere"',
        '18:11: error[url] sources[0].url "example.org/a" is not a web address',
        "19:46: error[future-access] sources[1].accessed is 2026-09-11, after 2026-09-09",
        '22:1: warning[empty-section] the section "Reading the numbers" is empty',
        "24:1: warning[template-guidance] template guidance is left in",
        '26:1: warning[section-order] the section "What it measures" is out of order',
        '28:22: warning[missing-page] there is no page "gone"',
    ]


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("summary: Sums.", "summary: ' '", "missing-field"),
        ("measures: Adding.", "", "missing-field"),
        (", accessed: 2026-09-01", "", "missing-source"),
        ("## Lineage", "### Lineage", "missing-section"),
        ("## Lineage", "```\n## Lineage\n```", "missing-section"),
        ("Text 5.", "", "empty-section"),
        ("Text 5.", "### Later\n<!-- nothing\nyet -->", "empty-section"),
        ("Text 5.", "- Text <!-- TODO: check -->", "template-guidance"),
    ],
)
def test_what_is_incomplete_is_a_warning_on_a_draft_and_an_error_once_signed(old, new, rule):
    text = page().replace(old, new)
    assert rules(judged(text)) == [f"warning[{rule}]"]
    assert rules(judged(signed(text))) == [f"error[{rule}]"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("## Dataset and licence", "##   DATASET and  license "),
        ("Text 5.", "Text 5.\n\n## More\n"),
        ("Text 5.", "`<!-- guide: quoted -->` and <!-- a remark -->"),
        ("Text 5.", "[a](README.md) [b](https://example.org/x.md) [c](sample.md#lineage)"),
        ("summary: Sums.", "summary: Sums in C#.  # a remark"),
        ("summary: Sums.", "summary: Sums.\naliases: 'Sums, Revised'"),
    ],
)
def test_what_only_looks_like_a_fault_is_left_alone(old, new):
    assert judged(page().replace(old, new)).findings == []


def test_a_misspelt_section_is_pointed_out():
    [finding] = judged(page().replace("How to run it", "How to run")).findings
    assert (finding.line, finding.rule) == (35, "missing-section")
    assert 'rename "How to run"' in finding.fix


def test_a_subset_needs_only_the_first_and_last_sections():
    text = page("page_kind: subset\nlineage: {family: parent}")
    text = text[: text.index("## How it is")] + text[text.index("## Reading") :]
    assert judged(text, others={"parent": ""}).findings == []


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("id: sample", "id: Sample", "id"),
        ("Sums.", "x" * 221, "too-long"),
        ("accessed: 2026-09-01", "accessed: 2026-09", "date"),
    ],
)
def test_a_flawed_value_is_not_also_reported_as_missing(old, new, rule):
    assert rules(judged(page().replace(old, new))) == [f"error[{rule}]"]


@pytest.mark.parametrize(("score", "is_off"), [(-0.1, True), (0, False), (1, False), (1.01, True)])
def test_a_score_may_touch_either_end_of_its_scale(score, is_off):
    text = page(f"metric: {{min_score: 0, max_score: 1}}\nsaturation: {{top_score: {score}}}")
    assert rules(judged(text)) == ["error[score-range]"] * is_off


@pytest.mark.parametrize(
    ("on", "expected"),
    [
        ("2026-08-30", ["error[future-access]"]),
        ("2026-08-31", []),
        ("2027-02-28", []),
        ("2027-03-01", ["warning[old-source]"]),
    ],
)
def test_an_access_date_holds_from_the_day_before_it_through_180_days_after(on, expected):
    assert rules(judged(page(), on)) == expected


@pytest.mark.parametrize(
    ("released", "is_ahead"),
    [
        ("2026", False),
        ("2026-09", False),
        ("2026-09-09", False),
        ("2026-09-10", False),
        ("2026-09-11", True),
    ],
)
def test_a_release_date_in_the_future_is_pointed_out(released, is_ahead):
    assert rules(judged(page(f"released: {released}"))) == ["warning[future-date]"] * is_ahead


@pytest.mark.parametrize(
    ("own", "second", "third", "loop"),
    [
        ("family: sample", "", "", "sample → sample"),
        ("variants: sample", "", "", "its own variant"),
        ("family: second", "family: sample", "", "sample → second → sample"),
        ("predecessor: second, successors: second", "", "", "sample → second → sample"),
        ("successors: second", "successors: third", "successors: sample", "third → second"),
    ],
)
def test_a_lineage_loop_is_shown(own, second, third, loop):
    others = {"second": f"lineage: {{{second}}}", "third": f"lineage: {{{third}}}"}
    found = judged(page(f"lineage: {{{own}}}"), others=others).findings
    assert [finding.rule for finding in found] == ["lineage-cycle"]
    assert loop in found[0].message


@pytest.mark.parametrize(
    ("own", "second"),
    [
        ("predecessor: second", "successors: sample"),
        ("variants: second", "variants: sample"),
        ("family: second", "variants: sample"),
    ],
)
def test_pages_that_point_back_at_each_other_are_no_loop(own, second):
    others = {"second": f"lineage: {{{second}}}"}
    assert judged(page(f"lineage: {{{own}}}"), others=others).findings == []


def test_a_link_by_alias_suggests_the_id():
    [finding] = judged(page("lineage: {family: ALT}"), others={"second": "aliases: alt"}).findings
    assert (finding.rule, finding.fix) == ("missing-page", 'Did you mean "second"?')


@pytest.mark.parametrize(("alias", "is_shared"), [("AIME 2024", True), ("AIME 2024+", False)])
def test_a_name_that_another_page_has_is_pointed_out(alias, is_shared):
    assessment = judged(page(f"aliases: [{alias}]"), others={"aime_2024": ""})
    assert rules(assessment) == ["warning[shared-name]"] * is_shared


def test_only_warnings_can_be_silenced():
    text, settings = page().replace("Text 5.", ""), {"ignore": ["empty-section"]}
    assert rules(judged(text, settings=settings)) == []
    assert rules(judged(signed(text), settings=settings)) == ["error[empty-section]"]


@pytest.mark.parametrize("text", [BROKEN, signed(page(), review=REVIEW), ""], ids=len)
def test_a_summary_survives_being_cached_as_json(text):
    summary = summarize_file(text.encode(), "pages/sample.md", STANDARD)
    assert Summary.from_json(json.loads(json.dumps(summary))) == summary


def test_every_rule_that_a_reader_names_is_in_the_catalogue():
    layers = ("page", "page/*", "rules/signoffs", "evidence", "author")
    files = [file for name in layers for file in Path(editor.__file__).parent.glob(f"{name}/*.py")]
    source = "".join(file.read_text("utf-8") for file in files)
    named = set(
        re.findall(r'(?:bad_value|Finding\.error|JsonFile)\((?:[\w.()]+, )*"(\S+)"', source)
    )
    assert {"record", "ambiguous", "limit"} <= named <= RULES.keys()


def test_of_the_real_pages_only_one_has_errors(shared_data):
    files = shared_data.glob("pages/*.md")
    pages = [summarize_file(file.read_bytes(), file.name, STANDARD) for file in files]
    context = Context(date(2026, 12, 1))
    assert [p.id for p in pages if errors_in(assess(p, context).findings)] == ["obqa"]
