"""Four eyes: one person does not approve their own research under another name."""

import pytest

from editor.review.jobs.queue import review_queue
from editor.rules.signoffs.people import People
from editor.wiki.wiki import Wiki


def queue(wiki, name=None):
    with Wiki.open(wiki.root) as opened:
        return [page.id for page in review_queue(opened, name)]


@pytest.fixture
def renamed(wiki):
    """One address has researched as `Research Lead`, and is now called `rlead`."""
    wiki.identify("Research Lead")
    wiki.draft("sums")
    wiki.ok("research sums")
    wiki.identify("rlead")
    return wiki


@pytest.mark.parametrize("decision", ["--approve", "--request-changes Why"])
def test_a_respelled_name_cannot_review(wiki, decision):
    wiki.draft("sums")
    wiki.sign("sums", researcher="agent batch 1", reviewer=None)
    result = wiki.run(f"review sums {decision} --as 'agent batch 1.'")
    assert result.exit_code == 1 and 'researched sums as "agent batch 1"' in result.stderr
    assert (queue(wiki, "Batch-Agent 1"), queue(wiki, "agent batch 11")) == ([], ["sums"])


def test_one_address_cannot_review_under_another_git_name(renamed):
    renamed.git("config", "user.email", "other@example.org")
    renamed.git("mv", "pages", "benchmarks")
    renamed.write("benchwiki.toml", 'pages = "benchmarks"\n')
    renamed.commit("Someone else moves the pages")
    renamed.git("config", "user.email", "Desk@Example.org")
    result = renamed.run("review sums --approve")
    assert result.exit_code == 1 and 'researched sums as "Research Lead"' in result.stderr
    assert queue(renamed) == []


def test_a_name_that_was_first_used_after_an_earlier_review_is_known(renamed):
    assert queue(renamed) == []
    renamed.identify("Second Name")
    renamed.draft("words")
    renamed.ok("research words")
    renamed.identify("rlead")
    assert queue(renamed) == []


def test_another_address_may_review(renamed):
    renamed.git("config", "user.email", "other@example.org")
    renamed.ok("review sums --approve")


def test_one_clone_may_sign_for_others_in_either_role(renamed):
    renamed.ok("review sums --approve --as reviewer")
    renamed.researched("quiz")
    renamed.ok("review quiz --approve")


def test_an_approval_that_is_already_there_is_not_judged_so_strictly(wiki, monkeypatch):
    wiki.draft("sums")
    with monkeypatch.context() as lenient:
        lenient.setattr(People, "alike", People.same)
        wiki.sign("sums", researcher="agent batch 1", reviewer="agent batch 1.")
    assert (wiki.state(), set(wiki.release())) == ("approved", {"sums"})
