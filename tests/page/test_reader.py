import pytest

from editor.errors import Refused, Unreadable
from editor.page.nodes import Code
from editor.page.reader import read_page, read_sound_page
from editor.page.schema.schema import Schema
from editor.text import MAX_BYTES

PATH = "pages/sample.md"
HEAD = "---\nid: sample\nname: Sample\ncategory: math\n"  # the next line is line 5


def read(fields="", body="", extra_fields=()):
    return read_page(f"{HEAD}{fields}---\n{body}".encode(), PATH, Schema(frozenset(extra_fields)))


def refusal(fields="", body=""):
    with pytest.raises(Unreadable) as error:
        read(fields, body)
    return error.value.finding


def test_a_value_is_placed_by_line_and_character():
    page = read("tags: [é😀, second]\r\ndataset:\r\n    size:   12\r\n")
    assert page.place_of(("tags", 1)) == (5, 12)
    assert page.place_of(("dataset", "size")) == (7, 13)
    assert page.place_of(("dataset", "url")) == (6, 1)  # not written: the key that would hold it


def test_blank_lines_before_the_front_matter_count_as_lines():
    page = read_page(f"\ufeff\n\n{HEAD}---\n\ntext\n".encode(), PATH)
    assert page.place_of(("name",)) == (5, 7)
    assert page.document.place_in_body(page.blocks[0].start) == (9, 1)


def test_an_item_keeps_its_place_after_empty_and_flawed_items():
    page = read("sources:\n-\n- url: nowhere\n- url: https://example.org\n  accessed: soon\n")
    assert [(flaw.field, flaw.line) for flaw in page.flaws] == [
        ("sources[1].url", 7),
        ("sources[2].accessed", 9),
    ]
    assert page.fields.sources[0].url == "https://example.org"
    assert page.place_of(("sources", 0, "url")) == (8, 8)


def test_the_body_is_all_that_follows_the_closing_line():
    assert read(body="\ntext\n\n---\n").document.body == "\ntext\n\n---\n"


def test_the_schema_types_the_text_so_that_no_digit_or_word_is_lost():
    page = read("paper: {arxiv: 2310.06770}\nreleased: 2021\ndataset: {languages: [no]}\n")
    assert page.data["paper"]["arxiv"] == "2310.06770"
    assert page.data["released"] == "2021"
    assert page.data["dataset"]["languages"] == ["no"]


def test_a_choice_may_have_any_case_and_stray_spaces():
    page = read("status: ' ACTIVE '\nmetric: {direction: Lower is  better}\n")
    assert (page.fields.status, page.fields.metric.direction) == ("active", "lower_is_better")


def test_one_value_may_stand_where_a_list_belongs():
    page = read("tags: algebra\nsources: https://example.org\ndomains: {id: law}\n")
    assert page.data["tags"] == ["algebra"]
    assert page.data["sources"] == [{"url": "https://example.org", "title": "", "accessed": ""}]
    assert page.data["domains"] == [{"id": "law", "directness": "direct"}]


@pytest.mark.parametrize("empty", ["", "null", "~", '""', "[]", "{}"])
def test_any_optional_field_may_be_empty(empty):
    def emptied(data, indent=""):
        return "".join(
            f"{indent}{key}:\n{emptied(value, indent + '  ')}"
            if isinstance(value, dict)
            else f"{indent}{key}: {empty}\n"
            for key, value in data.items()
            if key not in ("id", "name", "category")
        )

    bare = read()
    for data in (bare.data, dict.fromkeys(bare.data)):
        page = read(emptied(data))
        assert (page.flaws, page.data) == ((), bare.data)


def test_aliases_and_merge_keys_are_followed():
    page = read(
        "sources:\n- &first {url: 'https://example.org/1', accessed: 2026-09-08}\n"
        "- {<<: *first, url: 'https://example.org/2'}\n"
    )
    assert page.data["sources"][1]["accessed"] == "2026-09-08"
    assert page.data["sources"][1]["url"] == "https://example.org/2"


@pytest.mark.parametrize(
    ("fields", "place", "fix"),
    [
        ("sumary: x\n", (5, 1), 'Did you mean "summary"?'),
        ("paper: {title: Sums, and more}\n", (5, 22), "An unquoted comma ended title early."),
        ("authors: [x]\n", (5, 1), "Indent it below publisher."),
        ("paper:\n  tags: [x]\n", (6, 3), "It is a top-level key"),
        ("dataset: {format: csv}\n", (5, 11), 'add "dataset.format" to the setting extra_fields'),
        ("sources: [{pages: 3}]\n", (5, 12), "The keys here are: url, title, accessed."),
    ],
)
def test_an_unknown_key_comes_with_its_likely_cause(fields, place, fix):
    [flaw] = read(fields).flaws
    assert (flaw.rule, (flaw.line, flaw.column)) == ("unknown-key", place)
    assert fix in flaw.fix


def test_a_wikis_own_keys_are_typed_and_part_of_the_meaning():
    page = read(
        "costs: [1.5, true, '2']\ndataset: {format: csv}\n", "", ["costs", "dataset.format"]
    )
    assert page.meaning.fields["dataset"] == {"format": "csv"}
    assert page.data["costs"] == [1.5, True, "2"]


@pytest.mark.parametrize(
    ("name", "fields", "rule"),
    [
        ("freshness.note", "freshness: {note: words that no digest covers}\n", "unknown-key"),
        ("models_covered", "models_covered: []\n", "derived-key"),
        ("repo_url", "repo_url: nowhere\n", "url"),
        ("tags.colour", "tags: {colour: red}\n", "type"),
        ("own.key", "own: {key: 1}\n", "unknown-key"),
    ],
)
def test_extra_fields_cannot_get_round_the_schema(name, fields, rule):
    page = read(fields, extra_fields=[name])
    assert [flaw.rule for flaw in page.flaws] == [rule]
    assert page.data == read().data


def test_a_page_with_flaws_is_not_sound():
    with pytest.raises(Refused, match=r"sample.md:5:9: error\[choice\] status cannot be"):
        read_sound_page(f"{HEAD}status: alive\n---\n".encode(), PATH)


@pytest.mark.parametrize(
    ("fields", "line", "words"),
    [
        ("summary: Sums: a test\n", 5, "put quotes around a value"),
        ("dataset:\n\tsize: 1\n", 6, "does not allow tabs"),
        ('summary: "open\nmeasures: x\n', 5, "Close the quote"),
        ("summary:text\nmeasures: x\n", 5, "a space after the colon"),
        ("summary: *bold*\n", 5, "quotes"),
        ("summary: !important\n", 5, "as a tag"),
        ("summary: !!python/name:os.getcwd ''\n", 5, "as a tag"),
        ("tags: &loop [*loop]\n", 5, "no earlier value"),
        ("summary: é\nmeasures: \x1b[0m\n", 6, "control character"),
    ],
)
def test_bad_yaml_is_explained_at_its_line(fields, line, words):
    finding = refusal(fields)
    assert (finding.rule, finding.line) == ("yaml", line)
    assert words in str(finding)


def test_front_matter_that_is_never_closed_is_refused():
    with pytest.raises(Unreadable, match="never closed"):
        read_page(HEAD.encode(), PATH)


@pytest.mark.parametrize(
    ("fields", "body", "line"),
    [
        ("<<<<<<< HEAD\ntags: a\n=======\ntags: b\n>>>>>>> topic\n", "", 5),
        ("", "a\r\n>>>>>>> topic\r\n", 7),
        ("", "```\n<<<<<<< HEAD\n```\n", 7),
    ],
)
def test_a_conflict_marker_is_refused(fields, body, line):
    finding = refusal(fields, body)
    assert (finding.rule, finding.line) == ("conflict-marker", line)


@pytest.mark.parametrize("size", [1, 3, 6, 8, 32])
def test_a_conflict_is_named_whatever_the_size_of_its_markers(size):
    conflict = f"{'<' * size} HEAD\ntags: a\n{'=' * size}\ntags: b\n{'>' * size} topic\n"
    for fields, body, line in ((conflict, "", 5), ("", conflict, 6), ("", f"```\n{conflict}", 7)):
        finding = refusal(fields, body)
        assert (finding.rule, finding.line) == ("conflict-marker", line)


def test_a_quote_below_an_underlined_heading_is_no_conflict():
    assert len(read(body="Usage\n===\n\n>>> load()\n").blocks) == 2


def test_a_code_block_may_quote_an_edit_format_that_looks_like_a_conflict():
    code = "<<<<<<< SEARCH\na\n=======\nb\n>>>>>>> REPLACE\n"
    assert read(body=f"```\n{code}```\n").meaning.body == (Code("", code),)


def test_a_file_may_have_one_mebibyte_and_no_more():
    padding = " " * (MAX_BYTES - len(HEAD) - len("---\n"))
    assert read(body=padding).fields.id == "sample"
    assert refusal(body=padding + " ").message == "the file is over the size limit of 1 MiB"


def test_yaml_may_nest_32_levels_and_no_more():
    assert read(f"own: {'[' * 32}{']' * 32}\n", extra_fields=["own"]).flaws == ()
    assert refusal(f"own: {'[' * 33}{']' * 33}\n").rule == "limit"


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 20)
)
ALIAS_TOWER = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("fields", "body", "limit"),
    [
        pytest.param(f"tags: {'[' * 500_000}\n", "", "32 levels", id="brackets"),
        pytest.param(f"tags:\n{'- ' * 100_000}x\n", "", "32 levels", id="dashes"),
        pytest.param(ALIAS_TOWER, "", "32 levels", id="nesting through aliases"),
        pytest.param("", ">" * 100_000 + " deep\n", "32 levels", id="quotes"),
        pytest.param("", "- " * 40 + "deep\n", "32 levels", id="lists"),
        pytest.param(f"tags: [{'x,' * 50_000}]\n", "", "50,000 values", id="many values"),
        pytest.param(BOMB, "", "50,000 values", id="alias bomb"),
        pytest.param(
            f"a: &a {'x' * 500_000}\ntags: [{'*a,' * 1000}]\n", "", "50,000", id="long text bomb"
        ),
    ],
)
def test_a_page_over_a_limit_is_refused_by_its_name(fields, body, limit):
    finding = refusal(fields, body)
    assert finding.rule == "limit"
    assert limit in finding.message


def test_of_the_real_pages_only_the_one_with_unquoted_commas_has_flaws(shared_data):
    pages = [read_page(file.read_bytes(), file.name) for file in shared_data.glob("pages/*.md")]
    flaws = [flaw for page in pages for flaw in page.flaws]
    assert len(pages) == 9
    assert {flaw.path for flaw in flaws} == {"obqa.md"}
    assert sorted(flaw.fix.split(" early")[0] for flaw in flaws) == [
        f"An unquoted comma ended {key}" for key in ("note", "researched_by", "reviewed_by")
    ]
