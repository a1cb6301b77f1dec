import pytest
from jsonschema import Draft202012Validator

from editor.page.reader import read_page
from editor.page.schema.schema import STANDARD
from editor.page.yamltext.scalars import typed_as_json
from tests.support.wiki import PROJECT, run_in

HEAD = "---\nid: sums\nname: Sums\ncategory: math\n"


@pytest.fixture
def verdicts(tmp_path):
    """Whether `check`, and whether a text editor with the JSON Schema, accepts a page."""
    validator = Draft202012Validator(run_in(tmp_path, "schema").json)

    def of(text):
        page = read_page(text.encode(), "pages/sums.md")
        return not page.flaws, validator.is_valid(typed_as_json(page.tree))

    return of


@pytest.mark.parametrize("empty", ["", '""'])
def test_every_optional_field_may_be_empty(verdicts, empty):
    for spec in STANDARD.by_name.values():
        if not spec.required and not (len(spec.path) > 1 and STANDARD.fields[spec.path[0]].is_list):
            keys = "\n".join(f"{'  ' * depth}{key}:" for depth, key in enumerate(spec.path))
            assert verdicts(f"{HEAD}{keys} {empty}\n---\n") == (True, True), spec.name


@pytest.mark.parametrize(
    ("fields", "is_valid"),
    [
        ("tags: school", True),
        ("sources: [https://example.org]", True),
        ("sources: {url: 'https://example.org'}", True),
        ("tags: {a: b}", False),
        ("dataset: large", False),
        ("dataset: {size: many}", False),
    ],
)
def test_the_two_agree_on_shapes(verdicts, fields, is_valid):
    assert verdicts(f"{HEAD}{fields}\n---\n") == (is_valid, is_valid)


def test_the_example_pages_pass_both(verdicts):
    assert {verdicts(path.read_text()) for path in PROJECT.glob("pages/*.md")} == {(True, True)}
