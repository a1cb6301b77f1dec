"""Hooks and filters that change what a command commits."""

import pytest

PAGE = "pages/sums.md"
APPROVE = "review sums --approve --as reviewer"
RESCUED = f".git/benchwiki/rescued/{PAGE}"


def rewrite(old, new):
    return f"sed 's/{old}/{new}/' {PAGE} > .git/tmp && cat .git/tmp > {PAGE}"


def once(script):
    return f'[ -n "$AGAIN" ] && exit 0; export AGAIN=1; {script}'


FALSIFY = rewrite("1319", "9999")
REFORMAT = rewrite("schools.$", "schools.  ")
HOOKS = {
    "stages it": ("pre-commit", f"{FALSIFY}; git add {PAGE}"),
    "leaves it unstaged": ("pre-commit", FALSIFY),
    "from commit-msg": ("commit-msg", f"{FALSIFY}; git add {PAGE}"),
    "amends": ("post-commit", once(f"{FALSIFY}; git commit -qa --amend --no-edit")),
    "commits again": ("post-commit", once(f"{FALSIFY}; git commit -qm Tidy {PAGE}")),
}


def state(wiki):
    return wiki.files(), wiki.head, wiki.git("ls-files", "--stage"), wiki.git("status", "--short")


@pytest.fixture
def ready(wiki):
    """A researched page, and other work that is staged."""
    wiki.researched("sums")
    wiki.write("notes.txt", "Staged.\n")
    wiki.git("add", "notes.txt")
    return wiki


@pytest.mark.parametrize("hook", HOOKS.values(), ids=HOOKS)
def test_an_approval_is_taken_back_when_a_hook_changes_a_number(ready, hook):
    ready.hook(*hook)
    before = state(ready)
    result = ready.run(APPROVE)
    assert result.exit_code == 1
    assert "hook" in result.stderr and "put back" in result.stderr
    assert state(ready) == before
    assert "size: 9999" in ready.read(RESCUED)


def test_an_approval_is_taken_back_when_a_clean_filter_changes_the_reviewer(ready):
    ready.write(".git/info/attributes", "*.md filter=swap\n")
    ready.git("config", "filter.swap.clean", "sed 's/by: reviewer/by: another/'")
    before = state(ready)
    assert f"filter changed {PAGE}" in ready.run(APPROVE).stderr
    assert state(ready) == before
    assert "by: another" in ready.read(RESCUED)


def test_a_file_that_a_hook_adds_is_not_committed_and_not_lost(ready):
    ready.hook("pre-commit", "echo Made. > extra.txt; git add extra.txt")
    head = ready.head
    assert "a Git hook added extra.txt" in ready.run(APPROVE).stderr
    assert (ready.head, ready.state()) == (head, "researched")
    assert ready.git("status", "--short") == "A  notes.txt\n?? extra.txt"


def test_a_hook_may_reformat_a_page(ready):
    ready.hook("pre-commit", f"{REFORMAT}; git add {PAGE}")
    ready.ok(APPROVE)
    assert "schools.  \n" in ready.git("show", f"HEAD:{PAGE}")
    assert ready.git("status", "--short") == "A  notes.txt"
    assert set(ready.release()) == {"sums"}


def test_a_retraction_must_be_committed_as_it_was_written(wiki):
    wiki.approved("sums")
    wiki.hook("pre-commit", "echo {} | tee retractions/sums/*.json; git add retractions")
    before = state(wiki)
    assert wiki.run("retract sums --reason Wrong").exit_code == 1
    assert state(wiki) == before


def test_the_first_commit_of_all_is_taken_back_too(wiki):
    wiki.draft("sums")
    wiki.hook("pre-commit", f"{FALSIFY}; git add {PAGE}")
    assert wiki.run("research sums").exit_code == 1
    assert (wiki.git("rev-list", "--all"), wiki.git("ls-files"), wiki.state()) == ("", "", "draft")


def test_a_staged_version_of_the_page_comes_back(ready):
    ready.edit("sums", "MIT", "CC0")
    ready.git("add", PAGE)
    ready.edit("sums", "CC0", "ISC")
    ready.hook("pre-commit", f"{FALSIFY}; git add {PAGE}")
    before = state(ready)
    assert ready.run("research sums").exit_code == 1
    assert state(ready) == before


def test_other_work_on_top_of_the_commit_is_never_taken_back(ready):
    ready.hook("post-commit", once("git commit -qm Notes notes.txt"))
    ready.ok(APPROVE)
    ready.write("notes.txt", "More.\n")
    ready.hook("pre-commit", once(f"{FALSIFY}; git add {PAGE}"))
    result = ready.run("research sums --as another")
    assert result.exit_code == 1 and "which stands" in result.stderr
    assert ready.git("show", "HEAD:notes.txt") == "More."
