"""Two agents that both wrote a page approve it together."""

import pytest

from tests.mcp.test_server import anyio_backend, in_process  # noqa: F401
from tests.review.test_jointly import written_by_two

pytestmark = pytest.mark.anyio


async def test_two_writers_approve_jointly_and_read_the_approved_words(upgraded):
    written_by_two(upgraded)
    async with (
        in_process(upgraded, "researcher", "reviewer") as first,
        in_process(upgraded, "reviewer", "reviewer") as second,
    ):
        shown = await first("show", page="sums")
        assert shown["jointly_with"] == ["reviewer"]
        sums = {"page": "sums", "expect": shown["review_digest"]}
        assert (await first.refused("approve", **sums))["code"] == "own-work"
        assert (await first("approve", **sums, jointly=True))["half_approved"] == ["sums"]
        assert [each["id"] for each in (await second("queue"))["items"]] == ["sums"]
        assert "half_approved" not in await second("approve", **sums, jointly=True)
        approved = await second("show", page="sums", part="approved")
    assert approved["approved"]["text"] == upgraded.text("sums")
