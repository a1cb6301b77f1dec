import pytest

from editor.page.reader import read_sound_page
from editor.page.schema.schema import Schema
from editor.page.sections import STANDARD_SECTIONS

BASICS = ["--set", "name=Sums", "--set", "category=math", "--no-input"]


def fields_of(wiki, page_id="sums", extra=()):
    return read_sound_page(wiki.text(page_id).encode(), "page.md", Schema(frozenset(extra))).data


def new_page(wiki, *assignments, page_id="sums", options=()):
    flags = [part for each in assignments for part in ("--set", each)]
    return wiki.run(["new-page", page_id, *BASICS, *flags, *options])


@pytest.mark.parametrize("template", ["benchmark", "family"])
def test_a_new_page_is_a_draft_without_errors(wiki, template):
    result = new_page(wiki, options=["--template", template])
    assert "benchwiki research sums" in result.stdout
    assert fields_of(wiki)["page_kind"] == template
    assert wiki.state() == "draft"
    assert set(wiki.rules_broken()) == {
        "missing-field",
        "missing-source",
        "empty-section",
    }


def test_flags_alone_take_a_page_to_its_sign_off(wiki):
    wiki.write(
        "body.md", "".join(f"## {title}\r\n\r\nWords.\r\n\r\n" for title in STANDARD_SECTIONS)
    )
    facts = ["summary=Short.", "measures=Sums.", "sources=https://example.org/a"]
    assert new_page(wiki, *facts, options=["--body-file", "body.md"]).exit_code == 0
    wiki.ok("research sums")
    assert "---\n\n## What it measures\n\nWords.\n" in wiki.text("sums")


def test_values_are_read_as_people_type_them(wiki):
    new_page(
        wiki,
        *("dataset.size=1,319", "dataset.public_test_set=Yes", "released=8 September 2026"),
        *("paper.arxiv=2310.06770", "dataset.languages=no, en", "status= Active "),
        *('publisher.authors=["Desk, Editorial", Second]', "tags=a", "tags=b"),
    )
    fields = fields_of(wiki)
    assert (fields["dataset"]["size"], fields["dataset"]["public_test_set"]) == (1319, True)
    assert (fields["released"], fields["status"]) == ("2026-09-08", "active")
    assert fields["paper"]["arxiv"] == "2310.06770"
    assert fields["dataset"]["languages"] == ["no", "en"]
    assert fields["publisher"]["authors"] == ["Desk, Editorial", "Second"]
    assert fields["tags"] == ["a", "b"]


@pytest.mark.parametrize(
    "assignments",
    [
        ["sources=https://a.org/?q=1,2", "sources.title=A, B", "sources=https://b.org"],
        ["sources.url=https://a.org/?q=1,2", "sources.title=A, B", "sources.url=https://b.org"],
        [
            "sources.0.title=A, B",
            "sources[0].url=https://a.org/?q=1,2",
            "sources.1.url=https://b.org",
        ],
        ['sources=[{title: "A, B", url: "https://a.org/?q=1,2"}, {url: https://b.org}]'],
    ],
)
def test_sources_can_be_set_and_are_accessed_today(wiki, assignments):
    new_page(wiki, *assignments)
    assert fields_of(wiki)["sources"] == [
        {"url": "https://a.org/?q=1,2", "title": "A, B", "accessed": "2026-09-09"},
        {"url": "https://b.org", "title": "", "accessed": "2026-09-09"},
    ]


@pytest.mark.parametrize(
    "name", ["a: b # c", "{{ 7 * 7 }}", "'\"", "null", "- x", "one\n---\nid: other", "*a &b !c"]
)
def test_an_answer_reaches_the_page_as_a_value(wiki, name):
    assert new_page(wiki, f"name={name}").exit_code == 0
    assert (fields_of(wiki)["id"], fields_of(wiki)["name"]) == ("sums", name)


@pytest.mark.parametrize(
    ("assignment", "advice"),
    [
        ("datset.size=3", 'Did you mean "dataset.size"?'),
        ("size=3", 'Did you mean "dataset.size"?'),
        ("released=08/09/2026", "day first or month first"),
        ("category=maths", 'Did you mean "math"?'),
        ("freshness.reviewed=2026-09-09", "benchwiki review"),
        ("dataset=big", "such as dataset.size"),
        ("sources.3.url=https://a.org", "the next is 0"),
        ("sources.title=Home", "sources[0] has no url"),
        ("id=other", "two different ids"),
        ("summary", "FIELD=VALUE"),
    ],
)
def test_a_bad_assignment_is_explained_and_nothing_is_written(wiki, assignment, advice):
    result = new_page(wiki, assignment)
    assert (result.exit_code, wiki.files()) == (2, {})
    assert advice in result.stderr


def test_a_page_with_errors_is_not_written(wiki):
    result = new_page(wiki, "metric.max_score=1", "saturation.top_score=90")
    assert (result.exit_code, wiki.files()) == (1, {})
    assert "above metric.max_score" in result.stderr


def test_without_a_terminal_each_missing_answer_names_its_flag(wiki):
    result = wiki.run("new-page --template subset")
    assert result.exit_code == 2
    assert "ID --set name=VALUE --set category=VALUE --set lineage.family=VALUE" in result.stderr


def test_a_page_is_never_overwritten(wiki):
    wiki.draft("sums")
    before = wiki.files()
    assert new_page(wiki).exit_code == 1
    assert wiki.files() == before


def test_a_name_that_another_page_has_is_pointed_out(wiki):
    wiki.draft("aime_2024", front="aliases: [AHB]\n")
    assert (
        '"aime2024" already names the page aime_2024' in new_page(wiki, page_id="aime2024").stderr
    )
    assert '"ahb" already names the page aime_2024' in new_page(wiki, "aliases=ahb").stderr


def test_a_subset_takes_what_it_lacks_from_its_family(wiki):
    wiki.draft("mmlu", front="publisher: {org: A lab}\npaper: {title: A paper, year: 2021}\n")
    flags = "--set name=Part --set page_kind=subset --set lineage.family=mmlu --set paper.year=2022"
    assert "category, publisher" in wiki.ok(f"new-page part {flags}").stderr
    fields = fields_of(wiki, "part")
    assert (fields["category"], fields["publisher"]["org"]) == ("math", "A lab")
    assert (fields["paper"]["title"], fields["paper"]["year"]) == ("", 2022)
    assert wiki.text("part").count("## ") == 2


def test_a_wikis_own_templates_win_and_it_can_add_more(wiki):
    wiki.write("benchwiki.toml", 'extra_fields = ["venue"]')
    wiki.write("templates/benchmark.md", "---\ntags: [ours]\n---\nOurs.\n")
    wiki.write(
        "templates/arena.md",
        "---\nid: {{ id }}\n# Ask about {{ name }}.\nsummary: All about {{ name }}\n"
        "category: human-preference\n---\n\n# {{ name | upper }}, {{ today }}\n",
    )
    new_page(wiki)
    assert fields_of(wiki)["tags"] == ["ours"]
    wiki.ok(
        ["new-page", "duel", "--template", "arena", "--set", "name=A: duel", "--set", "venue=X"]
    )
    fields = fields_of(wiki, "duel", ["venue"])
    assert (fields["summary"], fields["category"]) == ("All about A: duel", "human-preference")
    assert fields["venue"] == "X"
    assert "# Ask about A: duel.\n" in wiki.text("duel")
    assert wiki.text("duel").endswith("# A: DUEL, 2026-09-09\n")


@pytest.mark.parametrize("expression", ["nmae", "1 / 0", "name.__class__.__mro__", "name |"])
def test_a_broken_template_is_reported_with_its_line(wiki, expression):
    wiki.write("templates/benchmark.md", f"---\nid: x\n---\n\n{{{{ {expression} }}}}\n")
    result = new_page(wiki)
    assert result.exit_code == 1
    assert "templates/benchmark.md:5:1: error[template]" in result.stderr


def test_an_unknown_template_gets_the_nearest(wiki):
    assert 'Did you mean "family"?' in new_page(wiki, options=["--template", "famly"]).stderr


def test_from_fills_in_what_no_flag_has_set(wiki):
    wiki.write("tasks/base.yaml", "dataset_path: lab/sums\ndoc_to_text: !function utils.text\n")
    wiki.write("tasks/sums.yaml", "include: base.yaml\ntask: sums_hard\ntest_split: test\n")
    result = wiki.ok(
        ["new-page", *BASICS, "--from", "tasks/sums.yaml", "--set", "dataset.splits=Mine"]
    )
    fields = fields_of(wiki, "sums_hard")
    assert fields["harness"]["lm_eval"] == "sums_hard"
    assert fields["dataset"]["url"] == "https://huggingface.co/datasets/lab/sums"
    assert fields["dataset"]["splits"] == "Mine"
    assert "harness.lm_eval" in result.stderr


def test_several_sources_can_share_one_flag(wiki):
    new_page(wiki, "sources=https://a.org/1,2, https://b.org")
    assert [s["url"] for s in fields_of(wiki)["sources"]] == ["https://a.org/1,2", "https://b.org"]


def test_the_body_can_come_from_standard_input(wiki):
    wiki.write("body.md", "Piped.\n")
    with (wiki.root / "body.md").open() as body:
        wiki.run_apart(f"new-page sums {' '.join(BASICS)} --body-file -", stdin=body)
    assert wiki.text("sums").endswith("---\n\nPiped.\n")


@pytest.mark.parametrize(
    ("name", "advice"),
    [("Café+Crème", "ID (such as cafe_plus_creme)"), ("τ-bench", "Give: ID\n")],
)
def test_an_id_is_suggested_only_if_it_keeps_the_whole_name(wiki, name, advice):
    assert advice in wiki.run(f"new-page --set name={name} --set category=math").stderr
