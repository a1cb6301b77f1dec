import gzip
import itertools
import socket
import zlib

import pytest

from editor.errors import UsageError
from editor.store.web import client
from tests.support.server import Reply, Server, redirect

TEXT = "The test has 1,319 problems, which people wrote for schools."
LOGIN = "<html><title>Sign in</title><body><form><input type=password></form></body></html>"
GZIP = {"Content-Encoding": "gzip"}


def refresh(content, head=""):
    return f'<html>{head}<meta http-equiv="Refresh" content="{content}"><p>Follow the link.</p>'


def words(document):
    return " ".join(passage.text for passage in document.passages)


def test_a_second_fetch_is_conditional_and_only_confirms(server, library, fetch, calendar):
    url = server.serve("/old", redirect("/a.md#top", 301))
    server.serve("/a.md", TEXT)
    first = fetch(url)
    calendar.advance(7)
    assert fetch(url) == first._replace(confirmed=calendar.today)
    assert [request.status for request in server.requests] == [301, 200, 301, 304]
    assert server.requests[0].headers["User-Agent"].startswith("benchwiki/")
    assert words(library.document(f"{url}#part")) == TEXT


def test_a_date_serves_where_there_is_no_tag(server, fetch):
    day = "Tue, 01 Sep 2026 10:00:00 GMT"
    url = server.serve("/a", Reply(TEXT, headers={"ETag": None, "Last-Modified": day}))
    fetch(url), fetch(url)
    assert server.requests[1].headers["If-Modified-Since"] == day


FAILURES = {
    "404": (Reply(status=404), "dead", "404"),
    "410": (Reply(status=410), "dead", "410"),
    "503": (Reply(status=503), "unreachable", "503"),
    "403": (Reply(status=403), "unreadable", "login"),
    "partial": (Reply("The test", status=206), "unreachable", "206"),
    "long pause": (Reply(status=429, headers={"Retry-After": "3600"}), "unreachable", "60 min"),
    "loop": (redirect("/a"), "unreachable", "more than 10"),
    "to a file": (redirect("file:///a"), "unreachable", "not an http"),
    "to the home page": (redirect("/"), "unreadable", "home page"),
    "refresh to a file": (refresh("0; url=file:///a"), "unreachable", "not an http"),
    "refresh to the home page": (refresh("0; url=/"), "unreadable", "home page"),
    "refresh to nothing": (refresh("0; url=/b"), "dead", "404"),
    "moved by script": ("<p>This page has moved to a new address.</p>", "unreadable", "stub"),
    "login wall": (LOGIN, "unreadable", ""),
    "empty": ("", "unreadable", "empty"),
    "cut short": (Reply([b"The test"], headers={"Content-Length": "99"}), "unreachable", "broke"),
    "endless": (Reply(itertools.repeat(b"a" * 65536)), "unreadable", "larger"),
    "bomb": (Reply(gzip.compress(b"a" * 2**21), headers=GZIP), "unreadable", "larger"),
    "not gzip": (Reply("Plain", headers=GZIP), "unreachable", "damaged"),
    "half a gzip": (Reply(gzip.compress(b"a" * 99)[:-9], headers=GZIP), "unreachable", "damaged"),
    "brotli": (Reply("Packed", headers={"Content-Encoding": "br"}), "unreadable", "packed"),
    "wrong charset": ("Größe für Übungen".encode("latin-1"), "unreadable", "encoding"),
}


@pytest.mark.parametrize(("reply", "outcome", "why"), FAILURES.values(), ids=FAILURES)
def test_a_failure_keeps_the_last_copy(server, library, fetch, monkeypatch, reply, outcome, why):
    monkeypatch.setattr(client, "MAX_SOURCE_BYTES", 2**20)
    server.serve("/", "Welcome to the home page of the test.")
    url = server.serve("/a", TEXT, reply)
    good, bad = fetch(url), fetch(url)
    assert (bad.outcome, bad.hash) == (outcome, good.hash)
    assert bad.why and why in bad.why
    assert words(library.document(url)) == TEXT


@pytest.mark.parametrize(
    "reply",
    [
        Reply(gzip.compress(TEXT.encode()), headers=GZIP),
        Reply(zlib.compress(TEXT.encode()), headers={"Content-Encoding": "deflate"}),
        Reply(TEXT.encode("utf-16"), headers={"Content-Type": "text/plain; charset=utf-16"}),
    ],
)
def test_a_body_is_unpacked_and_decoded(server, library, fetch, reply):
    assert words(library.document(fetch(server.serve("/a", reply)).url)) == TEXT


@pytest.mark.long
def test_a_stall_and_a_trickle_end_and_stop_no_other(server, library, monkeypatch):
    def trickle():
        while not server.closing.wait(0.02):
            yield b"a"

    monkeypatch.setattr(client, "REQUEST_SECONDS", 4)
    slow = [server.serve("/stall", Reply(stall=True)), server.serve("/drip", Reply(trickle()))]
    urls = [*slow, "http://[no", server.serve("/a", TEXT)]
    copies = {each.copy.url: each.copy for each in library.refresh(urls, allow_private=True)}
    assert [copies[url].outcome for url in urls] == ["unreachable"] * 3 + ["ok"]
    assert all("too long" in copies[url].why for url in slow)


@pytest.mark.parametrize(
    ("status", "headers", "expected"),
    [
        (429, {"Retry-After": "7"}, [7]),
        (503, {"Retry-After": "Wed, 09 Sep 2026 12:00:30 GMT"}, [30]),
        (429, {"RateLimit": '"api";r=0;t=12'}, [12]),
        (429, {"Retry-After": "soon"}, []),
        (500, {}, []),
    ],
)
def test_a_passing_failure_is_tried_again(server, fetch, waits, status, headers, expected):
    assert fetch(server.serve("/a", Reply(status=status, headers=headers), TEXT)).outcome == "ok"
    assert waits == expected


@pytest.mark.parametrize(
    "stub",
    [
        refresh("0; url=new"),
        refresh("5;URL='/docs/new#top'"),
        refresh("0.5, docs/new", '<base href="/">'),
        Reply("Follow the link.", headers={"Refresh": "0; url=new"}),
    ],
)
def test_a_refresh_is_followed(server, library, fetch, stub):
    server.serve("/docs/new", TEXT)
    assert words(library.document(fetch(server.serve("/docs/old", stub)).url)) == TEXT


@pytest.mark.parametrize(
    "page",
    [
        refresh("10"),
        refresh("10; url=/a"),
        refresh("900; url=/logout"),
        f"<noscript>{refresh('0; url=/plain')}</noscript>",
        f"<!-- {refresh('0; url=/old')} -->",
    ],
)
def test_a_page_that_stays_is_read(server, library, fetch, page):
    assert TEXT in words(library.document(fetch(server.serve("/a", f"{page}<p>{TEXT}</p>")).url))


def test_refreshes_count_as_redirects(server, fetch):
    server.serve("/b", refresh("0; url=/a"))
    assert "more than 10" in fetch(server.serve("/a", refresh("0; url=/b"))).why


def test_a_few_words_do_not_replace_a_long_copy(server, fetch):
    url = server.serve("/a", f"{TEXT}\n\n" * 20, "Our new website is on its way.")
    good, stub = fetch(url), fetch(url)
    assert (stub.outcome, stub.hash) == ("unreadable", good.hash)
    assert "on its way" in stub.why


def test_a_private_address_is_not_asked(server, fetch):
    assert "--allow-private" in fetch(server.serve("/a", TEXT), allow_private=False).why
    assert not server.requests


@pytest.mark.parametrize("send_on", [redirect, lambda url: refresh(f"0; url={url}")])
def test_nor_is_it_after_a_redirect(internet, fetch, send_on):
    internet.serve("/site.test/a", send_on(internet.url("/b")))
    assert "--allow-private" in fetch("https://site.test/a", allow_private=False).why
    assert len(internet.requests) == 1


@pytest.mark.parametrize("changes_its_answer", [False, True])
def test_nor_by_way_of_a_name(server, fetch, monkeypatch, changes_its_answer):
    look_up, answers = socket.getaddrinfo, [[]] * changes_its_answer

    def to_the_server(host, *rest, **options):
        return answers.pop() if answers else look_up("127.0.0.1", *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", to_the_server)
    copy = fetch(f"http://site.test:{server.server_port}/a", allow_private=False)
    assert "site.test is not a public address" in copy.why
    assert not server.requests


def test_the_users_proxy_is_used_though_it_is_private(server, fetch, monkeypatch):
    async def no_addresses(url):
        return []

    monkeypatch.setattr(client, "addresses_of", no_addresses)
    monkeypatch.setenv("HTTP_PROXY", server.url())
    server.serve("http://site.test/a", TEXT)
    assert fetch("http://site.test/a", allow_private=False).outcome == "ok"


def test_a_proxy_that_cannot_be_used_is_an_error(server, fetch, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "gopher://127.0.0.1")
    with pytest.raises(UsageError, match="HTTP_PROXY"):
        fetch(server.url("/a"))


def test_a_host_that_is_down_is_unreachable(fetch):
    with Server() as gone:
        url = gone.url("/a")
    assert fetch(url).why.startswith("no connection to 127.0.0.1")


def test_an_interrupted_run_goes_on_and_the_next_starts_afresh(server, library):
    urls = [server.serve(f"/{n}", f"{TEXT} It is number {n}.") for n in range(30)]
    run = library.refresh(urls, allow_private=True)
    done = {next(run).copy.url for _ in range(5)}
    run.close()
    second = list(library.refresh(urls, allow_private=True))
    assert {each.copy.url for each in second if each.is_resumed} == done
    assert [each.status for each in second] == ["new"] * 30
    assert all(len(server.asked(url.removeprefix(server.url()))) == 1 for url in done)
    assert {each.status for each in library.refresh(urls, allow_private=True)} == {"unchanged"}


def test_a_new_copy_takes_the_place_of_the_old(wiki, server, library, fetch):
    texts = [f"The test has {n} problems." for n in (7, 8)]
    url = server.serve("/a", *texts)
    _, new = [fetch(url).hash for _ in texts]
    assert words(library.document(url)) == texts[1]
    assert [path.parent.name for path in (wiki.root / ".git").rglob("*.copy")] == [new]


def test_a_copy_is_read_once_by_each_version_of_benchwiki(server, library, fetch, monkeypatch):
    url = fetch(server.serve("/a.md", "# Sums\n\n| Model | Score |\n|-|-|\n| A | 7 |\n")).url
    cached, read = library.document(url), []
    with monkeypatch.context() as patch:
        patch.setattr("editor.sources.jobs.library._read", read.append)
        assert library.document(url) == cached and not read
    monkeypatch.setattr("editor.store.cache._tool_version", lambda: b"newer")
    assert library.document(url) == cached
    with monkeypatch.context() as patch:
        patch.setattr("editor.store.cache._tool_version", lambda: b"newest")
        patch.setattr(
            "editor.sources.jobs.library._read", lambda parts: cached._replace(title="Again")
        )
        assert library.document(url).title == "Again"


@pytest.mark.parametrize("files", ["urls/*", "copies/*/*", "copies/*/*.json"])
def test_a_damaged_cache_is_mended_by_fetching(wiki, server, library, fetch, files):
    url = fetch(server.serve("/a", TEXT)).url
    for file in (wiki.root / ".git/benchwiki/sources").glob(files):
        file.write_bytes(file.read_bytes()[:-9])
    assert library.document(url) is None or words(library.document(url)) == TEXT
    assert words(library.document(fetch(url).url)) == TEXT


@pytest.mark.parametrize("url", ["https://example.org/paper", "https://example.org/paper.html"])
def test_a_saved_text_file_keeps_what_looks_like_a_tag(library, url):
    text = "The result stands between <answer> and </answer> tags."
    library.add(url, text.encode(), "saved.txt")
    assert words(library.document(url)) == text


def test_a_copy_added_by_hand_yields_only_to_the_real_text(server, library, fetch):
    url = server.serve("/a", LOGIN, "An abstract of it.", TEXT.replace("1,319", "1,320"))
    added = library.add(url, TEXT.encode(), "saved.txt")
    for _ in range(2):
        assert fetch(url)._replace(outcome="ok", why="") == added
    assert not fetch(url).by_hand
    assert "1,320" in words(library.document(url))


@pytest.mark.parametrize(
    ("name", "text", "passage"),
    [
        ("Scores.CSV", "Model,Score\nAnt,1.5\n", "Model: Ant | Score: 1.5"),
        ("notes.md", "It has *500* items.\n", "It has 500 items."),
        ("notes.txt", "# 5 has `500` items.\n", "# 5 has `500` items."),
        ("task.yml", "Size: 500\nName: Quiz\n", "Size: 500"),
    ],
)
def test_a_saved_file_is_read_as_its_suffix_says(library, name, text, passage):
    library.add("https://example.org/scores", text.encode(), name)
    assert library.document("https://example.org/scores").passages[0].text == passage
