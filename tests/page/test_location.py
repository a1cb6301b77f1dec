import pytest

from editor.page.changes.location import FieldPath, ListItem

URL = "https://example.org/a.b?q[0]=1"


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("dataset.size", ("dataset", "size")),
        (f"sources[{URL}]", ("sources", ListItem(URL))),
        (f"sources[{URL}].accessed", ("sources", ListItem(URL), "accessed")),
        ("sources[open", ("sources[open",)),
        ("sources[a]title", ("sources[a]title",)),
    ],
)
def test_a_typed_path_is_read_into_steps_and_written_back(text, steps):
    assert FieldPath.parse(text).steps == steps
    assert FieldPath(steps).path == text


def test_a_source_is_not_within_another_whose_url_starts_alike():
    accessed = FieldPath(("sources", ListItem("a].b"), "accessed"))
    assert accessed.is_within(FieldPath.parse("sources[a].b]"))
    assert not accessed.is_within(FieldPath.parse("sources[a]"))
