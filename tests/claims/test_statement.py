import pytest

from editor.claims.statement import statements_of
from tests.claims.test_verdicts import page

BODY = """## Scores

It has 37 languages. Solvers were paid.

### Results of 2031

- Owl leads.
  - Wren follows by 4 points.

| Model | Hard |
| - | - |
| Owl | 40.2<br>est. |

```sh
run --shots 5
```

<p>The limit is 900 tokens.</p>

<!-- a note to the next editor -->

> It is not public.[^a]

[^a]: Asked in 2030.
"""


def ids(body, **fields):
    return {each.id for each in statements_of(page(body, **fields).meaning)}


def test_every_block_that_states_something_is_a_statement():
    found = [each.text for each in statements_of(page(BODY).meaning) if each.is_in_body]
    assert found == [
        "It has 37 languages.",
        "Solvers were paid.",
        "Results of 2031",
        "Owl leads.",
        "Wren follows by 4 points.",
        "Owl | 40.2 est.",
        "run --shots 5",
        "<p>The limit is 900 tokens.</p>",
        "It is not public.",
        "Asked in 2030.",
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("37", "73"),
        ("2031", "2032"),
        ("4 points", "5 points"),
        ("40.2", "42.0"),
        ("shots 5", "shots 8"),
        ("900", "990"),
        ("not public", "~~not~~ public"),
        ("2030", "2029"),
    ],
)
def test_an_edit_changes_the_id_of_one_statement(old, new):
    before, after = ids(BODY), ids(BODY.replace(old, new))
    assert len(before - after) == len(after - before) == 1


def test_wrapping_and_comments_change_no_id():
    assert ids(BODY.replace("has 37", "has\n37").replace("a note", "a word")) == ids(BODY)
