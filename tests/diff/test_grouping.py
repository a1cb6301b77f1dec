import pytest

from editor.diff.grouping import compare, likeness, replacements
from editor.page.changes.change import Change, ChangeKind
from editor.page.changes.location import FieldPath, Section


def prose(old, new, section="Lineage"):
    return Change.between(Section(section), old, new)


def field(old, new, path="dataset.license"):
    return Change.between(FieldPath.parse(path), old, new)


RESPELT = prose("It is under Apache 2 today.", "It is under Apache-2.0 today.")


def test_the_same_words_replaced_in_another_sentence_are_the_same_change():
    other = prose("Its code has the Apache 2 licence.", "Its code has the Apache-2.0 licence.")
    assert replacements(other) == [("Apache 2", "Apache-2.0")]
    assert likeness([other]) == likeness([RESPELT])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([field("mit", "MIT")], [field("mit", "MIT", "name")]),
        ([field("mit", "MIT")], [field("mit", "MIT"), field(1, 2, "dataset.size")]),
        ([RESPELT], [prose(RESPELT.old, "It is not under Apache-2.0 today.")]),
        ([RESPELT], [prose(RESPELT.old, RESPELT.new, "Sources")]),
        ([RESPELT], [prose(f"{RESPELT.old} {RESPELT.old}", f"{RESPELT.new} {RESPELT.new}")]),
        ([RESPELT], [RESPELT, RESPELT]),
        ([prose(None, "One more line.")], [prose(None, "One more word.")]),
        ([prose("See [it](a.md) now.", "See [it](b.md) now.")], [prose("See a.md.", "See c.md.")]),
    ],
)
def test_other_fields_or_other_words_of_the_body_are_not_read_together(one, other):
    assert likeness(one) != likeness(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (field("mit", "MIT"), field("Mit", "MIT")),
        (field("mit", "MIT"), field(None, "MIT")),
        (field(1, 2), field("1", "2")),
        (field("CC BY 3.0", "CC BY 4.0"), field("CC BY-NC 3.0", "CC BY-NC 4.0")),
    ],
)
def test_other_values_of_one_field_are_rows_of_one_table(one, other):
    assert likeness([one]) == likeness([other])
    assert compare({"a": [one], "b": [other]}) == ([], [[(["a"], one), (["b"], other)]])


def test_a_change_that_a_page_has_twice_is_shown_twice():
    assert compare({"a": [RESPELT] * 2, "b": [RESPELT]}) == ([RESPELT], [[(["a"], RESPELT)]])


def test_a_change_that_its_text_does_not_show_is_like_no_other():
    assert likeness([Change(ChangeKind.CHANGED, Section("Lineage"), "Words", "Words")]) is None
