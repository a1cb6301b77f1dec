import pytest

from editor.errors import UsageError
from editor.rules.settings import Settings, declares_wiki, read_settings


def read(text, path="benchwiki.toml"):
    return read_settings(text.encode(), path)


def test_no_setting_is_needed():
    settings = read("")
    assert (settings.pages, settings.stale, settings.publish) == ("pages", "block", "approved")
    assert (settings.research_max_age_days, settings.review_max_age_days) == (180, 180)
    assert (settings.result_max_age_days, settings.reference_max_age_days) == (60, 30)
    assert settings.signers is None


def test_settings_as_people_type_them():
    settings = read("pages = '.\\wiki\\pages\\'\nstale = ' Publish'\nignore = 'old-source'\n")
    assert settings == Settings(pages="wiki/pages", stale="publish", ignore=("old-source",))


@pytest.mark.parametrize("header", ["[tool.benchwiki]", "[ tool.benchwiki ]", '[tool."benchwiki"]'])
def test_a_pyproject_holds_settings_in_its_own_table(header):
    text = f"[project]\nname = 'x'\n{header}\nstale = 'withhold'\n[tool.other]\npages = 1\n"
    assert declares_wiki(text.encode())
    assert read(text, "pyproject.toml") == Settings(stale="withhold")


def test_a_pyproject_that_only_mentions_the_table_has_no_settings():
    assert not declares_wiki(b"# [tool.benchwiki]\n[tool.benchwiki_other]\n")
    assert read('text = """\n[tool.benchwiki]\n"""\n', "pyproject.toml") == Settings()


def test_the_table_may_be_pasted_into_the_settings_file():
    assert read("[tool.benchwiki]\nstale = 'withhold'\n").stale == "withhold"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("review-max-age-days = 9", 'Did you mean "review_max_age_days"?'),
        ("stale = 'never'", "'block', 'withhold' or 'publish'"),
        ("review_max_age_days = -1", "greater than or equal to 0"),
        ("review_max_age_days = true", "number of days"),
        *[
            (f"pages = '{path}'", "relative path inside the wiki")
            for path in ("../pages", "/pages", "C:\\pages", ".git/hooks", "")
        ],
        ("extra_fields = ['a.b.c']", "a key or group.key"),
        ("extra_fields = ['freshness.note']", "no sign-off covers"),
        ("stale = publish", "straight quotes"),
    ],
)
def test_a_bad_setting_is_explained_at_its_line(line, words):
    with pytest.raises(UsageError) as error:
        read(f"# settings\n{line}\n")
    [finding] = error.value.findings
    assert (finding.rule, finding.line) == ("settings", 2)
    assert words in str(finding)


def test_every_bad_setting_is_reported_at_once():
    with pytest.raises(UsageError) as error:
        read("stale = 1\ncolour = 2\n")
    assert {finding.field for finding in error.value.findings} == {"stale", "colour"}
