"""What is costly to read is read once, and only if the command needs it."""

from editor.claims.jobs import ledger, statements
from editor.wiki import approvals

HOME = "# The sums test\n\nThe dataset has 1,319 problems.\n\nIt is under the MIT License.\n"


def calls_of(monkeypatch, module, name):
    calls, function = [], getattr(module, name)

    def noting(*arguments):
        calls.append(arguments)
        return function(*arguments)

    monkeypatch.setattr(module, name, noting)
    return calls


def recorded(wiki, server, *page_ids):
    for page_id in page_ids:
        wiki.draft(page_id)
        wiki.edit(page_id, f"https://example.org/{page_id}", server.serve(f"/{page_id}.md", HOME))
    wiki.ok("sources fetch --allow-private")
    wiki.sign(*page_ids, reviewer=None)


def test_a_watch_reads_the_ledger_of_unchanged_sources_once(wiki, server, monkeypatch):
    recorded(wiki, server, "quiz", "sums")
    read = calls_of(monkeypatch, ledger, "read_batch")
    pages = wiki.ok("sources watch --allow-private --format json").json["pages"]
    assert ([page["status"] for page in pages], len(read)) == (["unchanged"] * 2, 2)


def test_claims_and_show_divide_a_page_once(wiki, server, monkeypatch):
    recorded(wiki, server, "sums")
    divided = calls_of(monkeypatch, statements, "backed_statements")
    read = calls_of(monkeypatch, ledger, "read_batch")
    wiki.ok("claims sums")
    assert (len(divided), len(read)) == (1, 1)
    wiki.ok("show sums --format json")
    assert len(divided) == 2


def test_one_page_costs_no_reading_of_the_objections_to_others(wiki, monkeypatch):
    wiki.researched("quiz", "sums", "test")
    wiki.ok("review quiz sums test --request-changes Why? --as reviewer")
    (misplaced,) = wiki.root.glob("threads/sums/*.objection.json")
    misplaced = misplaced.rename(wiki.root / "threads/quiz" / misplaced.name)  # as a merge may
    assert wiki.state() == "changes-requested"
    read = calls_of(monkeypatch, approvals, "read_objection")
    assert wiki.state() == "changes-requested"
    assert [wiki.root / path for _, path in read] == [misplaced]
