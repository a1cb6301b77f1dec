import shutil

import pytest

from editor.review.jobs.groups import review_groups
from editor.review.views.text import renewal_text
from editor.review.views.wording import checklist
from editor.sources.jobs.library import Library
from editor.store import parallel
from editor.wiki.wiki import Wiki
from tests.support.server import Reply
from tests.support.statements import statement
from tests.support.variants import mostly_long

URL = "https://example.org/sums"
HOME = "# The sums test\n\nThe dataset has 1,319 problems.\n\nIt is under the MIT License.\n"


def give(wiki, text, url=URL):
    with Wiki.open(wiki.root) as opened:
        Library(opened).add(url, text.encode(), "copy.md")


def watch(wiki, options="--offline"):
    result = wiki.run(f"sources watch --format json {options}")
    return result.exit_code, result.json["pages"]


def status_of(wiki, options="--offline"):
    return watch(wiki, options)[1][0]["status"]


@pytest.fixture
def recorded(wiki):
    wiki.approved("sums")
    give(wiki, HOME)
    wiki.ok("sources record")
    return wiki


def test_recording_commits_once_and_voids_nothing(recorded):
    head = recorded.head
    assert recorded.git("grep", "The dataset has 1,319 problems.", "HEAD", "--", "citations/sums")
    recorded.calendar.advance(7)
    give(recorded, HOME)
    assert "nothing new" in recorded.ok("sources record").stdout
    assert (recorded.head, recorded.state(), status_of(recorded)) == (head, "approved", "unchanged")


def test_workers_record_what_one_process_does_and_report_damage(recorded, monkeypatch):
    recorded.approved("apples", "pears")
    recorded.write("citations/apples.yaml", "sources:\n  - url: [\n")
    (record,) = (recorded.root / "citations/sums").iterdir()
    expected = record.read_bytes()
    record.unlink()
    monkeypatch.setattr(parallel, "_cores", lambda: 2)
    monkeypatch.setattr(parallel, "_WORTH_A_FORK", 0)
    monkeypatch.setattr(parallel, "_can_fork", lambda: True)  # the only thread serves sources
    result = recorded.run("sources record --no-commit")
    assert (result.exit_code, record.read_bytes()) == (1, expected)
    assert "citations/apples.yaml:3" in result.stderr


def test_a_moved_fact_is_reported_from_the_record_alone(recorded, tmp_path):
    clone = recorded.clone(tmp_path / "clone")
    assert status_of(clone) == "unreachable"
    give(clone, HOME.replace("1,319 problems", "1,419 problems <b>|@all"))
    moved = [{"path": "dataset.size", "value": "1319", "was": "1,319", "now": "1,419"}]
    moved[0] |= {"statement": statement(clone, "dataset.size")["id"], "text": "1319"}
    sources = [{"url": URL, "status": "moved", "moved": moved, "lost": []}]
    assert watch(clone) == (1, [{"id": "sums", "status": "moved", "sources": sources}])
    assert "1319 is now 1,419" in clone.run("sources watch --offline").stdout
    report = clone.run("sources watch --offline --format markdown").stdout
    assert "### Facts that moved (1)" in report
    assert "@all" not in report
    clone.edit("sums", "size: 1319", "size: 1419")
    assert status_of(clone) == "holds"


def test_status_puts_moved_pages_first_until_they_are_mended(recorded):
    recorded.approved("apples")
    give(recorded, HOME.replace("1,319", "1,419"))
    watch(recorded)
    watch(recorded, "apples --offline")
    for form in ("text", "json", "html"):
        shown = recorded.ok(f"status --format {form}").stdout
        assert shown.index("sums") < shown.index("1,419") < shown.index("apples")
    assert "### Facts moved (1)" in recorded.ok("status --format markdown").stdout
    assert "1319 is now 1,419" in recorded.ok("sources record").stdout
    assert status_of(recorded, "sums --offline") == "moved" and recorded.status()["moved"]
    recorded.edit("sums", "size: 1319", "size: 1419")
    recorded.ok("sources record")
    assert status_of(recorded, "sums --offline") == "unchanged" and recorded.status()["moved"] == []


def test_a_copy_older_than_the_record_neither_moves_nor_replaces_it(recorded, tmp_path):
    clone = recorded.clone(tmp_path / "clone")
    give(clone, HOME.replace("1,319", "1,219"))
    recorded.calendar.advance(3)
    give(recorded, HOME + "\nThank you.\n")
    recorded.ok("sources record")
    clone.git("pull", "--quiet")
    assert status_of(clone) == "unreachable"
    assert "nothing new" in clone.ok("sources record").stdout


def test_each_answer_of_a_server_has_its_status(wiki, server):
    url, online = server.serve("/sums.md", HOME), "--allow-private"
    wiki.draft()
    wiki.edit("sums", URL, url)
    assert status_of(wiki, online) == "unrecorded"
    wiki.ok("sources record")
    script = '<html><body><div id="root"></div><script src="app.js"></script></body></html>'
    for reply, code, status in [
        (HOME, 0, "unchanged"),
        (HOME + "\nThank you.\n", 0, "holds"),
        (Reply(script, headers={"Content-Type": "text/html"}), 0, "unreachable"),
        ("# The sums test\n\nThis page is being rewritten from the start.\n", 0, "changed"),
        (Reply(status=404), 1, "dead"),
    ]:
        server.serve("/sums.md", reply)
        exit_code, (page,) = watch(wiki, online)
        assert (exit_code, page["status"]) == (code, status)


def test_a_damaged_file_is_located_and_stops_no_other_page(recorded):
    recorded.approved("apples")
    recorded.write("citations/apples.yaml", "sources:\n  - url: [\n")
    assert "citations" in recorded.rules_broken()
    for command in ("sources watch --offline", "sources record", "renew apples --offline"):
        result = recorded.run(command)
        assert (result.exit_code, "citations/apples.yaml:3" in result.stderr) == (1, True)
    assert [page["status"] for page in watch(recorded)[1]] == ["unrecorded", "unchanged"]


def test_citations_follow_a_rename(recorded):
    recorded.ok("rename sums totals --as amender")
    assert [path.split("/")[1] for path in recorded.files() if path.endswith(".json")] == ["totals"]
    assert status_of(recorded) == "unchanged"


def test_renewal_dates_records_and_signs_in_one_commit(recorded):
    recorded.approved("apples")
    give(recorded, HOME, "https://example.org/apples")
    recorded.ok("sources record")
    recorded.calendar.advance(200)
    assert "not opened in 30 days" in recorded.run("renew sums --offline").stderr
    give(recorded, HOME.replace("# The sums test", ""))
    give(recorded, HOME, "https://example.org/apples")
    head = recorded.head
    recorded.hook(
        "pre-commit", "f=$(git diff --cached --name-only citations); echo >> $f; git add $f"
    )
    recorded.ok("renew sums apples --offline --as researcher")
    shutil.rmtree(recorded.root / ".git/hooks")
    assert recorded.git("rev-parse", "HEAD~") == head
    assert len(recorded.git("diff", "--name-only", head, "HEAD").split()) == 3
    assert f"accessed: {recorded.calendar.today}" in recorded.text("sums").replace('"', "")
    assert (recorded.state(), status_of(recorded)) == ("researched", "unchanged")
    with Wiki.open(recorded.root) as opened:
        (group,) = review_groups(opened, name="reviewer").groups
    changes = {page.id: page.source_changes for page in group.pages}
    assert [(each.recorded_late, each.reworded) for each in changes["apples"]] == [(True, [])]
    assert [(each.standing, each.is_doubtful) for each in changes["sums"]] == [(2, False)]
    assert recorded.run("review sums --approve --as researcher").exit_code == 1
    recorded.ok("review sums apples --approve --as reviewer")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda wiki: give(wiki, HOME.replace("1,319", "1,419")), "(moved)"),
        (lambda wiki: give(wiki, "# The sums test\n\nIt is being rewritten.\n"), "(changed)"),
        (lambda wiki: shutil.rmtree(wiki.root / "citations"), "(unrecorded)"),
        (lambda wiki: wiki.edit("sums", "Word problems", "Riddles"), "sums is changed"),
        (lambda wiki: wiki.sign("sums", reviewer=None), "sums is researched"),
        (
            lambda wiki: (wiki.sign("sums", reviewer=None), wiki.calendar.advance(200)),
            "not approved as it stands",
        ),
    ],
)
def test_renewal_refuses_a_page_that_needs_a_person(recorded, spoil, message):
    spoil(recorded)
    before = recorded.files()
    result = recorded.run("renew sums --offline")
    assert (result.exit_code, recorded.files()) == (1, before)
    assert message in result.stderr


def test_renewing_the_research_of_the_same_day_does_not_unpublish_the_page(wiki):
    wiki.draft()
    wiki.edit("sums", "2026-09-01", str(wiki.calendar.today))
    give(wiki, HOME)
    wiki.sign("sums")
    result = wiki.run("renew sums --offline --as researcher")
    assert "sums" in wiki.release()
    assert (result.exit_code, "nothing to renew" in result.stderr) == (1, True)


def test_renewal_is_all_or_none_unless_it_keeps_going(recorded):
    recorded.approved("apples")
    assert recorded.run("renew sums apples --offline").exit_code == 1
    assert recorded.state() == "approved"
    result = recorded.run("renew sums apples --offline --keep-going --format json")
    assert (result.exit_code, result.json["signed"]) == (1, ["sums"])


def test_all_that_is_due_is_renewed_or_explained(recorded):
    recorded.approved("apples", "edited")
    recorded.edit("edited", "1319", "1320")
    head = recorded.commit()
    assert "No page has expired, or will within 0 days." in recorded.ok("renew --due 0").stdout
    assert recorded.head == head
    recorded.calendar.advance(160)
    recorded.approved("fresh")
    give(recorded, HOME)
    due = recorded.ok("status --due 20 --format ids").stdout.split()
    assert recorded.ok("renew --due 19 --offline --format json").json["signed"] == []
    result = recorded.run("renew --due 20 --offline --format json")
    why = {each["id"]: each["message"] for each in result.json["refused"]}
    assert (result.exit_code, result.json["signed"], [*why, "sums"]) == (1, ["sums"], due)
    assert "(unrecorded)" in why["apples"] and "edited is changed" in why["edited"]
    assert (recorded.state(), recorded.state("fresh")) == ("researched", "approved")
    assert recorded.run("renew sums --due 20").exit_code == 2


def test_renewing_what_is_due_fetches_only_for_pages_that_it_could_renew(wiki, server):
    for page_id in ("sums", "waiting"):
        wiki.draft(page_id)
        wiki.edit(page_id, f"https://example.org/{page_id}", server.serve(f"/{page_id}.md", HOME))
    wiki.ok("sources fetch sums --allow-private")
    wiki.sign("sums")
    wiki.sign("waiting", reviewer=None)
    wiki.calendar.advance(200)
    assert wiki.run("renew --due 0 --allow-private --format json").json["signed"] == ["sums"]
    assert wiki.run(["sources", "show", server.serve("/waiting.md", HOME)]).exit_code != 0


def test_the_ids_of_a_watch_are_those_that_need_a_person(recorded):
    assert recorded.ok("sources watch --offline --format ids").stdout == ""
    give(recorded, MOVED)
    assert recorded.run("sources watch --offline --format ids").stdout == "sums\n"


MOVED = HOME.replace("1,319", "1,419")


@pytest.mark.parametrize("is_recorded_in_time", mostly_long([True, False], every=2))
@pytest.mark.parametrize(
    ("text", "message"),
    [(MOVED, "1319 is now 1,419"), ("# The sums test\n\nIt is gone.\n", "no longer stated")],
)
def test_recording_again_lets_no_move_be_renewed(recorded, is_recorded_in_time, text, message):
    if is_recorded_in_time:
        recorded.calendar.advance(1)
        recorded.sign("sums")
    give(recorded, text)
    recorded.ok("sources record")
    result = recorded.run("renew sums --offline")
    assert (result.exit_code, recorded.state()) == (1, "approved")
    assert message in " ".join(result.stderr.split())


@pytest.mark.parametrize("text", [MOVED, "# The sums test\n\nIt is gone.\n"])
def test_deleting_the_record_lets_no_move_be_renewed(recorded, text):
    recorded.calendar.advance(1)
    recorded.sign("sums")
    recorded.git("rm", "-r", "citations")
    recorded.commit()
    give(recorded, text)
    recorded.ok("sources record")
    result = recorded.run("renew sums --offline")
    assert (result.exit_code, recorded.state(), "1319" in result.stderr) == (1, "approved", True)


def test_a_page_that_differs_from_its_first_record_is_not_renewed(wiki):
    wiki.approved("sums")
    give(wiki, "---\ndataset_info:\n  splits:\n  - name: test\n    num_examples: 1391\n---\n")
    wiki.ok("sources record")
    assert "differs from it on 1319" in wiki.run("renew sums --offline").stderr


def test_a_value_that_its_first_record_lacks_is_renewed_only_after_research(wiki):
    wiki.approved("sums")
    give(wiki, "# The sums test\n\nThis page is being rewritten from the start.\n")
    wiki.ok("sources record")
    result = wiki.run("renew sums --offline")
    assert (result.exit_code, wiki.state()) == (1, "approved")
    assert "1319 is not found, MIT is not found" in " ".join(result.stderr.split())
    wiki.calendar.advance(1)
    wiki.sign("sums")
    wiki.calendar.advance(1)
    wiki.ok("renew sums --offline")


@pytest.mark.parametrize(("rival", "exit_code"), [("80.1", 1), ("71.50", 0)])
def test_a_top_score_that_was_beaten_before_its_first_record_is_not_renewed(wiki, rival, exit_code):
    wiki.draft()
    score = 'saturation: {top_score: 71.5, as_of: "2026-01", note: Set by Owl.}\ntags:'
    wiki.edit("sums", "tags:", score)
    wiki.sign("sums")
    table = f"| Model | Score |\n|-|-|\n| Owl | 71.5 |\n| Wren | {rival} |\n"
    give(wiki, f"{HOME}\nThe results are of 2026-01.\n\n{table}")
    wiki.ok("sources record")
    result = wiki.run("renew sums --offline")
    assert result.exit_code == exit_code
    assert ("71.5 is beaten by 80.1" in " ".join(result.stderr.split())) == bool(exit_code)


@pytest.mark.long
def test_doubtful_renewals_are_read_apart_from_sound_ones(wiki):
    recorded, late = ("one", "two", "moved"), ("late", "other", "gone")
    urls = {each: f"https://example.org/{each}" for each in (*recorded, *late)}
    for page_id, url in urls.items():
        if page_id in recorded:
            give(wiki, HOME, url)
        wiki.draft(page_id)
        wiki.ok(f"sources record {page_id}")
        wiki.sign(page_id)
    wiki.calendar.advance(5)
    for url in urls.values():
        give(wiki, HOME, url)
    give(wiki, MOVED, urls["other"])
    give(wiki, "This project has found a new home, and its old page is empty.", urls["gone"])
    wiki.ok("sources record")
    wiki.ok("renew one two moved late --offline --as researcher")
    wiki.sign("other", "gone", reviewer=None)
    give(wiki, MOVED, urls["moved"])
    with Wiki.open(wiki.root) as opened:
        groups = review_groups(opened, name="reviewer").groups
    shown = {" ".join(group.ids): str(list(renewal_text(group, 200))) for group in groups}
    assert set(shown) == {"late", "moved", "one two", "other", "gone"}
    assert "1319, but the source now has 1,419" in shown["moved"]
    assert "First recorded after the last approval" in shown["late"]
    assert "First recorded" not in shown["one two"]
    asked = {" ".join(group.ids): checklist(group) for group in groups}
    assert len(asked["late"]) == len(asked["one two"]) + 1


def test_a_new_clone_reads_no_copy_that_has_the_recorded_hash(wiki, server, tmp_path, monkeypatch):
    wiki.draft()
    wiki.edit("sums", URL, server.serve("/sums.md", HOME))
    wiki.commit()
    wiki.ok("sources fetch --allow-private")
    wiki.ok("sources record")
    clone = wiki.clone(tmp_path / "clone")
    with monkeypatch.context() as patch:
        patch.setattr(
            "editor.sources.jobs.library._read", lambda parts: pytest.fail("a copy was read")
        )
        assert status_of(clone, "--allow-private") == "unchanged"
    assert "1,319" in clone.ok("claims sums --format json").stdout
