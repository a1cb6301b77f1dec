from contextlib import ExitStack

import pytest

SCRIPT = "<script>document.title='taken'</script><img src=x>"


@pytest.fixture
def browse(chromium, tmp_path):
    """Opens HTML from a file, and fails if that loads anything else or logs an error."""
    problems = []

    def open_page(text, **options):
        (file := tmp_path / "page.html").write_text(text)
        page = stack.enter_context(chromium.new_page(**options))
        page.on(
            "request", lambda request: request.url == file.as_uri() or problems.append(request.url)
        )
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.goto(file.as_uri())
        return page

    with ExitStack() as stack:
        yield open_page
    assert problems == []


def test_the_diff_is_marked_in_place_in_light_and_dark(wiki, browse):
    wiki.approved("sums")
    wiki.edit("sums", "1319", "1320")
    wiki.edit("sums", "## Lineage\n", f"## Lineage\n\n{SCRIPT}\n")
    page = browse(wiki.ok("diff --format html").stdout, color_scheme="light")
    old, new = page.locator("del").first, page.locator("ins").first
    assert (old.inner_text(), new.inner_text()) == ("1319", "1320")
    assert old.bounding_box()["y"] == new.bounding_box()["y"]
    assert old.bounding_box()["x"] < new.bounding_box()["x"]
    assert SCRIPT in page.inner_text("body")
    red = "+getComputedStyle(document.body).backgroundColor.match(/\\d+/)"
    assert page.evaluate(red) > 192
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(red) < 64
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 380
