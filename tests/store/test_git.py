"""What Git is asked, under which settings, and what becomes of its answers."""

import logging
import os
import shlex

import pytest

from editor.store import git
from editor.store.git import Repository
from editor.store.tags import all_tags
from tests.support.wiki import Wiki


@pytest.fixture
def repo(wiki):
    opened = Repository.around(wiki.root)
    yield opened
    opened.close()


def blob_of(wiki, text):
    wiki.write("file", text)
    return wiki.git("hash-object", "-w", "file")


def test_a_read_that_was_interrupted_does_not_answer_the_next(wiki, repo, monkeypatch):
    one, other = blob_of(wiki, "One"), blob_of(wiki, "Other")

    def ask_and_give_up(batch, object_id, limit):
        batch.stdin.write(f"{object_id}\n".encode())
        batch.stdin.flush()
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(git, "_ask_for_blob", ask_and_give_up)
        repo.blob(one)
    assert repo.blob(other) == b"Other"


def test_a_clone_stops_being_shallow_while_it_is_open(wiki, tmp_path):
    wiki.commit()
    tip = wiki.commit()
    clone = wiki.clone(tmp_path / "clone", "--depth=1")
    repo = Repository.around(clone.root)
    assert repo.shallow_edges == {tip}
    clone.git("fetch", "--quiet", "--unshallow")
    assert not repo.shallow_edges


@pytest.mark.parametrize("meddling", ["rename limit", "grafts", "replace"])
def test_nothing_local_changes_what_a_commit_releases(wiki, meddling):
    wiki.approved("sums", "quiz")
    wiki.git("mv", "pages", "benchmarks")
    wiki.write("benchwiki.toml", 'pages = "benchmarks"\n')
    for page_id in ("sums", "quiz"):
        wiki.write(f"benchmarks/{page_id}.md", wiki.read(f"benchmarks/{page_id}.md") + "\nMore.\n")
    wiki.commit()
    expected = wiki.release()
    assert set(expected) == {"sums", "quiz"}
    if meddling == "rename limit":
        wiki.git("config", "diff.renameLimit", "1")
    elif meddling == "grafts":
        wiki.write(".git/info/grafts", f"{wiki.head}\n")
    else:
        wiki.git("replace", "--graft", "HEAD")
    again = wiki.release()
    assert {name: again[name]["page"] for name in again} == {
        name: expected[name]["page"] for name in expected
    }


def test_git_is_asked_under_its_default_settings(wiki, repo):
    wiki.git("config", "diff.renameLimit", "1")
    assert repo.line("var", "-l").rpartition("diff.renamelimit=")[2].startswith("1000\n")


def test_hooks_see_the_users_own_settings(wiki):
    wiki.git("config", "diff.renameLimit", "7")
    wiki.hook("pre-commit", 'echo "$(git config diff.renameLimit)$GIT_GRAFT_FILE" > .git/seen')
    wiki.researched("sums")
    assert wiki.read(".git/seen") == "7\n"


def test_each_command_is_logged(repo, caplog):
    with caplog.at_level(logging.DEBUG, "editor.store.git"):
        repo.config("user.name")
    assert caplog.record_tuples == [
        ("editor.store.git", logging.DEBUG, "git config --get user.name")
    ]


def test_an_old_git_is_named_as_the_cause(wiki, tmp_path, monkeypatch):
    wiki.draft("sums")
    real = f'PATH={shlex.quote(os.environ["PATH"])} exec git "$@"'
    old = 'case "$*" in *version) echo git version 2.25.1; exit;; *-from-file*) exit 129; esac'
    wiki.hook("git", f"{old}; {real}", "../bin")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    result = wiki.run("research sums")
    assert "Git 2.25 is too old" in result.stderr and "Git 2.28 or later" in result.stderr


@pytest.mark.parametrize("job", ["merge", "revert", "cherry-pick", "rebase"])
@pytest.mark.parametrize("options", [(), ("--ref-format=reftable",)], ids=["files", "reftable"])
def test_unfinished_work_is_noticed_however_refs_are_kept(tmp_path, wiki, job, options):
    if options and "--ref-format" not in wiki.git("init", "-h", check=False):
        pytest.skip("this Git has no reftable")
    wiki = Wiki.create(tmp_path / "other", wiki.calendar, *options)
    wiki.researched("sums")
    wiki.write("notes.txt", "Theirs.\n")
    theirs = wiki.commit()
    wiki.git("reset", "--hard", "HEAD^")
    wiki.write("notes.txt", "Ours.\n")
    wiki.commit()
    wiki.git(job, theirs, check=False)
    assert f"a {job} is in progress" in wiki.run("review sums --approve --as reviewer").stderr
    wiki.git(job, "--abort")
    wiki.ok("review sums --approve --as reviewer")


@pytest.mark.parametrize("command", ["diff", "check --since HEAD", "status", "release --dry-run"])
def test_a_reader_leaves_the_index_and_so_its_lock_to_writers(wiki, command):
    wiki.approved("sums")
    os.utime(wiki.root / "pages/sums.md", (0, 0))
    index = (wiki.root / ".git/index").read_bytes()
    wiki.ok(command)
    assert (wiki.root / ".git/index").read_bytes() == index


def test_a_message_that_is_not_utf8_is_read_as_windows_would_too(wiki, repo, monkeypatch):
    wiki.commit()
    wiki.write("message", b"caf\xe9\n")
    wiki.git("tag", "--file=message", "old")
    monkeypatch.setattr(os, "fsdecode", lambda data: data.decode(errors="surrogatepass"))
    assert all_tags(repo)["old"].message == "caf\udce9\n"
    assert git.split_nul(b"caf\xe9\0") == ["caf\udce9"]
