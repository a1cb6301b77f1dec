"""The whole editorial loop, in repositories as they come."""

import os

import pytest

from tests.support.wiki import Wiki, page_text

pytestmark = pytest.mark.long


def whole_loop(wiki):
    wiki.ok("init")
    wiki.commit("Set up")
    wiki.ok("new-page sums --set name=Sums --set category=math")
    assert wiki.state() == "draft"
    wiki.draft("sums")
    wiki.sign("sums", researcher="Rédactrice", reviewer="reviewer")
    assert "Researched-by: Rédactrice" in wiki.git("log", "--encoding=UTF-8", "--format=%B")
    base = wiki.head

    wiki.edit("sums", "1319", "1320")
    assert wiki.changes() == wiki.changes("--since-review")
    assert wiki.changes() == [("changed", "dataset.size", 1319, 1320)]
    assert wiki.rules_broken(f"--since {base}") == ["changed"]
    wiki.sign("sums")
    theirs = wiki.head
    wiki.git("checkout", "--quiet", base)
    wiki.edit("sums", "license: MIT", "license: CC0")  # the next line, so Git alone would conflict
    wiki.commit("Correct the licence")
    wiki.git("merge", "--quiet", "--no-edit", theirs)
    assert wiki.release()["sums"]["page"]["dataset"]["license"] == "MIT"

    wiki.sign("sums")
    assert wiki.rules_broken(f"--since {base} --require approved") == []
    story = wiki.ok("log sums dataset").stdout
    assert "1319 → 1320" in story and "MIT → CC0" in story and "\x1b" not in story
    record = wiki.release("--tag v1")["sums"]
    assert (record["page"]["dataset"]["size"], record["build"]["commit"]) == (1320, wiki.head)
    assert record["page"]["dataset"]["license"] == "CC0" and "\r" not in record["body"]
    wiki.ok(["verify", wiki.out, "--tag", "v1"])
    assert wiki.git("status", "--porcelain", "--untracked-files=all", ".") == ""


def inside(wiki, folder):
    (wiki.root / folder).mkdir(parents=True, exist_ok=True)
    return Wiki(wiki.root / folder, wiki.calendar)


def configure(wiki, settings):
    for setting in settings.split():
        wiki.git("config", *setting.split("=", 1))


def test_a_linked_worktree_of_a_bare_repository(wiki, tmp_path):
    wiki.commit()
    bare = wiki.clone(tmp_path / "bare.git", "--bare")
    bare.git("worktree", "add", "--quiet", "-b", "work", str(tmp_path / "linked"))
    whole_loop(Wiki(tmp_path / "linked", wiki.calendar))
    assert bare.git("rev-parse", "main") == wiki.head
    assert "no working tree" in bare.run("status").stderr


def test_a_submodule(wiki, tmp_path):
    wiki.commit()
    outer = Wiki.create(tmp_path / "outer", wiki.calendar)
    outer.git("-c", "protocol.file.allow=always", "submodule", "add", str(wiki.root), "inner")
    inner = inside(outer, "inner")
    inner.identify()
    whole_loop(inner)


def test_sha256_with_index_version_4_and_autocrlf_on_a_detached_head(tmp_path, calendar):
    wiki = Wiki.create(tmp_path / "wiki", calendar, "--object-format=sha256")
    configure(wiki, "index.version=4 core.splitIndex=true core.untrackedCache=true")
    configure(wiki, "core.autocrlf=true")
    start = wiki.commit()
    wiki.git("checkout", "--quiet", "--detach")
    whole_loop(wiki)
    assert len(wiki.head) == 64 and wiki.git("rev-parse", "main") == start
    text = wiki.text("sums")
    assert text.count("\r\n") == text.count("\n")


def test_hooks_in_another_folder_and_signed_commits_and_tags(wiki, keys, tmp_path):
    wiki.hook("commit-msg", 'echo "Seen-by: hook" >> "$1"', "../hooks")
    wiki.write("../allowed", keys.line("maintainer"))
    configure(wiki, "core.hooksPath=../hooks gpg.format=ssh commit.gpgSign=true tag.gpgSign=true")
    wiki.git("config", "user.signingKey", str(keys.file("maintainer")))
    wiki.git("config", "gpg.ssh.allowedSignersFile", str(tmp_path / "allowed"))
    configure(wiki, "log.showSignature=true")
    whole_loop(wiki)
    assert "Reviewed-by: reviewer\nSeen-by: hook" in wiki.git("cat-file", "commit", "HEAD")
    wiki.git("verify-commit", "HEAD")
    assert "signature is good" in wiki.ok(["verify", wiki.out]).stdout


def test_unusual_settings_and_a_subfolder_with_spaces_accents_and_wildcards(tmp_path, calendar):
    wiki = Wiki.create(tmp_path / "dépôt d'essai $HOME", calendar)
    configure(
        wiki,
        """color.ui=always color.diff=always color.status=always column.ui=always core.abbrev=4
        core.quotePath=true core.commentChar=R core.pager=false core.editor=false
        diff.noprefix=true diff.renames=copies diff.relative=true diff.external=false
        diff.autoRefreshIndex=false diff.mnemonicPrefix=true diff.renameLimit=1
        log.follow=true log.showRoot=false log.decorate=full log.date=relative log.abbrevCommit=true
        log.diffMerges=first-parent format.pretty=oneline
        i18n.logOutputEncoding=UTF-16 i18n.commitEncoding=ISO-8859-1
        status.showUntrackedFiles=no status.branch=true status.short=true status.showStash=true
        commit.verbose=true merge.conflictStyle=diff3 tag.sort=-creatordate gc.auto=1
        maintenance.auto=true""",
    )
    whole_loop(inside(wiki, "-équipe [a]/le wiki*"))


def test_settings_and_variables_that_break_git_diff_itself(wiki, monkeypatch):
    wiki.approved("sums")
    wiki.edit("sums", "1319", "1320")
    wiki.commit()
    wiki.write("benchwiki.toml", "")
    sub = inside(wiki, "wiki")
    sub.write("benchwiki.toml", "")
    sub.approved("quiz")
    configure(wiki, "diff.orderFile=missing")
    monkeypatch.setenv("GIT_ICASE_PATHSPECS", "1")
    assert wiki.changes("HEAD~3") == [("changed", "dataset.size", 1319, 1320)]
    assert (set(wiki.release()), set(sub.release())) == ({"sums"}, {"quiz"})


def test_a_file_that_was_only_touched_has_not_changed(wiki):
    configure(wiki, "diff.autoRefreshIndex=false")
    wiki.write("pages/sums.md", "Broken long ago.\n")
    wiki.commit()
    os.utime(wiki.root / "pages/sums.md", (0, 0))
    assert wiki.rules_broken("--since HEAD") == []


def test_a_shallow_clone_refuses_what_needs_the_history_that_it_lacks(wiki, tmp_path):
    wiki.approved("quiz")
    wiki.git("rm", "-r", ".approved")  # as in an older wiki, only history holds the approval
    wiki.edit("quiz", "1319", "1320")
    wiki.commit()
    clone = wiki.clone(tmp_path / "short", "--depth=1")
    for command in ("release", "diff --since-review", "retract quiz --reason Wrong", "adopt"):
        result = clone.run(command)
        assert result.exit_code == 2 and "git fetch --unshallow" in result.stderr
    clone.git("fetch", "--quiet", "--unshallow")
    assert clone.release()["quiz"]["page"]["dataset"]["size"] == 1319


def test_a_shallow_and_sparse_clone_that_holds_the_pages(wiki, tmp_path):
    wiki.approved("quiz")
    wiki.ok("init")
    card = "---\nmodel_id: lab/one\nbenchmarks: {scores: {sums: 50}}\n---\n"
    wiki.write("models/lab/one.md", card)
    wiki.commit()
    clone = wiki.clone(tmp_path / "sparse", "--depth=1")
    clone.git("sparse-checkout", "set", "--cone", "--sparse-index", "pages", ".approved")
    whole_loop(clone)
    assert not (clone.root / "models").exists() and not (clone.root / "templates").exists()
    assert clone.release()["sums"]["models_covered"][0]["model_id"] == "lab/one"


@pytest.mark.parametrize("mode", ["--sparse-index", "--no-cone"])
def test_a_sparse_clone_without_the_copies_says_what_to_run(upgraded, tmp_path, mode):
    upgraded.approved("quiz")
    clone = upgraded.clone(tmp_path / "sparse")
    clone.git("sparse-checkout", "set", mode, "pages")
    clone.draft("sums")
    clone.edit("quiz", "1319", "1320")
    for command in ("research sums quiz", "review sums quiz --approve --as reviewer"):
        if (tried := clone.run(command)).exit_code:
            clone.git(*tried.stderr.rpartition(": git ")[2].split())
            clone.ok(command)
    sizes = {name: record["page"]["dataset"]["size"] for name, record in clone.release().items()}
    assert sizes == {"quiz": 1320, "sums": 1319} and not clone.git("status", "--porcelain")


def test_pages_outside_a_sparse_clone_are_read_but_not_written(wiki, tmp_path):
    wiki.approved("sums")
    clone = wiki.clone(tmp_path / "sparse", "--sparse")
    assert (clone.state(), clone.changes(), set(clone.release())) == ("approved", [], {"sums"})
    assert "git sparse-checkout add pages" in clone.run("research sums").stderr
    assert "exists" in clone.run("new-page sums --set name=Sums --set category=math").stderr
    assert clone.files() == {}


@pytest.mark.parametrize("job", ["merge", "rebase", "cherry-pick"])
def test_during_a_conflict_a_sign_off_waits_for_its_commit(wiki, job):
    wiki.researched("sums")
    base = wiki.head
    wiki.write("notes.txt", "Theirs.\n")
    theirs = wiki.commit()
    wiki.git("checkout", "--quiet", "-b", "ours", base)
    wiki.write("notes.txt", "Ours.\n")
    wiki.commit()
    wiki.git(job, theirs, check=False)
    before = wiki.files()
    result = wiki.run("review sums --approve --as reviewer")
    assert result.exit_code == 2 and f"a {job} is in progress" in result.stderr
    assert wiki.files() == before

    wiki.ok("review sums --approve --as reviewer --no-commit")
    for command in ("init", "check --since HEAD", "diff", "log sums"):
        wiki.ok(command)
    wiki.write("notes.txt", "Both.\n")
    wiki.git("add", "--all")
    wiki.git(job, "--continue")
    assert set(wiki.release()) == {"sums"}
    wiki.ok("research sums")


def test_a_repository_that_only_the_environment_names(wiki, tmp_path, monkeypatch):
    (wiki.root / ".git").rename(tmp_path / "apart.git")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "apart.git"))
    monkeypatch.setenv("GIT_WORK_TREE", str(wiki.root))
    whole_loop(wiki)
    assert not (wiki.root / ".git").exists()


def test_a_hook_of_another_repository_does_not_reach_into_that_one(wiki, tmp_path, monkeypatch):
    other = Wiki.create(tmp_path / "other", wiki.calendar)
    start = other.commit()
    with monkeypatch.context() as hook:
        hook.setenv("GIT_DIR", str(other.root / ".git"))
        hook.setenv("GIT_INDEX_FILE", str(other.root / ".git/index"))
        hook.setenv("GIT_OBJECT_DIRECTORY", str(other.root / ".git/objects"))
        wiki.approved("sums")
    assert set(wiki.release()) == {"sums"}
    assert (other.head, other.git("ls-files")) == (start, "")


@pytest.mark.parametrize(
    "options", ["", "--git-dir=.git --work-tree=.", "--git-dir={} --work-tree=."]
)
def test_an_alias_that_goes_to_the_wikis_subfolder(wiki, installed, options):
    sub = inside(wiki, "wiki")
    sub.draft("sums")
    wiki.git("config", "alias.wiki", "!benchwiki -C wiki")
    wiki.git(
        *(word.format(wiki.root / ".git") for word in options.split()), "wiki", "research", "sums"
    )
    assert wiki.git("ls-tree", "-r", "--name-only", "HEAD") == "wiki/pages/sums.md"


def test_a_pre_commit_hook_in_a_linked_worktree(wiki, tmp_path, installed):
    inside(wiki, "wiki").approved("sums")
    wiki.git("worktree", "add", "--quiet", str(tmp_path / "linked"))
    linked = Wiki(tmp_path / "linked/wiki", wiki.calendar)
    wiki.hook("pre-commit", "cd wiki && benchwiki check --since HEAD > ../../said")
    linked.write("pages/sums.md", linked.text("sums").replace("1319", "1320"))
    linked.git("commit", "--all", "--message=Edit", check=False)
    assert linked.head == wiki.head and "error[changed]" in wiki.read("../said")
    linked.ok("research sums")
    assert linked.head != wiki.head


def test_a_page_that_git_ignores_is_not_signed_in_silence(wiki):
    wiki.write(".gitignore", "pages/\n")
    wiki.draft("sums")
    result = wiki.run("research sums")
    assert result.exit_code == 2 and "ignored" in result.stderr
    assert wiki.text("sums") == page_text("sums")


def test_a_page_that_git_assumes_unchanged_is_not_left_out_in_silence(wiki):
    wiki.researched("sums")
    wiki.git("update-index", "--assume-unchanged", "pages/sums.md")
    result = wiki.run("review sums --approve --as reviewer")
    assert result.exit_code == 2 and "--no-assume-unchanged" in result.stderr
    assert wiki.state() == "researched"
