import pytest

from editor import api
from tests.support.terminal import Terminal

SETTINGS = """categories = ["tool-use"]
[fields]
license_url = {type = "url"}
gated = {type = "boolean"}
dataset.format = {choices = ["JSONL", "parquet"]}
"""


@pytest.mark.long
def test_choices_are_typed_and_a_skipped_own_field_stays_unwritten(wiki):
    wiki.write("benchwiki.toml", SETTINGS)
    known = "--set name=Tools --set aliases=T1 --set summary=Short --set measures=Skill"
    screen = Terminal(wiki, f"new-page tools --template benchmark {known}")
    screen.answers("? category:", "Tool u")
    screen.answers("? source 1:")
    screen.answers("Fill in more now?", " ")
    screen.answers("? license_url:")
    screen.answers("? gated:", "no")
    screen.answers("? dataset.format:", "x\r\x7fpar")  # Enter does nothing while nothing matches
    screen.answers("Ready?")
    assert screen.exit_code() == 0
    with api.Wiki.open(wiki.root) as opened:
        fields = api.read_fields(opened, "tools")
    assert (fields["category"], fields["gated"]) == ("tool-use", False)
    assert fields["dataset"]["format"] == "parquet"
    assert "license_url" not in fields
