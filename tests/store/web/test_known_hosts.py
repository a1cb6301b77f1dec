"""A local server answers here as the documentation of each host says."""

import base64
import json

import httpx
import pytest

from tests.support.server import Reply, redirect

API = "/api.github.com/repos/o/r"
README = "# Sums\n\nThe test has 1,319 problems.\n"
FEED = """<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom"><title>Query</title><updated>{today}</updated>
<entry><id>http://arxiv.org/abs/2101.00001v2</id><title>Sums for schools</title>
<published>2021-01-04T10:00:00Z</published><summary>We wrote word problems.</summary>
<author><name>A. Researcher</name></author></entry></feed>"""


def github_file(name, text):
    content = base64.encodebytes(text.encode()).decode()
    url = f"https://github.com/o/r/blob/main/{name}"
    return json.dumps({"encoding": "base64", "content": content, "html_url": url})


@pytest.fixture
def read(library, fetch):
    def text_of(url):
        assert fetch(url, allow_private=False).why == ""
        return " ".join(passage.text for passage in library.document(url).passages)

    return text_of


def test_a_repository_is_its_readme_and_its_licence(internet, read, fetch):
    internet.serve(f"{API}/readme", github_file("README.md", README))
    internet.serve(f"{API}/license", github_file("LICENSE", "MIT License\n\nCopyright 2021"))
    text = read("https://github.com/o/r")
    assert "1,319" in text and "MIT" in text
    assert read("https://github.com/o/r") == text
    assert [request.status for request in internet.requests] == [200, 200, 304, 304]


def test_a_licence_may_be_absent_but_not_out_of_reach(internet, read, fetch):
    internet.serve(f"{API}/readme", github_file("README.md", README))
    assert "1,319" in read("https://github.com/o/r")
    internet.serve(f"{API}/license", Reply(status=502))
    assert fetch("https://github.com/o/r").outcome == "unreachable"


def test_only_the_cited_url_says_that_it_is_dead(internet, read, fetch):
    assert fetch("https://github.com/o/r").outcome == "dead"
    internet.serve("/github.com/o/r", README)
    assert "1,319" in read("https://github.com/o/r")


def for_members(body):
    return lambda request: body if request.headers["Authorization"] else Reply(status=404)


def sent_the_token(server):
    return [each.path for each in server.requests if each.headers["Authorization"]]


@pytest.mark.parametrize(
    "url",
    [
        "https://github.com/o/r",
        f"https:/{API}",
        f"https:/{API}/readme",
        f"https:/{API}/contents/a.md",
        "https://site.test/away",
        "https://github.com/o/moved",
        "https://huggingface.co/datasets/o/d",
        "https://huggingface.co/datasets/o/d/blob/main/README.md",
    ],
)
def test_a_token_reads_nothing_private(internet, fetch, monkeypatch, url):
    monkeypatch.setenv("GITHUB_TOKEN", "made-up")
    monkeypatch.setenv("HF_TOKEN", "made-up")
    internet.serve(API, for_members('{"private": true, "description": "It has 7 problems."}'))
    internet.serve(f"{API}/readme", for_members(github_file("README.md", README)))
    internet.serve(f"{API}/contents/a.md", for_members(README))
    internet.serve("/huggingface.co/datasets/o/d/resolve/main/README.md", for_members(README))
    internet.serve("/api.github.com/repos/o/moved", '{"private": false}')
    for path in ("/site.test/away", "/api.github.com/repos/o/moved/readme"):
        internet.serve(path, redirect(f"https:/{API}/readme"))
    copy = fetch(url)
    assert (copy.outcome, copy.hash) == ("dead", "")
    assert {path for path in sent_the_token(internet) if "moved" not in path} <= {API}


def test_the_token_goes_to_a_public_repository_and_no_further(internet, read, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "made-up\n")
    internet.serve(API, '{"private": false, "visibility": "public"}')
    internet.serve(f"{API}/readme", redirect("https://files.test/a"))
    internet.serve("/files.test/a", github_file("README.md", README))
    assert "1,319" in read("https://github.com/o/r")
    assert sent_the_token(internet) == [API, f"{API}/readme", f"{API}/license"]


def test_a_wrong_token_is_named(internet, fetch, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "made-up")
    internet.serve(API, Reply(status=401))
    assert "does not accept GITHUB_TOKEN" in fetch("https://github.com/o/r").why


def test_github_is_left_alone_once_its_limit_is_reached(internet, library, calendar):
    reset = str(int(calendar.now().timestamp()) + 1800)
    limit = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": reset}
    internet.serve(f"{API}/readme", Reply(status=403, headers=limit))
    whys = [e.copy.why for e in library.refresh(f"https://github.com/o/{name}" for name in "rst")]
    assert len(whys) == 3 and all("30 min; with GITHUB_TOKEN" in why for why in whys)
    assert len(internet.requests) == 1


def test_a_paper_comes_with_its_metadata_at_arxivs_pace(internet, read, library, waits):
    url = "https://arxiv.org/abs/2101.00001"
    internet.serve("/export.arxiv.org/pdf/2101.00001", README)
    feeds = [FEED.format(today=day) for day in ("2026-09-09", "2026-09-10")]
    internet.serve("/export.arxiv.org/api/query?id_list=2101.00001", *feeds, "Rate exceeded.")
    text = read(url)
    assert "1,319" in text and "A. Researcher" in text
    assert waits == [3]
    assert [next(e.status for e in list(library.refresh([url]))) for _ in range(2)] == [
        "unchanged",
        "unreachable",
    ]


def test_a_dataset_is_its_card_and_its_lasting_facts(internet, read, library):
    url = "https://huggingface.co/datasets/o/d"
    internet.serve("/huggingface.co/datasets/o/d/resolve/main/README.md", README)
    facts = [json.dumps({"id": "o/d", "tags": ["license:mit"], "likes": n}) for n in (1, 2)]
    internet.serve("/huggingface.co/api/datasets/o/d", *facts)
    text = read(url)
    assert "1,319" in text and "mit" in text.lower()
    assert [each.status for each in library.refresh([url])] == ["unchanged"]


@pytest.mark.parametrize(("pacing", "expected"), [("", [1, 1]), ("off", [])])
def test_each_host_has_its_own_pace(internet, library, waits, monkeypatch, pacing, expected):
    monkeypatch.setenv("BENCHWIKI_PACING", pacing)
    list(library.refresh(f"https://{p}" for p in ("a.test/1", "a.test/2", "a.test/3", "b.test/1")))
    assert waits == expected


def test_a_host_that_takes_no_connection_is_given_up(internet, library, monkeypatch):
    tried = []

    async def refuse(transport, request):
        tried.append(request)
        raise httpx.ConnectError("refused")

    monkeypatch.setattr(httpx.AsyncHTTPTransport, "handle_async_request", refuse)
    statuses = [each.status for each in library.refresh(f"https://a.test/{n}" for n in range(9))]
    assert (statuses, len(tried)) == (["unreachable"] * 9, 6)


SECONDARY = Reply('{"message": "You have exceeded a secondary rate limit."}', status=403)


@pytest.mark.parametrize(
    ("asked", "reply", "cited", "requests"),
    [
        ("/a.test/1", Reply(status=429), "a.test/1 a.test/2 www.a.test/3", 3),
        ("/a.test/1", Reply(status=429, headers={"Retry-After": "5"}), "a.test/1 a.test/2", 3),
        (f"{API}/readme", SECONDARY, "github.com/o/r github.com/o/s", 1),
        (f"{API}/readme", Reply(status=429), "github.com/o/r github.com/o/s", 1),
        ("/huggingface.co/blog/a", Reply(status=429), "huggingface.co/blog/a hf.co/blog/b", 1),
        (
            "/export.arxiv.org/pdf/2101.00001",
            Reply(status=403),
            "arxiv.org/abs/2101.00001 arxiv.org/html/2101.00002 www.arxiv.org/list/cs",
            1,
        ),
    ],
)
def test_a_host_that_refuses_is_left_alone(internet, library, asked, reply, cited, requests):
    internet.serve(asked, reply)
    first, *rest = library.refresh(f"https://{each}" for each in cited.split())
    assert (first.status, first.is_limited, first.is_tried) == ("unreachable", True, True)
    assert {(each.status, each.is_tried) for each in rest} == {("unreachable", False)}
    assert len(internet.requests) == requests


def test_a_block_holds_for_all_of_githubs_hosts(internet, library, monkeypatch):
    monkeypatch.setattr("editor.store.web.run._AT_ONCE", 1)
    internet.serve(f"{API}/readme", SECONDARY)
    paths = ("o/r", "o/r/blob/main/a.md", "o/r/issues/1")
    outcomes = library.refresh(f"https://github.com/{path}" for path in paths)
    assert [each.is_tried for each in outcomes] == [True, False, False]


def test_runs_that_hit_a_limit_take_turns(internet, library):
    urls, got = [f"https://a.test/{n}" for n in range(9)], set()

    def three_a_run(request):
        is_spent = len(internet.requests) > 3
        return Reply(status=429, headers={"Retry-After": "3600"}) if is_spent else README

    for n in range(9):
        internet.serve(f"/a.test/{n}", three_a_run)
    for _ in range(3):
        internet.requests.clear()
        got |= {each.copy.url for each in library.refresh(urls) if each.copy.outcome == "ok"}
    assert got == set(urls)


def test_a_url_that_is_always_refused_does_not_starve_the_rest(internet, library):
    internet.serve("/a.test/1", Reply(status=429))
    internet.serve("/a.test/2", README)
    for _ in range(3):
        list(library.refresh(["https://a.test/1", "https://a.test/2"]))
    assert library.copy("https://a.test/2").outcome == "ok"


@pytest.mark.parametrize(("code", "outcome"), [(None, "dead"), ("GatedRepo", "unreadable")])
def test_the_hubs_401_means_gone_unless_it_is_gated(internet, fetch, code, outcome):
    card = Reply(status=401, headers={"X-Error-Code": code})
    internet.serve("/huggingface.co/datasets/o/d/resolve/main/README.md", card)
    internet.serve("/huggingface.co/datasets/o/d", Reply(status=401))
    assert fetch("https://huggingface.co/datasets/o/d").outcome == outcome


def test_the_hubs_pages_are_asked_for_more_slowly(internet, library, waits):
    paths = ("blog/a", "api/models/o/m", "o/m/resolve/main/a.md", "blog/b")
    list(library.refresh(f"https://huggingface.co/{path}" for path in paths))
    assert waits == [3, 0.6, 0.6]
