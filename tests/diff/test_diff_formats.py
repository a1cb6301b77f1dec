import html
import re

import pytest
from markdown_it import MarkdownIt

from editor.ui.markdown import escape

HOSTILE = "<script>alert(1)</script> [red] a|b @name #12 `x` *y* \x1b[31m \u202e"


@pytest.fixture
def wiki(wiki):
    wiki.approved("sums")
    return wiki


def test_the_text_reads_without_colour_with_facts_first(wiki):
    wiki.edit("sums", "Word problems for schools.", "Word problems for all of the schools.")
    wiki.edit("sums", "1319", "1320")
    wiki.edit(
        "sums",
        "About lineage, the sources on sums say little.",
        "About lineage, the sources on sums say much.",
    )
    assert wiki.ok("diff").stdout == (
        "sums\n"
        "  dataset.size   1319 → 1320\n"
        "  summary        Word problems for {+all of the +}schools.\n"
        "  § Lineage\n"
        "    ~ About lineage, the sources on sums say [-little-]{+much+}.\n"
        "  sign-off: This voids its approval: it has to be amended and reviewed.\n\n"
        "1 page changed.\n"
    )


@pytest.mark.parametrize("output", ["text", "markdown", "html"])
def test_the_same_change_on_many_pages_is_shown_once(wiki, output):
    wiki.approved("one", "two", "three")
    for page_id in ("one", "two", "three"):
        wiki.edit(page_id, "license: MIT", "license: Unlicense")
    shown = wiki.ok(f"diff --format {output}").stdout
    assert (shown.count("Unlicense"), shown.count("This voids its approval")) == (1, 1)
    assert "On 3 pages" in shown


def test_a_changed_row_names_its_columns_however_long_it_is(wiki):
    setup = "word " * 20
    table = f"| Model | Setup | Score |\n| - | - | - |\n| Large | {setup}| 41 |\n"
    for page_id in ("one", "two", "three"):
        wiki.draft(page_id)
        wiki.edit(page_id, "## Lineage\n", f"## Lineage\n\n{table}")
    wiki.commit()
    for page_id in ("one", "two", "three"):
        wiki.edit(page_id, "| 41 |\n", "| 42 |\n| Small | a \\| b | 7 | more |\n")
    row, marks = f"Model: Large | Setup: {setup}| Score: ", "<del>41</del><ins>42</ins>"
    text = " ".join(wiki.ok("diff").stdout.split())
    assert f"~ {row}[-41-]{{+42+}} + Model: Small | Setup: a \\| b | Score: 7 | more" in text
    assert row + marks in wiki.ok("diff --format html").stdout
    comment = wiki.ok("diff --format markdown").stdout
    assert row + marks in MarkdownIt().enable("table").render(comment)


def test_sign_off_bookkeeping_is_one_line(wiki):
    wiki.ok("research sums --as other")
    assert (
        "sign-off: researched by other on 2026-09-09; review cleared."
        in wiki.ok("diff HEAD~1").stdout
    )
    assert "sha256" not in wiki.ok("diff HEAD~1").stdout


@pytest.mark.parametrize("output", ["text", "markdown", "html", "json"])
def test_page_text_stays_text(wiki, output):
    wiki.edit("sums", "## Lineage\n", f"## Lineage\n\n```\n{HOSTILE}\n```\n")
    shown = wiki.ok(f"diff --format {output}").stdout
    assert "\x1b" not in shown
    assert "\u202e" not in shown
    if output in ("text", "json"):
        assert "<script>alert(1)</script> [red] a|b @name" in shown
    else:
        assert "<script" not in shown
    if output == "markdown":
        rendered = MarkdownIt("commonmark").enable("table").render(shown)
        assert rendered.count("<td>") == 2
        assert "<code>@name</code> <code>#12</code> `x` *y*" in rendered


@pytest.mark.parametrize(
    "text",
    [
        "# a",
        "- b",
        "1. c",
        "_d_ e_f",
        "[g](h)",
        "![i](j)",
        "&amp;",
        "\\*",
        "~~k~~",
        "$l$",
        ":+1:",
        "www.m.org",
    ],
)
def test_escaped_markdown_renders_as_the_text_itself(text):
    rendered = MarkdownIt("commonmark").enable("strikethrough").render(escape(text))
    assert html.unescape(re.sub(r"</?(p|code)>", "", rendered)).strip() == text


def test_a_comment_too_long_for_a_pull_request_says_that_it_is_cut(wiki):
    wiki.edit(
        "sums",
        "## Lineage\n",
        "## Lineage\n" + "".join(f"\nParagraph {n} of many.\n" for n in range(2000)),
    )
    shown = wiki.ok("diff --format markdown").stdout
    assert len(shown) < 65_536
    assert "Cut off here" in shown


@pytest.mark.parametrize("output", ["text", "markdown", "html"])
def test_a_reviewer_changed_by_hand_is_not_taken_for_a_review(wiki, output):
    wiki.edit("sums", "reviewed_by: reviewer", "reviewed_by: other")
    shown = " ".join(wiki.ok(f"diff --format {output}").stdout.split())
    assert "review edited by hand, not signed again" in shown
    assert "by reviewer → other" in shown
    assert "reviewed by other" not in shown
