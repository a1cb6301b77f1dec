import pytest

from editor.claims.proposals import propose
from editor.claims.quoting import LONGEST_QUOTE, QuoteStanding, SourceText
from editor.claims.statement import statements_of
from tests.claims.test_verdicts import URL, copy, page

FILLER = "".join(
    f"## Part {name}\n\nThe set holds riddles of kind {name}.\n\n" for name in "uvwxyz"
)
SOURCE = f"""# Riddler

{FILLER}## Facts

| Fact | Count |
| - | - |
| Entries | 2468 |
| Dialects | 37 |

## Licence

MIT

## Running

```
def solve(
    --shots 5 \\
    --seed 7
    :param hints: whether clues are shown
```
"""


def proposed(body="", source=SOURCE, **fields):
    text = SourceText(URL, copy(source))
    last = statements_of(page(body, **fields).meaning)[-1:]
    (quotes,) = propose(last, [text])
    for quote in quotes:
        assert text.quote(quote.passage).passage == quote.passage
        assert text.standing(quote) is QuoteStanding.CONFIRMED
    return [quote.passage for quote in quotes]


@pytest.mark.parametrize("number", ["2,468", "2,648", "2,469"])
def test_a_number_leads_to_its_passage_even_with_a_slip_in_it(number):
    assert "Fact: Entries | Count: 2468" in proposed(f"The set holds {number} riddles.")


def test_a_field_is_looked_up_by_its_name_too():
    assert proposed(dataset={"license": "Apache-2.0"})[0].startswith("Licence")


def test_neighbours_that_share_a_statement_are_one_proposal():
    first = proposed("It runs five shots with seed 7, and shows clues.")[0]
    assert first == "--shots 5 \\ --seed 7 :param hints: whether clues are shown"


def test_a_passage_is_proposed_once():
    assert proposed("Owls hunt.", "# A\n\nOwls hunt.\n\n# B\n\nOwls hunt.\n") == ["Owls hunt."]


def test_a_proposal_is_never_too_long_to_quote():
    names = [f"Task {n}" for n in range(100, 200)]
    rows = (["Model", *names], ["-"] * 101, ["Owl", *map(str, range(300, 400))])
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    source = SourceText(URL, copy(f"Owl scores {'well and ' * 200}more.\n\n{table}"))
    (quotes,) = propose(statements_of(page("Owl scores 342.").meaning)[-1:], [source])
    assert [quote.passage for quote in quotes] == ["Model: Owl | Task 142: 342"]
    assert len(quotes[0].passage) <= LONGEST_QUOTE


def test_nothing_is_proposed_without_a_source():
    assert propose(statements_of(page("Owls hunt.").meaning)[-1:], []) == [[]]
