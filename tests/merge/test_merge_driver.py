"""The drivers, as real `git merge`, `git rebase` and `git diff` call them."""

import re

import pytest

from editor.rules.signoffs.retractions import Retraction
from editor.rules.signoffs.retractions_v1 import read_retractions, with_entry
from tests.merge.sides import conflicts, resolved
from tests.support.branches import diverge, published_size, unmerged
from tests.support.wiki import page_text

pytestmark = pytest.mark.long


@pytest.fixture
def wiki(wiki):
    wiki.ok("init --textconv")
    wiki.approved("sums")
    wiki.commit("Set up")
    return wiki


def add_source(wiki, name):
    source = f"  - url: https://{name}.example.org\n    accessed: 2026-09-02\n"
    wiki.edit("sums", "sources:\n", f"sources:\n{source}")
    wiki.sign("sums", researcher=f"{name} researcher")


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_two_signed_new_sources_merge_cleanly_as_unapproved(wiki, command):
    diverge(wiki, lambda: add_source(wiki, "first"), lambda: add_source(wiki, "second"))
    wiki.git(command, "main")
    assert "https://first." in wiki.text("sums") and "https://second." in wiki.text("sums")
    assert wiki.state() == "changed"
    assert wiki.git("status", "--porcelain") == ""
    wiki.approved("other")
    assert "sums" not in wiki.release()
    assert "two branches" in wiki.manifest["left_out"][0]["reason"]


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_two_sizes_conflict_on_that_line_alone(wiki, command):
    def resize(size):
        wiki.edit("sums", "1319", size)
        add_source(wiki, f"n{size}")

    diverge(wiki, lambda: resize("1320"), lambda: resize("1321"))
    wiki.git(command, "main", check=False)
    text = wiki.text("sums")
    assert unmerged(wiki) == ["pages/sums.md"]
    assert [sorted(sides) for sides in conflicts(text)] == [["  size: 1320\n", "  size: 1321\n"]]
    for side in ("ours", "theirs"):
        wiki.write("pages/sums.md", resolved(text, side))
        assert wiki.state() == "changed"


def test_a_clone_without_the_drivers_merges_and_diffs_as_before(wiki, tmp_path):
    clone = wiki.clone(tmp_path / "clone")
    diverge(clone, lambda: clone.edit("sums", "1319", "1320"), lambda: add_source(clone, "new"))
    clone.git("merge", "main")
    assert "+  size: 1320" in clone.git("diff", "HEAD^")


def test_git_takes_over_if_the_registered_python_is_gone(wiki):
    for key in ("merge.benchwiki.driver", "diff.benchwiki.textconv"):
        wiki.git("config", key, wiki.git("config", key).replace("test -x ", "test -x gone"))
    diverge(wiki, lambda: wiki.edit("sums", "1319", "1320"), lambda: add_source(wiki, "new"))
    wiki.git("merge", "main")
    assert "+  size: 1320" in wiki.git("diff", "HEAD^")


def test_a_wikis_own_fields_are_known_to_the_driver(wiki):
    wiki.write("benchwiki.toml", 'extra_fields = ["cost"]\n')
    wiki.edit("sums", "tags:", "cost: 1\ntags:")
    wiki.commit()
    diverge(
        wiki,
        lambda: wiki.edit("sums", "cost: 1", "cost: 2"),
        lambda: wiki.edit("sums", "[arithmetic]", "[arithmetic, school]"),
    )
    wiki.git("merge", "main")
    assert "cost: 2\ntags: [arithmetic, school]" in wiki.text("sums")


@pytest.mark.parametrize(("their_edit", "exit_code"), [("say little", 0), ("1319", 1)])
def test_a_side_that_does_not_parse_is_merged_by_lines(wiki, their_edit, exit_code):
    wiki.write("base", page_text())
    wiki.write("ours", page_text().replace("1319", "[1319"))
    wiki.write("theirs", page_text().replace(their_edit, "777"))
    result = wiki.run("merge-driver base ours theirs")
    assert result.exit_code == exit_code
    assert "line by line" in result.stderr and "does not parse" in result.stderr
    assert "[1319" in wiki.read("ours") and "777" in wiki.read("ours")


def test_git_diff_shows_the_meaning_unless_told_not_to(wiki):
    wiki.edit("sums", "About lineage, the", "About lineage,\nthe")
    wiki.edit("sums", "size: 1319", "size: '1,320'")

    def changed_lines(*options):
        lines = wiki.git("diff", "--unified=0", *options).splitlines()[4:]
        return [line for line in lines if line.startswith(("+", "-"))]

    assert changed_lines() == ["-dataset.size: 1319", "+dataset.size: 1320"]
    assert "+About lineage," in changed_lines("--no-textconv")


def test_git_diff_shows_a_broken_page_as_it_is(wiki):
    wiki.edit("sums", "size: 1319", "size: [1319")
    assert "+  size: [1319" in wiki.git("diff")


@pytest.mark.parametrize("flaw", ["", "["], ids=["by meaning", "by lines"])
def test_a_conflict_has_the_style_and_marker_size_that_git_asks_for(wiki, flaw):
    wiki.git("config", "merge.conflictStyle", "diff3")
    for name, size in (("base", "1319"), ("ours", f"{flaw}1"), ("theirs", "2")):
        wiki.write(name, page_text().replace("1319", size))
    assert wiki.run("merge-driver --marker-size=9 base ours theirs").exit_code == 1
    assert (
        f"<<<<<<<<< ours\n  size: {flaw}1\n||||||||| base\n  size: 1319\n"
        "=========\n  size: 2\n>>>>>>>>> theirs\n"
    ) in wiki.read("ours")


TABLE = "| model | dev | test |\n|---|---|---|\n| a | 1 | 2 |\n"
LISTS = "In:\n\n- Thai\n{}\nOut:\n\n- Hindi\n{}"
SCORE = 'saturation:\n  top_score: {}\n  as_of: "{}-01"\n'
FRENCH = "- French\n"
# Each story is the base, the two sides, and the result. None stands for a conflict.
STORIES = {
    "two_lists": [
        LISTS.format(*added) for added in (("", ""), (FRENCH, ""), ("", FRENCH), (FRENCH, FRENCH))
    ],
    "one_label": (
        "First claim.\n\nSecond point.\n",
        "First claim [2].\n\n[2]: https://example.org/a\n\nSecond point.\n",
        "First claim.\n\nSecond point [2].\n\n[2]: https://example.org/b\n",
        None,
    ),
    "columns": (
        TABLE,
        "| model | test | dev |\n|---|---|---|\n| a | 2 | 1 |\n",
        TABLE + "| b | 3 | 4 |\n",
        None,
    ),
    "joined": (
        "It leaked.\n\nThe test split has many short items.\n",
        "It leaked. The test split has many short items.\n",
        "The test split has many short items.\n",
        None,
    ),
    "one_row_name": (TABLE, TABLE + "| b | 3 | 4 |\n", TABLE + "| b | 5 | 6 |\n", None),
    "score_or_date": (
        SCORE.format(90, 2025),
        SCORE.format(95, 2025),
        SCORE.format(90, 2026),
        None,
    ),
    "score_then_date": [SCORE.format(*p) for p in ((90, 2025), (95, 2025), (95, 2026), (95, 2026))],
    "own_list": ("[41, 55]", "[42, 55]", "[43, 55]", None),
}


STORIES["flawed"] = STORIES["one_label"]
FRONTS = {"own_list": "cost: {}\n", "score_or_date": "{}", "score_then_date": "{}"}


def story_page(name, text):
    field, body = (FRONTS[name].format(text), "") if name in FRONTS else ("", text)
    field += "dataset: {size: many}\n" if name == "flawed" else ""
    return f"---\nid: {name}\nname: Sample\ncategory: math\n{field}---\n\n{body}"


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_git_keeps_both_edits_or_stops_where_they_cannot_both_stand(wiki, command):
    def write(revision):
        for name, texts in STORIES.items():
            wiki.write(f"pages/{name}.md", story_page(name, texts[revision]))

    wiki.write("benchwiki.toml", 'extra_fields = ["cost"]\n')
    write(0)
    wiki.commit()
    diverge(wiki, lambda: write(1), lambda: write(2))
    wiki.git(command, "main", check=False)
    for name, (*_, expected) in STORIES.items():
        assert (f"pages/{name}.md" in unmerged(wiki)) == (expected is None), name
        if expected:
            assert wiki.text(name) == story_page(name, expected)
        else:
            assert conflicts(wiki.text(name))


def test_git_passes_on_the_marker_size_and_no_strategy_option(wiki):
    wiki.write(".gitattributes", wiki.read(".gitattributes") + "*.md conflict-marker-size=12\n")
    wiki.commit()
    diverge(wiki, lambda: wiki.edit("sums", "1319", "1"), lambda: wiki.edit("sums", "1319", "2"))
    wiki.git("merge", "-X", "theirs", "main", check=False)
    assert f"\n{'<' * 12} ours\n  size: 2\n" in wiki.text("sums")
    assert "merge conflict" in wiki.run("check").stdout


def research_size(wiki, old, new):
    wiki.edit("sums", f"size: {old}", f"size: {new}")
    wiki.commit("Resize")
    wiki.sign("sums", reviewer=None)


def send_back_beside_an_approval(wiki):
    """Ends on `main`, which approved the research that `topic` sent back."""
    research_size(wiki, 1319, 9999)
    wiki.git("switch", "--quiet", "--create", "topic")
    wiki.ok("review sums --request-changes 'Check the size' --as doubter")
    wiki.git("switch", "--quiet", "main")
    wiki.ok("review sums --approve --as reviewer")


def mend_typo(wiki):
    wiki.edit("sums", "About lineage,", "On lineage,")
    wiki.commit("Mend a typo")


@pytest.mark.parametrize("command", ["merge topic", "cherry-pick topic", "rebase main topic"])
def test_a_change_request_outlives_an_approval_and_an_edit(wiki, command):
    wiki.approved("other")
    send_back_beside_an_approval(wiki)
    mend_typo(wiki)
    wiki.git(*command.split())
    assert "Check the size" in wiki.ok("show sums").stdout
    assert set(wiki.release()) == {"other"}


def test_other_research_does_not_drop_a_change_request(wiki):
    send_back_beside_an_approval(wiki)
    research_size(wiki, 9999, 8500)
    wiki.git("cherry-pick", "topic")
    assert "Check the size" in wiki.ok("show sums").stdout
    assert wiki.state() == "researched"


def test_a_revert_withdraws_an_approval_after_a_later_edit(wiki):
    wiki.approved("other")
    send_back_beside_an_approval(wiki)
    mend_typo(wiki)
    wiki.git("revert", "--no-edit", "HEAD^")
    assert published_size(wiki) == 1319


def test_a_reverted_approval_conflicts_with_later_research(wiki):
    send_back_beside_an_approval(wiki)
    approval = wiki.head
    research_size(wiki, 9999, 8500)
    wiki.git("revert", "--no-edit", approval, check=False)
    assert unmerged(wiki) == ["pages/sums.md"]


def entry(page, reason="The size is wrong."):
    return Retraction(page, "2026-09-08", "reviewer", reason, ("sha256-v1:0",))


def retracting(wiki, retraction):
    def play():
        file = wiki.root / "retractions.yaml"
        file.write_bytes(with_entry(file.read_bytes() if file.exists() else None, retraction))

    return play


@pytest.mark.parametrize(
    ("command", "has_driver"), [("merge", True), ("rebase", True), ("merge", False)]
)
@pytest.mark.parametrize("earlier", ["- page: old\n  date: 2026-01-01\n", ""])
def test_two_branches_that_retract_keep_every_entry(wiki, earlier, command, has_driver):
    if not has_driver:
        wiki.write(".gitattributes", "/retractions.yaml conflict-marker-size=2\n")
    if earlier:
        wiki.write("retractions.yaml", earlier)
    if earlier or not has_driver:
        wiki.commit()
    entries = entry("sums"), entry("sums", "It is copied: see the paper, #2.")
    diverge(wiki, *(retracting(wiki, each) for each in entries))
    wiki.git(command, "main", check=False)
    text = wiki.read("retractions.yaml")
    assert bool(unmerged(wiki)) != has_driver
    if not has_driver:
        result = wiki.run("check")
        assert "merge conflict" in result.stdout and "both sides" in result.stdout
        text = re.sub(r"(?m)^[<=>]{2}.*\n", "", text)
    added = entries if command == "rebase" else reversed(entries)
    expected = [*read_retractions(earlier.encode(), "base"), *added]
    assert read_retractions(text.encode(), "merged") == expected


@pytest.mark.parametrize("sides", ["lifted added", "added lifted"])
def test_a_retraction_that_one_side_lifted_stays_lifted(wiki, sides):
    base = with_entry(None, entry("old"))
    wiki.write("base", base.decode())
    wiki.write("lifted", "# Nothing is retracted.\n")
    wiki.write("added", with_entry(base + b"# Found later.\n", entry("new")).decode())
    wiki.ok(f"merge-driver --path=retractions.yaml base {sides}")
    merged = wiki.read(sides.split()[0])
    assert read_retractions(merged.encode(), "merged") == [entry("new")]
    assert "# Found later." in merged and "# Nothing is retracted." in merged
