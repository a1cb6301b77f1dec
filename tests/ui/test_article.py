import pytest
from selectolax.lexbor import LexborHTMLParser

from editor.claims.statement import statements_of
from editor.page.quotes import Reading
from editor.page.reader import read_page
from editor.review.screens.cards import statement_mark
from editor.ui.article.article import render_article
from editor.ui.article.marks import Mark

TABLE = "| Model | Score |\n|---|--:|\n| Small | 41.5 |\n| Large | 77.0 |\n"


def page(body="", front=""):
    return read_page(
        f"---\nid: sums\nname: Sums\ncategory: math\n{front}---\n{body}\n".encode(), "sums.md"
    )


def shown(new, old=None, **options):
    return LexborHTMLParser(render_article(new.meaning, old=old and old.meaning, **options).html)


def texts(tree, selector):
    return [node.text().strip() for node in tree.css(selector)]


def test_githubs_dialect_is_rendered():
    body = f"## Scores\n\n{TABLE}\n> [!WARNING]\n> Leaked.[^a]\n\n"
    body += "- [x] done\n\n3. c\n4. d\n\n[^a]: In 2024."
    tree = shown(page(body))
    assert texts(tree, '[data-path="body[Scores]"] td[data-align=right]') == ["41.5", "77.0"]
    assert texts(tree, ".notice strong") == ["Warning"]
    assert tree.css_first(".box").attributes["aria-label"] == "Done"
    assert [li.attributes["value"] for li in tree.css("ol li")] == ["3", "4"]
    assert tree.css_first("sup a").attributes["href"] == "#" + tree.css_first(".footnote").id


def test_facts_have_labels_and_paths():
    tree = shown(page(front="dataset: {license: MIT, public_test_set: true}\nrun_cost: 12\n"))
    assert texts(tree, '[data-path="dataset.license"] > *') == ["Licence", "MIT"]
    assert texts(tree, '[data-path="dataset.public_test_set"] dd') == ["yes"]


def test_text_stays_text_and_only_safe_addresses_are_links():
    body = (
        "<script>x</script>\n\n<img src=x> [a](ftp://example.org) ![b](https://example.org/b.png) "
        "[c](other.md#lineage) [d](gone.md) [e](//example.org) [f](data:image/png;base64,AA)"
    )
    tree = shown(
        page(body, "summary: <b>x</b>\nrepo_url: 'javascript:x'\n"), page_url={"other": "/o"}.get
    )
    assert not tree.css("script, img, b")
    assert [a.attributes["href"] for a in tree.css("a")] == [
        "https://example.org/b.png",
        "/o#page-lineage",
    ]
    assert "<script>x</script>" in tree.text()


@pytest.mark.parametrize(
    "body",
    [
        "<!-- secret -->",
        "A <!-- secret --> b.",
        "[secret]: https://example.org",
        "[^unused]: secret",
        TABLE + "| Tiny | 1 | secret |",
        '[a](https://example.org "secret")',
    ],
)
def test_what_does_not_render_is_shown_on_request(body):
    assert "secret" not in shown(page(body)).text()
    assert "secret" in "".join(texts(shown(page(body), unseen=True), ".unseen"))


def test_changes_are_marked_in_place_and_rows_keep_their_column_names():
    old = page(
        f"Kept.\n\nIt has 10 **hard** items.\n\n{TABLE}", "tags: [a, b]\ndataset: {size: 10}\n"
    )
    new = page(
        f"Kept.\n\nIt has 12 **hard** items.\n\n{TABLE.replace('77.0', '78.5')}",
        "tags: [b, c]\ndataset: {size: 12}\n",
    )
    tree = shown(new, old, only_changes=True)
    assert texts(tree, "del") == ["a", "10", "10", "77.0"]
    assert texts(tree, "ins") == ["c", "12", "12", "78.5"]
    assert texts(tree, "th, td:first-child") == ["Model", "Score", "Large"]
    assert "Kept" not in tree.text()


BODIES = [
    *("", "a b", "a *b*", "a `b`", "a $b$", "a  \nb", "# a b", "## a b", "### a b", "> a b", "---"),
    *("> [!TIP]\n> a b", "- a b", "- [ ] a b", "- [x] a b", "1. a b", "7. a b", "a b <!-- c -->"),
    *("```\na b\n```", "```py\na b\n```", "a [b](https://x.org)", "a [b](https://y.org)"),
    *("[a](https://x.org) b", "a ![b](https://x.org)", "a [b][c]\n\n[c]: https://x.org"),
    *("a b\n\n[c]: https://x.org", "a b\n\nc d", "c d\n\na b", "a[^b]\n\n[^b]: c"),
    *(TABLE, TABLE.replace("--:", "---"), TABLE + "| a | b | c |", TABLE + "| a | b |"),
    *(
        "a [b][d]\n\n[c]: https://x.org\n[d]: https://x.org",
        "a [b][c]\n\n[c]: https://x.org\n[d]: https://x.org",
    ),
]


@pytest.mark.long
def test_no_change_of_meaning_goes_unmarked():
    pages = [page(body) for body in BODIES]
    pages += [
        page(front=f)
        for f in ("status: active\n", "metric: {direction: lower_is_better}\n", "tags: [a]\n")
    ]
    for old in pages:
        for new in pages:
            is_marked = bool(shown(new, old, only_changes=True).css("ins, del, [data-change]"))
            assert is_marked == (old is not new), (old.document.text, new.document.text)


def test_each_statement_is_marked_on_its_own_words_even_among_changes():
    front = "dataset: {size: 56, public_test_set: true}\naliases: [Adding, Totals]\n"
    body = (
        f"## Data\n\nOf 156 items, **56** are hard. Very hard. hard.\n\nVery hard.[^a]\n\n{TABLE}"
    )
    new = page(f"{body}\n[^a]: Or ~~57~~ items.", front)
    marks = [statement_mark(each, "own") for each in statements_of(new.meaning)]
    tree = shown(new, page("## Data\n\nOf 156 easy items, **56** are hard.", front), marks=marks)
    assert {" ".join(texts(tree, f"[data-mark={mark.id}]")) for mark in marks} >= {
        *("Adding Totals", "56", "Public test set", "Very hard.", "Small 41.5", "Or 57 items.")
    }
    assert len(tree.css("mark[id]")) == len(marks) - 1  # the caller shows the name
    assert not tree.css("mark mark")


def test_a_quote_finds_its_own_twin_and_overlapping_marks_have_one_id_each():
    new = page("one two\n\nthree one two\n\nfour")
    reading = Reading(new)
    marks = [
        Mark.on_passage("twin", "thread", reading, reading.find("one two")[1]),
        Mark("long", "thread", "body", "two four"),
        Mark("field", "thread", "category"),
        lost := Mark("lost", "thread", "body", "five"),
    ]
    tree = shown(new, marks=marks)
    assert tree.css_first("#twin").parent.text() == "three one two"
    assert texts(tree, "[data-mark=long]") == ["two", "four"]
    assert sorted(mark.id for mark in tree.css("mark[id]")) == ["field", "long", "twin"]
    assert render_article(new.meaning, marks=marks).unplaced == [lost]


def test_right_to_left_names_are_isolated():
    assert texts(shown(page("Written by ليلى حسن, عمر and 3 others.")), "bdi") == [
        "ليلى حسن",
        "عمر",
    ]
