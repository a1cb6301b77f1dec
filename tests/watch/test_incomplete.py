import pytest

from tests.support.server import Reply

HOME = "# The sums test\n\nThe dataset has 1,319 problems.\n"
WATCH = "sources watch --allow-private"


@pytest.fixture
def ids(wiki, server):
    """Six recorded pages, each with a source of its own on the server."""
    ids = [f"sums_{letter}" for letter in "abcdef"]
    for page_id in ids:
        wiki.draft(page_id)
        url = server.serve(f"/{page_id}.md", HOME)
        wiki.edit(page_id, f"https://example.org/{page_id}", url)
    wiki.ok("sources fetch --allow-private")
    wiki.ok("sources record")
    return ids


def test_a_watch_that_was_refused_fails_and_counts_what_it_left(wiki, server, ids, monkeypatch):
    monkeypatch.setattr("editor.store.web.pacing._AT_ONCE_UNPACED", 1)
    for page_id in ids:
        server.serve(f"/{page_id}.md", Reply(status=429))
    result = wiki.run(f"{WATCH} --format json")
    assert (result.exit_code, result.json["incomplete"], result.json["not_tried"]) == (1, True, 5)
    assert {page["status"] for page in result.json["pages"]} == {"unreachable"}
    for command in (WATCH, f"{WATCH} --format markdown", "sources fetch --allow-private"):
        assert "5 URLs were not tried" in wiki.run(command).stdout
    assert wiki.run("sources watch --offline").exit_code == 1


def test_one_outage_does_not_fail_a_watch_but_a_total_one_does(wiki, server, ids):
    server.serve(f"/{ids[0]}.md", Reply(status=500))
    assert "1 unreachable" in wiki.ok(WATCH).stdout
    for page_id in ids:
        server.serve(f"/{page_id}.md", Reply(status=500))
    result = wiki.run(WATCH)
    assert result.exit_code == 1
    assert "No source could be read" in result.stdout
