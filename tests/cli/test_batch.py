"""What a batch job relies on: pages as JSON, parts of lists, and errors as JSON."""

import pytest

from editor import api
from tests.support.wiki import run_in

IDS = ["alpha", "beta", "delta", "gamma", "kappa"]


def ids_in(data):
    pages = [page for group in data.get("groups", [data]) for page in group.get("pages", ())]
    return [page["id"] for page in pages or data.get("rows", ())]


def test_every_list_is_paged_and_sharded_alike(wiki):
    wiki.researched(*IDS)
    named = " ".join(IDS)
    for command in (
        "status", "review --as reviewer", "review --queue --as reviewer", "search test", "claims",
        f"threads {named}", f"eligibility {named}", "sources watch --offline",
    ):  # fmt: skip
        whole = wiki.ok(f"{command} --format json").json
        assert (ids_in(whole), "total" in whole) == (IDS, False)
        part = wiki.ok(f"{command} --offset 1 --limit 2 --format json").json
        assert (ids_in(part), part["total"], part["next_offset"]) == (IDS[1:3], 5, 3)
        shard = wiki.ok(f"{command} --shard 1/2 --format json").json
        assert (ids_in(shard), shard["next_offset"]) == (api.Window(shard="1/2").cut(IDS)[0], None)
    log = wiki.ok("log alpha --offset 0 --format json").json
    assert log["total"] == len(log["entries"]) > 0
    assert wiki.ok("sources fetch --offset 5 --format json").json["sources"] == []
    assert wiki.ok("claims --limit 2").stderr == "Shown: 1 to 2 of 5. For more: --offset 2\n"
    beyond = wiki.ok("review --queue --as reviewer --offset 9")
    assert (beyond.stdout, beyond.stderr) == ("", "Shown: none of 5.\n")


def test_shards_stay_disjoint_and_complete_while_ids_come_and_go():
    ids = [f"page_{number}" for number in range(200)]
    shards = [api.Window(shard=f"{k}/3").cut(ids)[0] for k in (1, 2, 3)]
    assert sorted(each for shard in shards for each in shard) == sorted(ids)
    assert min(map(len, shards)) > 40
    assert api.Window(shard="2/3").cut(ids[50:])[0] == [i for i in shards[1] if i in ids[50:]]
    # The SHA-256 of "abc" ends in 0xad.
    assert api.Window(shard=f"{0xAD + 1}/256").cut(["abc"])[0] == ["abc"]


def test_show_gives_all_that_a_review_needs(wiki):
    wiki.approved("sums")
    wiki.edit("sums", "1319", "1320")
    wiki.ok("amend sums --as amender --reason Miscounted")
    page = wiki.ok("show sums --as reviewer --format json").json
    assert (page["fields"]["dataset"]["size"], page["changes"][0]["old"]) == (1320, 1319)
    assert wiki.text("sums").endswith(page["body"])
    with api.Wiki.open(wiki.root) as opened:
        assert api.to_json(api.show(opened, "sums", "reviewer")) == page
    text = wiki.ok("show sums --as amender").stdout
    assert all(each in text for each in ("Miscounted", "cannot review", "last approval"))
    wiki.ok(f"review sums --as reviewer --approve --expect {page['review']['digest']}")


def test_an_unreadable_page_is_shown_as_harmless_text(wiki):
    wiki.write("pages/sums.md", "No \x1b[31mfields.\n")
    page = wiki.ok("show sums --format json").json
    assert (page["fields"], page["text"]) == (None, wiki.text("sums"))
    for command in ("show sums", "search no"):
        text = wiki.ok(command).stdout
        assert "fields." in text
        assert "\x1b" not in text


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("show nothing --format json", "no-such-page"),
        ("show --format=JSON", "usage"),
        ("status --no-such-flag --format json", "usage"),
        ("no-such-command --format json", "usage"),
        ("-C nowhere status --format json", "usage"),
        ("status --shard 0/2 --format json", "invalid-argument"),
        ("status --shard 3/2 --format json", "invalid-argument"),
        ("status --limit 0 --format json", "invalid-argument"),
        ("status --offset -1 --format json", "invalid-argument"),
        ("review sums --approve --limit 1 --format json", "usage"),
    ],
)
def test_a_failure_is_printed_as_json(wiki, command, code):
    result = wiki.run(command)
    assert (result.exit_code, result.json["error"]["code"]) == (2, code)
    assert result.json["error"]["message"] in result.stderr
    assert result.json["error"]["fix"]


def test_json_is_printed_without_a_wiki_and_only_if_asked_for(tmp_path):
    assert run_in(tmp_path, "status --format json").json["error"]["code"] == "usage"
    assert run_in(tmp_path, "status --format json --format text").stdout == ""
    assert run_in(tmp_path, "search -- --format json").stdout == ""


def raising(kind):
    def fail(*arguments):
        raise kind

    return fail


@pytest.mark.parametrize(
    ("kind", "exit_code", "code"),
    [(KeyError, 3, "internal"), (KeyboardInterrupt, 130, "interrupted")],
)
def test_a_crash_is_the_one_document_or_follows_it_in_silence(
    wiki, monkeypatch, tmp_path, kind, exit_code, code
):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setattr(api.Watched, "needs_attention", property(raising(kind)))
    after = wiki.run("sources watch --offline --format json")
    assert (after.exit_code, after.json["pages"]) == (exit_code, [])
    monkeypatch.setattr("editor.ui.terminal.open_wiki", raising(kind))
    before = wiki.run("status --format json")
    assert (before.exit_code, before.json["error"]["code"]) == (exit_code, code)
