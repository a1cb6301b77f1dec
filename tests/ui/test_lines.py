import pytest

from editor.ui.lines import Span, render, table, wrap


def plain(lines):
    return render(lines, colour=False).splitlines()


def test_wrapped_lines_align_with_the_first():
    assert plain(wrap("one two three\n\nfour", 10, "- ")) == ["- one two", "  three", "", "  four"]


def test_a_url_stays_whole_on_a_line_of_its_own():
    url = "https://example.org/a-long/path-with-hyphens"
    assert plain(wrap(f"see {url} for more", 12)) == ["see", url, "for more"]


def test_an_empty_text_keeps_its_lead():
    assert plain(wrap("", 10, "name: ")) == ["name:"]


def test_a_style_carries_over_a_break():
    lines = wrap(["a ", Span("bb cc", "red"), " d"], 5)
    assert render(lines, colour=True) == "a \x1b[31mbb \x1b[0m\n\x1b[31mcc\x1b[0m d\n"


def test_a_wide_character_counts_as_two_columns():
    assert plain(wrap("数学 数学", 6)) == ["数学", "数学"]
    assert plain(table([["数学", "a"], ["sum", "b"]], "  ")) == ["  数学  a", "  sum   b"]


def test_a_row_stays_on_one_line_and_aligned():
    assert plain(table([["a\nb", "x"], ["c", "y"]])) == ["a\\nb  x", "c     y"]


@pytest.mark.parametrize("lay_out", [lambda text: wrap(text, 80), lambda text: table([[text]])])
def test_text_cannot_pass_for_markup_or_an_escape(lay_out):
    shown = render(lay_out("[red]a[/red] :smile: \x1b[2J\r\x08\u202e"), colour=True)
    assert shown == "[red]a[/red] :smile: \\x1b[2J\\r\\x08\\u202e\n"


def test_the_space_after_a_full_line_does_not_overflow():
    first, _ = wrap("one two three", 7)
    assert "".join(span.text for span in first) == "one two"
