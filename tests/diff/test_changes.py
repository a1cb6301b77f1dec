"""What counts as a change, and the path that it is given."""

import pytest

from editor.diff.page import meaning_changes
from editor.page.changes.words import Side, word_changes
from tests.merge.edits import meaning

ONE = "The first paragraph tells of apples and pears."
TWO = "A second one counts sheep at night."
THREE = "Then comes something about rivers running dry."


def page(front="", *blocks):
    return meaning(
        f"---\nid: sample\nname: S\ncategory: math\n{front}\n---\n" + "\n\n".join(blocks)
    )


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "dataset: {size: 0}", [("added", "dataset.size", None, 0)]),
        ("dataset: {size: 1}", "dataset: {size: '1.0'}", []),
        (
            "dataset: {public_test_set: no}",
            "",
            [("removed", "dataset.public_test_set", False, None)],
        ),
        ("", "status: active", [("changed", "status", "unknown", "active")]),
        (
            "tags: [a, b]",
            "tags: [c, a]",
            [("removed", "tags", "b", None), ("added", "tags", None, "c")],
        ),
        (
            "publisher: {authors: [a, b]}",
            "publisher: {authors: [b, a]}",
            [("changed", "publisher.authors", ["a", "b"], ["b", "a"])],
        ),
        (
            "sources: [https://b.org, https://c.org]",
            "sources: [https://a.org, https://b.org, https://c.org]",
            [("added", "sources[https://a.org]", None, {"url": "https://a.org"})],
        ),
        (
            "domains: [a, b]",
            "domains: [b, {id: a, directness: proxy}]",
            [("changed", "domains[a].directness", "direct", "proxy")],
        ),
    ],
)
def test_fields(old, new, expected):
    assert [
        (c.kind, c.path, c.old, c.new) for c in meaning_changes(page(old), page(new))
    ] == expected


BODIES = {
    "a moved section is one move": (
        ["## A", ONE, "## B", TWO, "## C", THREE],
        ["## B", TWO, "## C", THREE, "## A", ONE],
        [("moved", "body[A]", "to after § C")],
    ),
    "a paragraph moved and edited": (
        ["## A", ONE, TWO, "## B", THREE],
        ["## A", TWO, "## B", THREE, f"{ONE} Plums too."],
        [("moved", "body[B]", "from § A"), ("changed", "body[B]", "")],
    ),
    "a paragraph moved within its section": (
        ["## A", ONE, TWO, THREE],
        ["## A", TWO, THREE, ONE],
        [("moved", "body[A]", "within the section")],
    ),
    "a new section is one change": ([ONE], [ONE, "## B", TWO, THREE], [("added", "body[B]", "")]),
    "a deleted section too": ([ONE, "## B", TWO, THREE], [ONE], [("removed", "body[B]", "")]),
    "a renamed section": (["## A", ONE], ["## Fruit", ONE], [("changed", "body[Fruit]", "")]),
    "a heading's level": (["## A", ONE], ["### A", ONE], [("changed", "body[A]", "")]),
    "a hidden comment": ([ONE], [ONE, "<!-- unsure -->"], [("added", "body", "")]),
    "a link's target": (["[a](https://a.org)"], ["[a](https://b.org)"], [("changed", "body", "")]),
    "an unused definition": ([ONE], [ONE, "[a]: /b"], [("added", "body[link definitions]", "")]),
}


@pytest.mark.parametrize("story", BODIES)
def test_bodies(story):
    old, new, expected = BODIES[story]
    changes = meaning_changes(page("", *old), page("", *new))
    assert [(change.kind, change.path, change.note) for change in changes] == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("62.0%", "62.5%"),
        ("1,319", "1,320"),
        ("-3", "3"),
        ("2026-09-08", "2026-09-09"),
        ("https://a.org/x?page=1", "https://a.org/x?page=2"),
    ],
)
def test_numbers_dates_and_urls_change_whole(old, new):
    pieces = word_changes(f"It is {old}, they say.", f"It is {new}, they say.")
    assert [text for _, text in pieces] == ["It is ", old, new, ", they say."]
    assert [side for side, _ in pieces] == [Side.BOTH, Side.OLD, Side.NEW, Side.BOTH]
