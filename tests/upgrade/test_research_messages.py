"""The search for an approval recognises the messages that signing writes."""

import pytest

from editor.upgrade.history.approvals import signs_research
from editor.wiki.commit_messages import Act, signing_message


@pytest.mark.parametrize("count", [1, 3, 4, 100, 101, 1200])
def test_research_is_recognised_for_each_page_of_a_batch(count):
    ids = [f"page_{number}" for number in range(count)]
    message = signing_message(Act.RESEARCH, ids, "researcher", "")
    assert signs_research(message, ids[0]) and signs_research(message, ids[-1])
    assert signs_research(message, "page") == (count > 100)  # a cut list may hide any page
    assert not signs_research(signing_message(Act.APPROVE, ids, "reviewer", ""), ids[0])
