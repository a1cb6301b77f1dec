import pytest

from editor.diff.grouping import likeness, replacements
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
        ([field("mit", "MIT")], [field("Mit", "MIT")]),
        ([field("mit", "MIT")], [field(None, "MIT")]),
        ([field("mit", "MIT")], [field("mit", "MIT", "name")]),
        ([field(1, 2)], [field("1", "2")]),
        ([field("CC BY 3.0", "CC BY 4.0")], [field("CC BY-NC 3.0", "CC BY-NC 4.0")]),
        ([field("mit", "MIT")], [field("mit", "MIT"), field(1, 2, "dataset.size")]),
        ([RESPELT], [prose(RESPELT.old, "It is not under Apache-2.0 today.")]),
        ([RESPELT], [prose(RESPELT.old, RESPELT.new, "Sources")]),
        ([RESPELT], [prose(f"{RESPELT.old} {RESPELT.old}", f"{RESPELT.new} {RESPELT.new}")]),
        ([RESPELT], [RESPELT, RESPELT]),
        ([prose(None, "One more line.")], [prose(None, "One more word.")]),
        ([prose("See [it](a.md) now.", "See [it](b.md) now.")], [prose("See a.md.", "See c.md.")]),
    ],
)
def test_changes_that_differ_in_anything_are_not_the_same(one, other):
    assert likeness(one) != likeness(other)


def test_a_change_that_its_text_does_not_show_is_like_no_other():
    assert likeness([Change(ChangeKind.CHANGED, Section("Lineage"), "Words", "Words")]) is None
