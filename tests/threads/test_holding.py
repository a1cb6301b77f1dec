"""What a thread holds to after an edit, and what its suggestion makes of a page."""

import pytest

from editor.errors import Refused, UsageError
from editor.page.reader import read_page
from editor.threads.comment import Comment
from editor.threads.suggestion import with_suggestion
from editor.threads.thread import threads_of
from editor.threads.words import anchor_quote
from tests.support.wiki import TODAY, page_text

SIZE = "The test split has 500 items in all, drawn from exams."
OTHER = "A later version added 500 items of geometry."
FILLER = "Nobody knows who wrote them."


def page(body):
    return read_page(f"---\nid: sums\n---\n{body}\n".encode(), "sums.md")


def sections(*texts):
    return "\n\n".join(f"## {title}\n\n{text}" for title, text in zip("AB", texts, strict=True))


def remark(**parts):
    return Comment(by="reviewer", time="2026-09-09", text="Hm.", **parts)


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [
        ((SIZE, FILLER), (SIZE.replace("500 ", "**500**\n"), FILLER), "body[A]"),
        ((SIZE, FILLER), (FILLER, SIZE), "body[B]"),
        ((SIZE, FILLER), (SIZE.replace("has", "holds").replace(" in all", ""), FILLER), "body[A]"),
        ((SIZE, FILLER), (OTHER, SIZE), "body[B]"),
        ((SIZE, OTHER), (OTHER, SIZE), "body[B]"),
        ((SIZE, SIZE), (SIZE, FILLER), "body[A]"),
        ((f"{SIZE}\n\n{SIZE}", FILLER), (f"{SIZE}\n\n{SIZE}", OTHER), "body[A]"),
        ((SIZE, FILLER), (SIZE.replace("500", "5000"), FILLER), None),
        ((SIZE, FILLER), (FILLER, OTHER), None),
        ((SIZE, FILLER), (OTHER, FILLER), None),
        ((SIZE, FILLER), (f"{SIZE.replace('500', '600')} It has 500 items in train.", ""), None),
        ((SIZE, OTHER), (OTHER, FILLER), None),
        ((f"{SIZE} {OTHER}", FILLER), (OTHER, FILLER), None),
        ((SIZE, SIZE), (FILLER, SIZE), None),
        ((f"{SIZE}\n\n{SIZE}", FILLER), (SIZE, FILLER), None),
    ],
)
def test_a_thread_follows_its_words_and_no_others(old, new, path):
    comment = remark(quote=anchor_quote(page(sections(*old)), "500 items", 1))
    (thread,) = threads_of({"a": comment}, page(sections(*new)))
    assert (thread.state, thread.path) == (("open", path) if path else ("outdated", "body[A]"))


def test_a_comment_on_the_second_of_two_places_stays_there():
    both = page(sections(SIZE, SIZE))
    (thread,) = threads_of({"a": remark(quote=anchor_quote(both, "500 items", 2))}, both)
    assert (thread.state, thread.path, thread.line) == ("open", "body[B]", 10)


@pytest.mark.parametrize(
    ("words", "match", "shown"),
    [
        ("500 items", None, "2. line 10, B: A later version added [500 items] of geometry."),
        ("500 items", 3, "stands in 2 places"),
        ("test splits", None, "line 6: test split"),
    ],
)
def test_words_in_two_places_or_none_show_the_candidates(words, match, shown):
    with pytest.raises(UsageError) as error:
        anchor_quote(page(sections(SIZE, OTHER)), words, match)
    assert shown in str(error.value)


def test_places_that_read_alike_are_told_apart_by_their_order():
    block = f"{FILLER} {FILLER} {SIZE} {FILLER} {FILLER}\n\n"
    comments = {"a": remark(quote=anchor_quote(page(block * 3), "500 items", 2))}
    assert threads_of(comments, page(block * 3))[0].line == 6
    assert threads_of(comments, page(block * 2))[0].state == "outdated"


def suggested(old, suggestion, **parts):
    (thread,) = threads_of({"a": remark(**parts)}, old)
    return with_suggestion(old, thread, suggestion, TODAY).page


@pytest.mark.parametrize(
    ("old", "words", "suggestion", "new"),
    [
        (SIZE, "has 500 items in all", "has 480", "It has 480.\n\nA rival has 500 items in all."),
        (SIZE, "500 items", "about 500 items", SIZE.replace("500", "about 500")),
        (SIZE, "items", "items,", SIZE.replace("items", "items,")),
        (SIZE, "exams.", "exams. See below.", f"{SIZE} See below."),
        (SIZE, "exams", "[exams](u)", SIZE.replace("exams", "[exams](u)")),
        (SIZE, "500 items", "480 items", SIZE.replace("test", "train")),
        ("- a\n- hard\n- b", "hard", "easy", "- a\n- easy\n- b\n\nRivals:\n\n- hard\n- c"),
    ],
)
def test_a_suggestion_is_outdated_once_its_surroundings_change(old, words, suggestion, new):
    comments = {"a": remark(quote=anchor_quote(page(old), words), suggestion=suggestion)}
    assert threads_of(comments, page(f"{old}\n\n{FILLER}"))[0].state == "open"
    assert threads_of(comments, page(new))[0].state == "outdated"


@pytest.mark.parametrize(
    ("field", "words", "suggestion", "old", "new"),
    [
        ("summary", "schools", "colleges", "for schools", "for colleges"),
        ("summary", "for schools", "", " for schools", ""),
        ("dataset.size", "1319", "1320", "1319", "1320"),
        ("dataset", "MIT", "BSD", "MIT", "BSD"),
        ("publisher.authors", "Two", "Three, Jr.", "Author Two", "Author Three, Jr."),
        ("publisher.authors", "Author One", "", "    - Author One\n", ""),
        ("sources[https://example.org/sums].title", "home", "own", "home page", "own page"),
    ],
)
def test_a_suggestion_changes_its_words_in_a_field_alone(field, words, suggestion, old, new):
    text = page_text(front="publisher:\n  authors:\n    - Author One\n    - Author Two\n")
    before = read_page(text.encode(), "sums.md")
    after = suggested(before, suggestion, field=field, quote=anchor_quote(before, words, 1, field))
    assert after.data == read_page(text.replace(old, new).encode(), "sums.md").data


def applied(body, words, suggestion):
    old = page(body)
    new = suggested(old, suggestion, quote=anchor_quote(old, words))
    assert new.document.front == old.document.front
    return new.document.body.removesuffix("\n")


@pytest.mark.parametrize(
    ("body", "words", "suggestion", "result"),
    [
        ("See [it](u) for\n5 more.", "See it for 5", "See it for 6", "See [it](u) for\n6 more."),
        ("A **very** hard set.", "very hard", "simple", "A simple set."),
        ("A **very** hard set.", "very", "quite", "A **quite** hard set."),
        ("A **very** hard set.", "**very** hard", "very hard", "A very hard set."),
        ("A **very** hard set.", "very", "", "A hard set."),
        ("See [it](old) now.", "[it](old)", "[it](new)", "See [it](new) now."),
        ("See [it](https://a.org).", "https://a.org", "https://b.org", "See [it](https://b.org)."),
        ("It is hard indeed.", "indeed", "", "It is hard."),
        ("One\ntwo\nthree", "two", "", "One\nthree"),
        ("One\r\n\r\nTwo\r\n\r\nThree", "Two", "", "One\r\n\r\nThree"),
        ("- one\n- two\n- three", "two", "", "- one\n- three"),
        ("One\n\n- two\n- three", "two", "", "One\n\n- three"),
        ("- one\n- two\n  more", "two", "", "- one\n- more"),
        ("One.\n\nTwo.", "Two.", "", "One.\n"),
        ("## Old\n\nText.", "Old", "New", "## New\n\nText."),
        ("Run `a_b --c` now.", "--c", "--d", "Run `a_b --d` now."),
    ],
)
def test_a_suggestion_changes_its_words_alone(body, words, suggestion, result):
    assert applied(body, words, suggestion) == result


@pytest.mark.parametrize(
    ("body", "words", "suggestion"),
    [
        ("One two.\n\nThree.", "One", "<!--"),
        ("One two.\n\nThree.", "One", "```"),
        ("One two.", "One", "## One"),
        ("One two.", "One", "- Three"),
        ("A **very hard** set.", "hard set", "exam"),
        ("One two.", "One", "<<<<<<< HEAD"),
        ("One two.", "One", "One"),
    ],
)
def test_a_suggestion_that_reaches_further_or_does_nothing_is_refused(body, words, suggestion):
    with pytest.raises(Refused, match=r"would change more|would not be sound|says that already"):
        applied(body, words, suggestion)


@pytest.mark.parametrize(
    ("field", "suggestion", "old", "new"),
    [
        ("dataset.size", "1320", "1319", "1320"),
        ("dataset.license", "", "  license: MIT\n", ""),
        ("tags", "a, b", "[arithmetic]", "[a, b]"),
        ("tags[arithmetic]", "sums", "[arithmetic]", "[sums]"),
        ("sources[https://example.org/sums].title", "Home", "Its home page", "Home"),
    ],
)
def test_a_suggestion_changes_its_field_alone(field, suggestion, old, new):
    before = read_page(page_text().encode(), "sums.md")
    after = suggested(before, suggestion, field=field)
    assert after.document.text == page_text().replace(old, new)


def test_a_suggestion_can_mend_a_flawed_page():
    before = read_page(page_text().replace("1319", "many").encode(), "sums.md")
    after = suggested(before, "1319", field="dataset.size")
    assert after.document.text == page_text()
