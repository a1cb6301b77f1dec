"""What holds of every diff, whatever the pages and however they are written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.diff.page import meaning_changes
from editor.page import align
from editor.page.changes.words import Side, word_changes
from tests.merge.edits import distinct_pages, edited, edits_of, meaning
from tests.support.strategies import blocks, fields, layouts, pages, texts


@given(st.data())
def test_two_layouts_of_one_page_have_no_changes(data):
    page = data.draw(pages())
    assert meaning_changes(*(meaning(data.draw(layouts(page))) for _ in range(2))) == []


@pytest.mark.long
@given(st.data())
def test_the_diff_is_empty_exactly_when_the_meanings_are_equal(data):
    page = data.draw(pages())
    near = st.one_of(
        st.permutations(page.blocks).map(lambda order: page._replace(blocks=order)),
        st.lists(blocks(), max_size=2).map(lambda more: page._replace(blocks=page.blocks + more)),
        st.just(page._replace(blocks=page.blocks + page.blocks[:1])),
        st.builds(
            lambda other, key: page._replace(fields=page.fields | {key: other.get(key, "")}),
            fields(),
            st.sampled_from(["metric", "dataset", "publisher", "tags", "sources", "domains"]),
        ),
    )
    old, new = (meaning(data.draw(layouts(each))) for each in (page, data.draw(near)))
    assert (meaning_changes(old, new) == []) == (old == new)


@pytest.mark.long
@given(st.data())
def test_one_edit_is_one_change_at_its_path(data):
    page = data.draw(distinct_pages())
    edit = data.draw(edits_of(page))
    old, new = (meaning(data.draw(layouts(each))) for each in (page, edited(page, [edit])))
    assert [(c.kind, c.path) for c in meaning_changes(old, new)] == [(edit.kind, edit.path)]


@given(texts | st.text(), texts | st.text())
def test_the_pieces_of_a_word_diff_spell_both_texts(old, new):
    pieces = word_changes(old, new)
    assert "".join(text for side, text in pieces if side is not Side.NEW) == old
    assert "".join(text for side, text in pieces if side is not Side.OLD) == new


def test_sequences_too_long_for_the_exact_method_still_line_up(monkeypatch):
    monkeypatch.setattr(align, "_MAX_CELLS", 4)
    old, new = "aa1bbb2ccxcc3", "aa1bb2cyccc3"
    pairs = align.common(old, new)
    assert pairs == align.in_order(pairs)
    assert all(old[i] == new[j] for i, j in pairs)
    assert "".join(old[i] for i, _ in pairs).startswith("aa1bb2c")
