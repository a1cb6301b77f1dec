"""The rules of the merge, one story each."""

import pytest

from editor.errors import Refused
from editor.merge.page import merge_pages
from editor.page.schema.schema import Schema
from tests.merge.edits import meaning
from tests.merge.sides import conflicts, resolved

HEAD = "---\nid: sample\nname: Sample\ncategory: math\n"
ONE = "The first paragraph tells of apples and pears.\n"
TWO = "A second one counts sheep at night.\n"
THREE = "Then comes something about rivers running dry.\n"
FOUR = "Finally we reach mountains covered in snow.\n"
TABLE = "| split | items |\n|---|---|\n| train | 7473 |\n| test | 1319 |\n"
ROW = "| dev | 500 |\n"


def fields(front):
    return f"{HEAD}{front}---\n"


def body(*blocks):
    return fields("") + "".join(f"\n{block.rstrip()}\n" for block in blocks)


def merge(*texts, extra_fields=()):
    merged = merge_pages(
        *(text.encode() for text in texts), "pages/sample.md", Schema(frozenset(extra_fields))
    )
    assert merged.is_clean == (not conflicts(merged.data.decode()))
    return merged.data.decode()


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "expected"),
    [
        pytest.param(
            "dataset: {size: 1, license: MIT}\n",
            "dataset: {size: 1,   license: 'CC0'}\n",
            "dataset:\n  license: MIT\n  size: 2\n",
            "dataset: {size: 2,   license: 'CC0'}\n",
            id="their value goes into our layout",
        ),
        pytest.param(
            "tags: [a, b]\n",
            "tags: [b, a, c]\n",
            "tags:\n- b\n- d\n",
            "tags: [b, c, d]\n",
            id="lists merge as sets",
        ),
        pytest.param(
            "tags: [a]\n", "tags: [a, b]\n", "tags: [b, a]\n", "tags: [a, b]\n", id="same addition"
        ),
        pytest.param(
            "sources:\n- url: https://a.org\n  title: Old\n",
            "sources:\n- url: https://b.org\n- url: https://a.org\n  title: New\n",
            "sources: [{url: 'https://a.org', title: Old, accessed: 2026-09-01}]\n",
            "sources:\n- url: https://b.org\n- url: https://a.org\n  title: New\n"
            '  accessed: "2026-09-01"\n',
            id="a source is known by its URL",
        ),
        pytest.param(
            "publisher: {authors: [a, b, c]}\n",
            "publisher: {authors: [first, b, c]}\n",
            "publisher: {authors: [a, second, c, last]}\n",
            "publisher: {authors: [first, second, c, last]}\n",
            id="neighbouring authors",
        ),
        pytest.param(
            "subcategory: sums\ntags: [a]\n",
            "subcategory: sums\ntags: [a, b]\n",
            "tags: [a]\n",
            "tags: [a, b]\n",
            id="a deleted key is deleted, not emptied",
        ),
        pytest.param(
            "# old\ntags: [a]\ndataset:\n  size: 1\n",
            "# old\ntags: [a]  # ours\ndataset:\n  size: 1\n",
            "tags: [a]\n# above\ndataset:\n  size: 2  # beside\n",
            "tags: [a]  # ours\n# above\ndataset:\n  size: 2  # beside\n",
            id="comments come and go with either side",
        ),
        pytest.param(
            "tags: [a]\nsubcategory: x\n",
            "tags: [a]  # unsure\nsubcategory: x\n",
            "tags: [a]\nsubcategory: x  # unsure\n",
            "tags: [a]  # unsure\nsubcategory: x  # unsure\n",
            id="the same comment on two fields",
        ),
        pytest.param(
            "tags: [a]  # unsure\nsubcategory: x  # unsure\n",
            "tags: [a, b]  # unsure\nsubcategory: x  # unsure\n",
            "tags: [a]  # unsure\nsubcategory: x\n",
            "tags: [a, b]  # unsure\nsubcategory: x\n",
            id="one of two equal comments deleted",
        ),
    ],
)
def test_fields_that_merge(base, ours, theirs, expected):
    assert merge(fields(base), fields(ours), fields(theirs)) == fields(expected)


@pytest.mark.parametrize(
    ("base", "ours", "theirs"),
    [
        ("  size: 1\n", "  size: 2\n", "  size: 3\n"),
        ("", "  size: 2\n", "  size: 3\n"),
        ("  size: 1\n", "  size: 2\n", ""),
        ("  size: 1\n", "", "  size: 0\n"),
    ],
)
def test_markers_stand_around_the_one_field(base, ours, theirs):
    texts = [fields(f"dataset:\n{size}  license: MIT\n") for size in (base, ours, theirs)]
    merged = merge(texts[0], texts[1], texts[2].replace("Sample", "Renamed"))
    assert {line for pair in conflicts(merged) for line in pair} - {""} == {ours, theirs} - {""}
    for side, text in (("ours", texts[1]), ("theirs", texts[2])):
        assert meaning(resolved(merged, side)) == meaning(text.replace("Sample", "Renamed"))


@pytest.mark.parametrize(
    ("base", "ours", "theirs"),
    [
        (
            "publisher: {authors: [a]}",
            "publisher: {authors: [a, b]}",
            "publisher: {authors: [a, c]}",
        ),
        (
            "publisher: {authors: [a, b, c]}",
            "publisher: {authors: [b, c]}",
            "publisher: {authors: [b, c, a]}",
        ),
        ("domains: [a, b]", "domains: [b]", "domains: [{id: a, directness: proxy}, b]"),
    ],
    ids=["two last authors", "author removed and moved", "item removed and edited"],
)
def test_lists_that_conflict(base, ours, theirs):
    base, ours, theirs = (fields(f"{front}\n") for front in (base, ours, theirs))
    merged = merge(base, ours, theirs)
    assert resolved(merged, "ours") == ours
    assert meaning(resolved(merged, "theirs")) == meaning(theirs)


def test_a_wikis_own_fields_merge_too():
    texts = map(fields, ["cost: {a: 1}\n", "cost: {a: 2}\n", "cost: {a: 1, b: [x]}\n"])
    assert merge(*texts, extra_fields=["cost"]) == fields("cost: {a: 2, b: [x]}\n")


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "expected"),
    [
        ("[41, 55]", "[42, 55]", "[43, 55]", None),
        ("[41, 55]", "[42, 55]", "[41, 56]", None),
        ("{a: [41, 55]}", "{a: [41, 55, 1]}", "{a: [41, 55, 2]}", None),
        ("[{a: 1}]", "[{a: 2}]", "[{a: 3}]", None),
        ("[1, 5, 5, 9]", "[2, 5, 5, 9]", "[1, 5, 5, 8]", "[2, 5, 5, 8]"),
    ],
)
def test_a_wikis_own_list_merges_by_position(base, ours, theirs, expected):
    texts = [fields(f"cost: {value}\n") for value in (base, ours, theirs)]
    merged = merge(*texts, extra_fields=["cost"])
    if expected:
        assert merged == fields(f"cost: {expected}\n")
    else:
        assert conflicts(merged) and resolved(merged, "ours") == texts[1]


def test_a_long_list_is_written_whole_and_keeps_its_comments():
    tags = [f"their{number}" for number in range(800)]
    theirs = fields(f"tags: [a, {', '.join(tags)}]  # imported\n")
    merged = merge(fields("tags: [a]\n"), fields("# sorted\ntags: [a, b]\n"), theirs)
    assert merged == fields(f"# sorted\ntags: [a, b, {', '.join(tags)}]  # imported\n")


def changed(paragraph, word="Indeed."):
    return f"{paragraph.rstrip()} {word}\n"


def wrapped(paragraph):
    return paragraph.replace(" ", "\n", 2)


BODIES_THAT_MERGE = {
    "neighbouring paragraphs": (
        [ONE, TWO],
        [changed(ONE), TWO],
        [ONE, changed(TWO)],
        [changed(ONE), changed(TWO)],
    ),
    "we re-wrapped": (
        [ONE, TWO],
        [wrapped(ONE), wrapped(TWO)],
        [ONE, changed(TWO)],
        [wrapped(ONE), changed(TWO)],
    ),
    "they re-wrapped": (
        [ONE, TWO],
        [ONE, changed(TWO)],
        [wrapped(ONE), wrapped(TWO), THREE],
        [ONE, changed(TWO), THREE],
    ),
    "both add at one place": ([ONE], [ONE, TWO], [ONE, THREE], [ONE, TWO, THREE]),
    "both add the same": ([ONE], [ONE, TWO], [ONE, wrapped(TWO), THREE], [ONE, TWO, THREE]),
    "a paragraph stays above a new section": (
        ["## A", ONE],
        ["## A", ONE, "## B", TWO],
        ["## A", ONE, THREE],
        ["## A", ONE, THREE, "## B", TWO],
    ),
    "two new sections with the same words": (
        [ONE],
        [ONE, "## A", "None known."],
        [ONE, "## B", "None known."],
        [ONE, "## A", "None known.", "## B", "None known."],
    ),
    "an edit follows its paragraph": (
        ["## A", ONE, TWO, "## B", THREE],
        ["## A", TWO, "## B", THREE, ONE],
        ["## A", changed(ONE), TWO, "## B", THREE],
        ["## A", TWO, "## B", THREE, changed(ONE)],
    ),
    "a move within a section that moved": (
        ["## A", ONE, TWO, "## B", THREE, "## C", FOUR],
        ["## B", THREE, "## C", FOUR, "## A", ONE, TWO],
        ["## A", TWO, ONE, "## B", THREE, "## C", FOUR],
        ["## B", THREE, "## C", FOUR, "## A", TWO, ONE],
    ),
    "a paragraph follows its subsection": (
        ["### a", ONE, "### b", TWO, THREE],
        ["### b", TWO, THREE, "### a", ONE],
        ["### a", ONE, FOUR, "### b", TWO, THREE],
        ["### b", TWO, THREE, "### a", ONE, FOUR],
    ),
    "a section renamed and written in": (
        ["## A", ONE],
        ["## Fruit", ONE],
        ["## A", ONE, TWO],
        ["## Fruit", ONE, TWO],
    ),
    "neighbouring rows": (
        [TABLE],
        [TABLE.replace("7473", "7500")],
        [TABLE.replace("1319", "1320") + ROW],
        [TABLE.replace("7473", "7500").replace("1319", "1320") + ROW],
    ),
    "a row stays with its table": ([TABLE], [TABLE, ONE], [TABLE + ROW], [TABLE + ROW, ONE]),
    "a paragraph is no edit of the row that it replaces": (
        [TABLE + ROW],
        [TABLE, ONE],
        [TABLE + ROW + "| more | 1 |"],
        [TABLE + "| more | 1 |", ONE],
    ),
    "a row follows its table": (
        ["## A", TABLE, ONE, "## B", TWO],
        ["## A", ONE, "## B", TWO, TABLE],
        ["## A", TABLE + ROW, ONE, "## B", TWO],
        ["## A", ONE, "## B", TWO, TABLE + ROW],
    ),
    "an item follows its list": (
        ["## A", "- a\n- b", ONE, "## B", TWO],
        ["## A", ONE, "## B", TWO, "- a\n- b"],
        ["## A", "- top\n- a\n- b\n- c", ONE, "## B", TWO],
        ["## A", ONE, "## B", TWO, "- top\n- a\n- b\n- c"],
    ),
    "an item stays when only its neighbour moves": (
        ["## A", "- a\n- b", "## B", "- x"],
        ["## A", "- a", "## B", "- x\n- b"],
        ["## A", "- a\n- b\n- c", "## B", "- x"],
        ["## A", "- a\n- c", "## B", "- x\n- b"],
    ),
    "our bullets": (["- a\n- b"], ["* a\n* b\n* c"], [" + a\n + b\n + d"], ["* a\n* b\n* c\n* d"]),
    "our loose list": (["- a\n- b"], ["- a\n\n- b"], ["- a\n- b\n- c"], ["- a\n\n- b\n\n- c"]),
    "numbers count on": (["1. a"], ["1. a\n2. b"], ["1. a\n2. c"], ["1. a\n2. b\n3. c"]),
    "the first number goes": (
        ["1. ants\n2. big bees\n3. cats"],
        ["1. big bees\n2. cats"],
        ["1. ants\n2. big busy bees\n3. cats"],
        ["1. big busy bees\n2. cats"],
    ),
    "one item added to two lists": (
        ["In:", "- Thai", "Out:", "- Hindi"],
        ["In:", "- Thai\n- French", "Out:", "- Hindi"],
        ["In:", "- Thai", "Out:", "- Hindi\n- French"],
        ["In:", "- Thai\n- French", "Out:", "- Hindi\n- French"],
    ),
    "one row added to two tables": (
        [TABLE, ONE, TABLE],
        [TABLE + ROW, ONE, TABLE],
        [TABLE, ONE, TABLE + ROW],
        [TABLE + ROW, ONE, TABLE + ROW],
    ),
    "two new lists keep their lead-ins": (
        [ONE],
        [ONE, "In:", "- Thai"],
        [ONE, "Out:", "- Thai"],
        [ONE, "In:", "- Thai", "Out:", "- Thai"],
    ),
    "the same item after one of ours": (
        ["- a"],
        ["- a\n- b\n- c"],
        ["- a\n- c"],
        ["- a\n- b\n- c"],
    ),
    "one definition added at two places": (
        [ONE, TWO],
        [ONE, "[a]: /same", TWO],
        [ONE, TWO, "[a]: /same"],
        [ONE, "[a]: /same", TWO],
    ),
    "two tasks ticked": (
        ["- [ ] count items\n- [ ] read paper"],
        ["- [x] count items\n- [ ] read paper"],
        ["- [ ] count items\n- [x] read paper"],
        ["- [x] count items\n- [x] read paper"],
    ),
    "a footnote and the text that cites it": (
        ["It is small.[^a]", "[^a]: We counted 12 items."],
        ["It is very small.[^a]", "[^a]: We counted 12 items."],
        ["It is small.[^a]", "[^a]: We counted 13 items."],
        ["It is very small.[^a]", "[^a]: We counted 13 items."],
    ),
    "a column aligned and a row added": (
        [TABLE],
        [TABLE.replace("-|\n", "-:|\n")],
        [TABLE + ROW],
        [TABLE.replace("-|\n", "-:|\n") + ROW],
    ),
    "a link and its definition": (
        [ONE, TWO],
        [changed(ONE), TWO],
        [ONE, changed(TWO, "[See][a]."), "[a]: https://a.org"],
        [changed(ONE), changed(TWO, "[See][a]."), "[a]: https://a.org"],
    ),
}


@pytest.mark.parametrize("story", BODIES_THAT_MERGE)
def test_bodies_that_merge(story):
    base, ours, theirs, expected = (body(*blocks) for blocks in BODIES_THAT_MERGE[story])
    assert merge(base, ours, theirs) == expected
    assert not conflicts(merge(base, theirs, ours))


BODIES_THAT_CONFLICT = {
    "an item added below a reworded lead-in": (
        ["It has these languages:", "- Thai"],
        ["It lacks these languages:", "- Thai"],
        ["It has these languages:", "- Thai\n- Hindi"],
    ),
    "a row added below a reworded lead-in": (
        ["These splits are public:", TABLE],
        ["These splits are private:", TABLE],
        ["These splits are public:", TABLE + ROW],
    ),
    "edited twice": ([ONE, TWO], [changed(ONE), TWO], [changed(ONE, "Or not."), TWO]),
    "rewritten twice": ([ONE, TWO], [THREE, TWO], [FOUR, TWO]),
    "deleted and edited": ([ONE, TWO], [TWO], [changed(ONE), TWO]),
    "one cell set twice": ([TABLE], [TABLE.replace("1319", "1")], [TABLE.replace("1319", "2")]),
    "a row added to a deleted table": ([ONE, TABLE], [ONE], [ONE, TABLE + ROW]),
    "a row edited in a deleted table": ([ONE, TABLE], [ONE], [ONE, TABLE.replace("1319", "2")]),
    "a paragraph edited and made a table": ([ONE], [changed(ONE)], [TABLE]),
    "a table rewritten and replaced": (
        [TABLE],
        [ONE, "| a | b |\n|---|---|\n| train | 1 |"],
        [TWO, "## A", TABLE + ROW],
    ),
    "written in a deleted section": (
        ["## A", ONE, "## B", TWO],
        ["## A", ONE],
        ["## A", ONE, "## B", TWO, THREE],
    ),
    "moved to two places": (
        ["## A", ONE, "## B", TWO, "## C", THREE],
        ["## A", "## B", TWO, ONE, "## C", THREE],
        ["## A", "## B", TWO, "## C", THREE, ONE],
    ),
    "one label for two links": (
        [ONE, TWO],
        [changed(ONE, "[2]"), TWO, "[2]: /one"],
        [ONE, changed(TWO, "[2]"), "[2]: /other"],
    ),
    "one label for two footnotes": (
        [ONE, TWO],
        [changed(ONE, "[^a]"), "[^a]: Our own note.", TWO],
        [ONE, changed(TWO, "[^a]"), "[^a]: What they found."],
    ),
    "a definition deleted and newly used": (
        [ONE, TWO, "[a]: /old"],
        [ONE, TWO],
        [changed(ONE, "[See][A]."), TWO, "[a]: /old"],
    ),
    "plain brackets that would become a link": (
        [ONE, TWO],
        [changed(ONE, "[1]"), TWO],
        [ONE, TWO, "[1]: /new"],
    ),
    "columns swapped and a row added": (
        [TABLE],
        ["| items | split |\n|---|---|\n| 7473 | train |\n| 1319 | test |"],
        [TABLE + ROW],
    ),
    "a column renamed and a row added": ([TABLE], [TABLE.replace("items", "KB")], [TABLE + ROW]),
    "a column removed and a row added": (
        [TABLE],
        ["| items |\n|---|\n| 7473 |\n| 1319 |"],
        [TABLE + ROW],
    ),
    "joined and deleted": (
        [ONE, changed(TWO, FOUR)],
        [ONE + changed(TWO, FOUR)],
        [changed(TWO, FOUR)],
    ),
    "nested and deleted": (["- a b c\n- d"], ["- a b c\n  - d"], ["- a b c"]),
    "an item moved to another list and deleted": (
        ["In:", "- Thai\n- French", "Out:", "- Hindi\n- Urdu"],
        ["In:", "- Thai", "Out:", "- Hindi\n- Urdu\n- French"],
        ["In:", "- Thai", "Out:", "- Hindi\n- Urdu"],
    ),
    "an item added to a deleted list": (
        ["In:", "- Thai", "Out:", "- Hindi"],
        ["In:", "- Thai"],
        ["In:", "- Thai", "Out:", "- Hindi\n- French"],
    ),
    "one item added at two places of a list": (["- a\n- b"], ["- c\n- a\n- b"], ["- a\n- b\n- c"]),
    "a task ticked and reworded": (["- [ ] a b c"], ["- [x] a b c"], ["- [ ] a b c d"]),
    "an alert raised and reworded": (
        ["> [!NOTE]\n> It is small."],
        ["> [!WARNING]\n> It is small."],
        ["> [!NOTE]\n> It is very small."],
    ),
    "put in two orders": ([ONE, TWO, THREE], [TWO, ONE, THREE], [ONE, THREE, TWO]),
}


@pytest.mark.parametrize("story", BODIES_THAT_CONFLICT)
def test_bodies_that_conflict(story):
    base, *sides = (body(*blocks) for blocks in BODIES_THAT_CONFLICT[story])
    for ours, theirs in (sides, sides[::-1]):
        merged = merge(base, ours, theirs)
        assert conflicts(merged)
        for side, text in (("ours", ours), ("theirs", theirs)):
            kept = set(meaning(resolved(merged, side)).body)
            assert set(meaning(text).body) - set(meaning(base).body) <= kept
        assert meaning(resolved(merged, "ours")) != meaning(resolved(merged, "theirs"))


def test_markers_stand_around_the_one_whole_paragraph():
    ours, theirs = (wrapped(changed(TWO, word)) for word in ("Yes.", "No."))
    merged = merge(body(ONE, TWO, THREE), body(ONE, ours, THREE), body(changed(ONE), theirs, THREE))
    marked = f"<<<<<<< ours\n{ours}=======\n{theirs}>>>>>>> theirs"
    assert merged == body(changed(ONE), marked, THREE)


def windows(text):
    return "\ufeff" + text.replace("\n", "\r\n")


@pytest.mark.parametrize("our_word", ["", "Clash."])
def test_our_line_ends_and_byte_order_mark_are_kept(our_word):
    base, ours = body(ONE, TWO), body(changed(ONE), changed(TWO, our_word))
    theirs = body(ONE, changed(TWO)).replace("math\n", "math  # sure\ntags: [a, b]\n")
    plain = merge(base, ours, theirs)
    assert "# sure" in plain and bool(conflicts(plain)) == bool(our_word)
    assert merge(base, windows(ours), theirs) == windows(plain)
    assert merge(windows(base), ours, windows(theirs)) == plain


def test_blocks_that_would_read_as_something_else_together_conflict():
    ours, theirs = body(ONE, "```\nnever closed"), body(ONE, TWO)
    merged = merge(body(ONE), ours, theirs)
    assert (resolved(merged, "ours"), resolved(merged, "theirs")) == (ours, theirs)


def test_a_merge_that_would_be_over_the_size_limit_says_so():
    ours, theirs = (body(ONE, f"```\n{letter * 600_000}\n```") for letter in "ab")
    with pytest.raises(Refused, match="both sides, the file is over the size limit"):
        merge(body(ONE), ours, theirs)
