import pytest

from editor.sources.readers.outline import MAX_PASSAGE, MAX_PASSAGES
from editor.sources.readers.reading import read_source
from editor.sources.readers.tables import MAX_COLUMNS


def read(data, name="", content_type=""):
    data = data.encode() if isinstance(data, str) else data
    return read_source(data, url=f"https://a.test/{name}", content_type=content_type)


@pytest.mark.parametrize(
    ("data", "name", "reason"),
    [
        (" \n", "", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "", "not text"),
        ("<html><title>Quiz</title><div id=app></div><script src=a.js></script>", "", "script"),
        ("<html><h1>Top 10</h1><p>Loading results...</p><script></script>", "", "script"),
        ("<html><title>Just a moment...</title><p>One second.", "a.pdf", "bots"),
        ("<html><title>Sign in to Hub · Hub</title><p>Welcome back.", "", "login"),
        ("<html><form>Name <input><input type=password></form>", "", "login"),
        ("<html><title>Page not found | Quiz</title><p>Try the index.", "a.md", "error page"),
        ("<html><h1>Welcome back</h1><form><input type=email></form>", "", "login"),
        ("<html><h1>Quiz</h1><p>Log in or Sign Up to review the conditions.", "", "login"),
        ("<html><h1>We will be back soon</h1><p>Thanks for waiting.", "", "error page"),
        ("404: Not Found", "a.yaml", "error page"),
        ('{"error": "No such thing"}', "", "error page"),
        ('{"a": 1', "", "broken JSON"),
        ("<feed></feed>", "", "no entry"),
        ('<!DOCTYPE feed [<!ENTITY a "b">]><feed/>', "", "entities"),
        ("version https://git-lfs.github.com/spec/v1\nsize 9\n", "a.csv", "LFS"),
        pytest.param("[" * 100_000, "a.json", "nested", id="deep JSON"),
        pytest.param("<html>" + "<div>" * 100_000, "", "nested", id="deep HTML"),
        ("Привет, мир".encode("cp1251"), "", "encoding utf-8"),
    ],
)
def test_what_cannot_be_read_says_why(data, name, reason):
    document = read(data, name)
    assert reason in document.unreadable
    assert not document.passages


@pytest.mark.parametrize(
    "text",
    [
        "MIT",
        "<html><p>Quiz is a test of sums.<form>Get our news <input type=email></form>",
        "<html><p>Quiz has 404 items.</p><script></script>",
        "<html><h1>Quiz</h1><ul><li>404</li><li>items</li></ul>",
        "<html><p>Quiz asks a model to solve the captcha in 90 images.",
        "<html><a href=/in>Sign in</a><p>Quiz is a test of sums.",
        "<html><h1>Error analysis</h1><p>The answer was not found in 3 cases.",
        "<html><noscript>Enable JavaScript</noscript><p>Quiz is retired.</p><script></script>",
        "<html><table><tr><th>Model<th>Error<tr><td>Ant<td>4.5</table><script></script>",
        '{"status": "active"}',
    ],
)
def test_a_short_document_is_readable(text):
    assert read(text).unreadable == ""


@pytest.mark.parametrize(
    ("data", "content_type"),
    [
        ("Café".encode("latin-1"), "text/plain; charset=ISO-8859-1"),
        ("Café".encode("utf-16"), "text/plain; charset=utf-8"),
        ("<html><meta charset=latin1>Café".encode("latin-1"), "text/html"),
        ("<html>C\x1ba&#x202e;f\u200bé", ""),
    ],
)
def test_text_is_decoded_as_declared_and_cleaned(data, content_type):
    assert read(data, content_type=content_type).passages[0].text == "Café"


@pytest.mark.parametrize("charset", ["latin-1", "nonsense", "base64", "punycode"])
def test_a_charset_that_browsers_do_not_know_is_passed_over(charset):
    content_type = f"text/plain; charset={charset}"
    assert read("Café", content_type=content_type).passages[0].text == "Café"
    assert "encoding utf-8" in read("Café".encode("latin-1"), content_type=content_type).unreadable


def test_huge_input_is_cut_down():
    wide = read("<html><table><tr><td>a<td colspan=999999999 rowspan=999999999>1")
    assert len(wide.passages[0].cells) == MAX_COLUMNS
    long = read("x\n" * (MAX_PASSAGES + 1), "a.py")
    assert (len(long.passages), long.truncated) == (MAX_PASSAGES, True)
    assert max(len(p.text) for p in read("word " * 9_000, "a.txt").passages) <= MAX_PASSAGE


def test_a_yaml_bomb_is_read_as_its_lines():
    lines = ["a0: &a0 x"] + [f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]" for n in range(12)]
    assert [passage.text for passage in read("\n".join(lines), "a.yaml").passages] == lines
