from hypothesis import given
from hypothesis import strategies as st

from editor.claims.marks import Shared, marked


def with_mark(pieces, shared):
    return [each.text for each in pieces if each.shared is shared]


def test_shared_words_and_values_are_marked_and_a_lone_value_stands_out():
    said, passage = marked("It has 1,319 problems in 7 parts.", "The 1319 Problem set has 8 parts")
    assert with_mark(said, Shared.WORD) == ["problems", "parts"]
    assert (with_mark(said, Shared.VALUE), with_mark(passage, Shared.VALUE)) == (
        ["1,319"],
        ["1319"],
    )
    assert with_mark(said, Shared.LONE_VALUE) == ["7"]


@given(st.text(), st.text())
def test_the_pieces_give_each_text_back(one, other):
    assert ["".join(piece.text for piece in side) for side in marked(one, other)] == [one, other]
