import pytest

from editor.author.links import relinked


@pytest.mark.parametrize(
    "body",
    [
        "See [it](@.md) and [it](./@.md#scores 'Title'), or [it](<@.md>).\n",
        "See [it][old_id.md].\n\n[old_id.md]: @.md#top\n",
        "[old_id.md](@.md) `[code](old_id.md)`\r\n\r\n> - [deep](../pages/@.md)\r\n",
        "| a |\n| - |\n| [it](@.md) |\n\nA note.[^1]\n\n[^1]: [it](@.md)\n",
        '<a href="@.md">it</a> <!-- <a href="old_id.md"> -->\n',
        "```\n[it](old_id.md)\n```\n\n    [it](old_id.md)\n\n\\[it](old_id.md) [it](@.md)\n",
        "[a](https://example.org/old_id.md) [b](sub/old_id.md) [c](very_old_id.md) [d](@.md)\n",
    ],
)
def test_links_follow_and_nothing_else_changes(body):
    assert relinked(body.replace("@", "old_id"), ["old_id"], "new", "pages") == body.replace(
        "@", "new"
    )


def test_an_escaped_id_is_a_link_too():
    body = r"[a](old\_id.md) [b](old%5Fid.md)"
    assert relinked(body, ["old_id"], "new", ".") == "[a](new.md) [b](new.md)"
