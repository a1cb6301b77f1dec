from editor.ui.tools import MOST_CHARACTERS, UNTRUSTED, as_text, marked, paged


def test_a_page_ends_where_its_room_does_and_the_next_goes_on_from_there():
    items, seen, offset = [f"{number} " + "x" * 1000 for number in range(40)], [], 0
    while offset is not None:
        page = paged(items, offset)
        assert len(as_text(page)) < MOST_CHARACTERS + 100
        seen, offset = seen + page["items"], page["next_offset"]
    assert seen == items


def test_an_item_larger_than_a_page_is_cut_and_stays_marked():
    (item,) = paged([marked({"passage": "x" * 100_000})])["items"]
    assert item["cut_from"] > 100_000 > MOST_CHARACTERS > len(item["start"][UNTRUSTED])


def test_only_a_sources_words_are_marked():
    claim = {"text": "ours", "source_value": None, "passages": [{"passage": "theirs"}]}
    assert marked(claim) == claim | {"passages": [{"passage": {UNTRUSTED: "theirs"}}]}
