import pytest
import yaml

from tests.support.wiki import PROJECT, typed_signoffs


def paths_found(wiki, arguments):
    findings = wiki.run(f"check --format json {arguments}").json["findings"]
    return {(finding["path"], finding["rule"]) for finding in findings}


def test_one_run_reports_every_page_and_writes_to_none(wiki):
    wiki.draft("typo", front="stauts: active\n")
    wiki.write("pages/latin.md", b"---\nname: caf\xe9\n---\n")
    wiki.write("pages/README.md", "Not a page.")
    wiki.write("pages/_notes.md", "Not a page.")
    wiki.write("pages/old/deep.md", "Not a page.")
    before = wiki.files()
    result = wiki.run("check")
    assert (result.exit_code, wiki.files()) == (1, before)
    assert result.stdout == (
        "pages/latin.md:2:10: error[encoding] the file is not UTF-8 (byte 0xe9)\n"
        "  Save it again with the encoding UTF-8.\n"
        'pages/typo.md:11:1: error[unknown-key] a page has no key "stauts"\n'
        '  Did you mean "status"?\n\n'
        "Checked 2 pages: 2 errors, 0 warnings.\n"
    )


def test_warnings_fail_only_with_strict_and_can_be_ignored(wiki):
    wiki.draft(front="lineage: {predecessor: gone}\n")
    assert (wiki.run("check").exit_code, wiki.run("check --strict").exit_code) == (0, 1)
    wiki.write("benchwiki.toml", 'ignore = ["missing-page"]')
    wiki.ok("check --strict")


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ('ignore = ["changed"]', "not a warning"),
        ('extra_fields = ["name"]', "not the wiki's own"),
        ('extra_fields = ["summary.short"]', "or one inside metric, dataset"),
    ],
)
def test_settings_cannot_switch_off_an_error_or_a_standard_field(wiki, setting, advice):
    wiki.write("benchwiki.toml", setting)
    assert advice in wiki.run("check").stderr


def test_require_fails_pages_below_a_state(wiki):
    wiki.draft("draft")
    wiki.researched("pending")
    wiki.approved("done")
    assert {path for path, _ in paths_found(wiki, "--require researched")} == {"pages/draft.md"}
    assert len(paths_found(wiki, "--require approved")) == 2


@pytest.fixture
def branch(wiki):
    wiki.approved("sums", "target")
    wiki.approved("linking", front="lineage: {predecessor: target}\n")
    wiki.draft("broken", front="colour: red\n")
    wiki.draft("typed", freshness=typed_signoffs())
    wiki.commit()
    wiki.git("switch", "--create", "topic")
    return wiki


def test_since_judges_what_changed_and_what_that_breaks(branch):
    assert paths_found(branch, "--since main") == set()
    branch.git("rm", "pages/target.md")
    branch.commit()
    branch.edit("sums", "1319", "1320")
    expected = {("pages/linking.md", "missing-page"), ("pages/sums.md", "changed")}
    expected.add(("pages/target.md", "still-needed"))
    assert paths_found(branch, "--since main") == expected


def test_since_does_not_blame_a_branch_for_what_happened_on_main(branch):
    branch.git("switch", "main")
    branch.edit("typed", "1319", "1320")
    branch.commit()
    branch.git("switch", "topic")
    assert paths_found(branch, "--since main --require approved") == set()


def test_require_gates_only_pages_whose_meaning_changed(branch):
    branch.edit("typed", "say little", "say\nlittle")
    branch.ok("check --since main --require approved")
    branch.researched("fresh")
    assert branch.run("check --since main --require approved").exit_code == 1
    branch.ok("review fresh --approve")
    branch.ok("check --since main --require approved")


def test_an_adoption_passes_even_where_it_finds_old_edits(branch):
    branch.edit("typed", "1319", "1320")
    before = branch.commit()
    branch.ok("adopt")
    assert "warning[changed]" in branch.ok(f"check --since {before} --require approved").stdout


def test_a_branch_cannot_loosen_its_own_rules(branch):
    branch.write("benchwiki.toml", 'extra_fields = ["colour"]')
    branch.draft("fresh", front="colour: red\n")
    expected = {("pages/fresh.md", "unknown-key"), ("benchwiki.toml", "rules-changed")}
    assert paths_found(branch, "--since main") == expected


def test_github_annotations_give_paths_from_the_top_and_hold_no_commands(wiki):
    wiki.write("site/pages/a,b.md", "---\nid: ab\nname: x\ncategory: '100% ::error::'\n---\n")
    lines = wiki.run("-C site check --format github").stdout.splitlines()
    assert all(
        line.startswith(("::error file=site/pages/a%2Cb.md,", "::warning file="))
        for line in lines[:-1]
    )
    assert any(
        'line=4,col=11,title=choice::site/pages/a,b.md:4: category cannot be "100%25 ::error::"%0A'
        in each
        for each in lines
    )


def test_the_pre_commit_hook_checks_the_pages_among_its_files(wiki):
    (hook,) = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text())
    command = hook["entry"].removeprefix("benchwiki ")
    wiki.draft("sound")
    wiki.draft("broken", front="colour: red\n")
    assert "Checked 0 pages" in wiki.ok(f"{command} README.md").stdout
    assert "Checked 1 page" in wiki.ok(f"{command} README.md pages/sound.md").stdout
    assert wiki.run(f"{command} pages/broken.md").exit_code == 1


def test_since_reads_the_model_cards_that_changed(branch):
    branch.write("models/lab/bad.md", "---\nmodel_id: x\na: b: c\n---\n")
    assert paths_found(branch, "--since main") == {("models/lab/bad.md", "model-card")}


def test_a_mistyped_folder_of_pages_does_not_pass(wiki):
    wiki.write("benchwiki.toml", 'pages = "pagse"')
    assert wiki.run("check").exit_code == 2


def test_a_damaged_thread_is_a_finding(wiki):
    wiki.approved("sums")
    wiki.ok("comment sums Why")
    (file,) = (path for path in (wiki.root / "threads").rglob("*") if path.is_file())
    file.write_text("[")
    assert "thread" in " ".join(wiki.rules_broken())


def test_a_mailmap_that_is_checked_out_with_crlf_has_not_changed(wiki, tmp_path):
    wiki.draft()
    wiki.write(".mailmap", "researcher <r@example.org> Old Name <old@example.org>\n")
    wiki.commit()
    clone = wiki.clone(tmp_path / "clone", "--config", "core.autocrlf=true")
    assert "\r\n" in clone.read(".mailmap")
    assert clone.rules_broken("--since HEAD") == []
    clone.write(".mailmap", clone.read(".mailmap").replace("Old", "Older"))
    assert clone.rules_broken("--since HEAD") == ["rules-changed"]
