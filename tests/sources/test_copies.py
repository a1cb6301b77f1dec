import hashlib
import signal
import threading

import pytest

from tests.support.server import Reply

TEXT = "# Sums\n\nThe test has 1,319 problems.\n"
CITED = "https://example.org/sums"


def cite(wiki, page_id, url, front=""):
    wiki.draft(page_id, front=front)
    wiki.edit(page_id, f"https://example.org/{page_id}", url)


def test_each_url_is_fetched_once_and_nothing_is_tracked(wiki, server):
    url, gone = server.serve("/a.md", TEXT), server.url("/gone")
    cite(wiki, "sums", f"{url}#size", front=f"repo_url: {gone}\n")
    cite(wiki, "more", url)
    wiki.write("pages/broken.md", "No front matter.")
    files = wiki.files()
    report = wiki.ok("sources fetch --allow-private --format json").json
    rows = [(each["url"], each["status"], each["pages"]) for each in report["sources"]]
    assert rows == [(url, "new", ["more", "sums"]), (gone, "dead", ["sums"])]
    assert [each["path"] for each in report["unread_pages"]] == ["pages/broken.md"]
    assert len(server.requests) == 2 and wiki.files() == files
    assert "1 source: 1 unchanged." in wiki.ok("sources fetch more --allow-private").stdout


def test_a_run_in_which_nothing_came_fails_and_says_why(wiki, server):
    cite(wiki, "sums", server.serve("/a.md", TEXT))
    result = wiki.run("sources fetch")
    assert result.exit_code == 1 and "--allow-private" in result.stdout
    assert "not a public address" in wiki.run(["sources", "show", server.url("/a.md")]).stderr


def test_ctrl_c_keeps_what_was_fetched(wiki, server):
    is_stalled = threading.Event()

    def stall(request):
        is_stalled.set()
        return Reply(stall=True)

    for n in range(20):
        cite(wiki, f"p{n:02}", server.serve(f"/{n}", TEXT))
    cite(wiki, "sums", server.serve("/last", stall, TEXT))
    with wiki.spawn("sources fetch --allow-private") as process:
        assert is_stalled.wait(60)
        process.send_signal(signal.SIGINT)
        assert b"What was fetched is kept" in process.communicate()[1]
    assert process.returncode == 130
    assert "An interrupted run had done" in wiki.ok("sources fetch --allow-private").stdout


def test_a_saved_file_is_shown_as_it_is_read(wiki):
    wiki.draft("sums")
    wiki.write("saved.md", TEXT + "\nIt rings \x1b[31m no bell.\n")
    added = wiki.ok(f"sources add {CITED}#top saved.md --format json").json
    assert added["hash"] == hashlib.sha256((wiki.root / "saved.md").read_bytes()).hexdigest()
    assert (added["pages"], added["by_hand"]) == (["sums"], True)
    shown = wiki.ok(f"sources show {CITED}").stdout
    assert "The test has 1,319 problems." in shown and "\x1b" not in shown
    assert wiki.ok(f"sources show {CITED} --format json").json["title"] == "Sums"
    assert "No page cites" in wiki.ok(f"sources add {CITED}/ saved.md").stdout


@pytest.mark.parametrize(
    ("command", "code", "words"),
    [
        (f"add empty.md {CITED}", 2, "and then the file"),
        (f"add {CITED} absent.md", 2, "cannot be opened"),
        (f"add {CITED} empty.md", 1, "empty.md cannot be read"),
        (f"show {CITED}", 1, "there is no copy"),
        ("fetch absent", 2, "there is no page"),
    ],
)
def test_a_wrong_call_is_explained(wiki, command, code, words):
    wiki.write("empty.md", "")
    result = wiki.run(f"sources {command}")
    assert result.exit_code == code and words in result.stderr
