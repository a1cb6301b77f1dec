import json
import shlex

from editor.api import to_json
from editor.status.jobs.next_steps import next_steps
from editor.watch.jobs.last_watch import MovedFact, remember_watch
from editor.wiki.wiki import Wiki
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE


def steps(wiki, name=None):
    with Wiki.open(wiki.root) as opened:
        return to_json(next_steps(opened, name))


def tasks(wiki, name=None):
    return steps(wiki, name)["tasks"]


def test_drafts_and_edits_belong_to_whoever_last_touched_them(wiki):
    wiki.approved("sums")
    wiki.release("--tag v1")
    wiki.identify("colleague")
    wiki.draft("theirs")
    wiki.commit()
    wiki.identify("maintainer")
    wiki.draft("mine")
    wiki.edit("sums", "1319", "1320")
    wiki.commit()
    assert tasks(wiki, "colleague") == {"draft": ["theirs"]}
    wiki.write("pages/torn.md", "---\nid: [\n---\n")
    assert tasks(wiki) == {"broken": ["torn"], "draft": ["mine"], "edited": ["sums"]}
    assert "benchwiki amend sums --reason TEXT" in wiki.ok("").stdout


def test_a_page_passes_from_reviewer_to_researcher_and_on_to_the_release(wiki):
    wiki.researched("sums")
    assert (tasks(wiki, "researcher"), tasks(wiki)) == ({}, {"review": ["sums"]})
    wiki.ok("review sums --request-changes 'Check the {size}.'")
    assert (tasks(wiki, "Researcher"), tasks(wiki)) == ({"sent_back": ["sums"]}, {})
    wiki.identify("researcher")
    assert "sums: maintainer asks: Check the {size}." in wiki.ok("").stdout
    wiki.edit("sums", "1319", "1320")
    assert tasks(wiki) == {"sent_back": ["sums"]}
    wiki.sign("sums", reviewer="maintainer")
    assert tasks(wiki) == {"release": ["sums"]}
    wiki.release("--tag v1")
    assert "Nothing waits for researcher, in this wiki of 1 page." in wiki.ok("").stdout


def test_only_a_new_approval_or_a_retraction_calls_for_a_release(wiki):
    wiki.approved("quiz", "sums")
    wiki.release("--tag v1")
    wiki.edit("quiz", "the sources on", "the sources\non")
    wiki.edit("sums", "1319", "1320")
    wiki.commit()
    wiki.ok("amend sums --reason Recount")
    assert tasks(wiki) == {}
    wiki.ok("review sums --approve --as reviewer")
    assert tasks(wiki) == {"release": ["sums"]}
    wiki.edit("sums", "1320", "1321")
    wiki.ok("retract quiz --reason Wrong")
    assert tasks(wiki) == {"edited": ["sums"], "withdraw": ["quiz"], "release": ["sums"]}
    assert "Ready to release, new since v1: sums" in wiki.ok("").stdout


def test_moved_sources_and_expiry_are_told_to_everyone(wiki):
    wiki.approved("sums")
    wiki.release("--tag v1")
    with Wiki.open(wiki.root) as opened:
        fact = MovedFact("https://example.org/sums", "dataset.size", "1319", "1400")
        remember_watch(opened.working(), {"sums": [fact]})
    wiki.calendar.advance(180)
    assert tasks(wiki) == {"moved": ["sums"], "expiring": ["sums"]}
    wiki.calendar.advance(1)
    assert tasks(wiki, "researcher") == {"moved": ["sums"], "expired": ["sums"]}


def test_the_commands_that_it_suggests_run(wiki):
    wiki.approved("sums")
    wiki.researched("quiz")
    wiki.ok("review quiz --request-changes Unclear")
    wiki.identify("researcher")
    wiki.draft("new")
    wiki.edit("sums", "1319", "1320")
    wiki.calendar.advance(170)
    commands = [line for line in wiki.ok("").stdout.splitlines() if line.startswith("  benchwiki")]
    assert len(commands) == 8
    for command in commands:
        wiki.ok(shlex.split(command, comments=True)[1:])


def test_no_diff_since_the_review_is_suggested_for_a_page_that_had_none(wiki):
    wiki.researched("sums")
    wiki.edit("sums", "1319", "1320")
    assert "Your unsigned edits: sums\n  benchwiki research sums" in wiki.ok("").stdout


def test_an_empty_wiki_and_a_nameless_newcomer_are_shown_the_way(wiki):
    wiki.ok("init")
    wiki.git("config", "--unset", "user.name")
    shown = wiki.ok("").stdout
    assert "no pages yet" in shown and "benchwiki new-page" in shown and "user.name" in shown
    wiki.draft()
    assert tasks(wiki) == {"draft": ["sums"]}


def test_evidence_waits_for_anyone_but_its_writers(wiki):
    wiki.approved("sums")
    evidence = json.loads(EXAMPLE)
    evidence.pop("review", None)
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, evidence)
    for keep in (lambda: None, wiki.commit):
        keep()
        assert steps(wiki)["evidence"] == []
        assert "cannot review" in wiki.run("review --evidence sums --approve").stderr
    wiki.identify("colleague")
    waiting = "Evidence waiting for your review: sums\n  benchwiki review --evidence"
    assert waiting in wiki.ok("").stdout
    assert steps(wiki, evidence["researcher"])["evidence"] == []
    wiki.ok("review --evidence sums --approve --as reviewer")
    assert steps(wiki)["evidence"] == []
    wiki.write(EVIDENCE, "{")
    assert steps(wiki)["evidence"] == []


def test_a_comment_on_an_approved_page_waits_until_its_researcher_has_answered(wiki):
    wiki.approved("sums")
    thread = wiki.ok("comment sums 'Is there a newer version?' --format json").json["id"]
    assert "commented" not in tasks(wiki)
    wiki.identify("researcher")
    assert "Comments for you to answer: sums" in wiki.ok("").stdout
    wiki.ok(f"comment sums No. --reply {thread}")
    assert "commented" not in tasks(wiki)
