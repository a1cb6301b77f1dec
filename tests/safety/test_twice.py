"""Each signing request, sent twice through each door that has it. The second signs nothing."""

import asyncio
import json
import shlex
from contextlib import suppress
from typing import NamedTuple

import pytest
from mcp import Client

from editor import api
from editor.mcp.server import Server
from editor.ui.tools import Session
from tests.support.desk import serving
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE

HOME = "# The sums test\n\nThe dataset has 1,319 problems.\n\nIt is under the MIT License.\n"


class Request(NamedTuple):
    job: str  # its name in the API, and in MCP
    command: str
    name: str = "auditor"
    texts: tuple[tuple[str, str], ...] = ()
    pages: tuple[str, ...] = ("sums",)

    def digests(self, wiki):
        """What its sender was shown."""
        with api.Wiki.open(wiki.root) as opened:
            if self.job == "approve_evidence":
                return [api.brief_evidence(opened, "sums", self.name).digest]
            shown = [api.show(opened, page, self.name) for page in self.pages]
        is_review = self.command.startswith("review")
        return [page.review_digest if is_review else page.digest for page in shown]


APPROVE = Request("approve", "review --approve")


def research(wiki):
    wiki.draft("sums")
    return Request("research", "research", "researcher")


def amend(wiki):
    wiki.approved("sums")
    wiki.edit("sums", "MIT", "CC0")
    return Request("amend", "amend --reason Licence", "amender", (("reason", "Licence"),))


def renew(wiki):
    wiki.approved("sums")
    wiki.write("home.md", HOME)
    wiki.ok(add := "sources add https://example.org/sums home.md")
    wiki.ok("sources record")
    wiki.calendar.advance(200)
    wiki.ok(add)
    return Request("renew", "renew --offline", "researcher")


def first_review(wiki):
    wiki.researched("sums")
    return APPROVE


def amendment(wiki):
    amend(wiki)
    wiki.ok("amend sums --reason Licence --as amender")
    return APPROVE


def group(wiki):
    wiki.approved(*(pages := ("sums", "quiz")))
    for page in pages:
        wiki.edit(page, "MIT", "CC0")
    wiki.ok("amend sums quiz --reason Licence --as amender")
    return APPROVE._replace(pages=pages)


def expired_with_amendment(wiki):
    amendment(wiki)
    wiki.calendar.advance(400)
    return APPROVE


def request_changes(wiki):
    wiki.researched("sums")
    return Request("request_changes", "review --request-changes Why?", texts=(("note", "Why?"),))


def evidence(wiki):
    wiki.draft("sums")
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, EXAMPLE)
    wiki.commit()
    return Request("approve_evidence", "review --evidence --approve")


def retract(wiki):
    wiki.approved("sums")
    return Request("retract", "retract --reason Wrong", texts=(("reason", "Wrong"),))


def bare_command(wiki, request, digests):
    result = wiki.run([*shlex.split(request.command), *request.pages, "--as", request.name])
    assert result.exit_code in (0, 1), result.stderr


def command(wiki, request, digests):
    expect = "".join(f" --expect {digest}" for digest in digests)
    bare_command(wiki, request._replace(command=request.command + expect), ())


def library(wiki, request, digests):
    pages = "sums" if request.job == "retract" else request.pages
    options = dict(request.texts) | ({"offline": True} if request.job == "renew" else {})
    with api.Wiki.open(wiki.root) as opened, suppress(api.Refused):
        getattr(api, request.job)(opened, pages, name=request.name, expect=digests, **options)


def mcp(wiki, request, digests):
    async def call():
        role = "reviewer" if request.command.startswith("review") else "researcher"
        async with Client(Server(Session(wiki.root, request.name), role)) as client:
            arguments = {"page": "sums", "expect": digests[0], **dict(request.texts)}
            return json.loads((await client.call_tool(request.job, arguments)).content[0].text)

    assert asyncio.run(call()).get("error", {}).get("code") != "internal"


def desk(wiki, request, digests):
    """Each request meets a desk that was just started, and so remembers nothing."""
    path, form = f"/pages/sums/{request.job.replace('_', '-')}", {"digest": digests[0]}
    if request.job == "approve_evidence":
        path, form = "/evidence/sums", {"expect": digests[0]}
    elif request.pages[1:]:
        path, form = "/groups/sums", {"decision": "approve", "page": list(request.pages)}
        form |= {f"digest:{p}": digest for p, digest in zip(request.pages, digests, strict=True)}
    with serving(wiki.root, request.name) as client:
        assert client.post(path, data=form | dict(request.texts)).status_code < 500


DECISIONS = [first_review, amendment, expired_with_amendment, request_changes]
EVERY = [research, amend, renew, *DECISIONS, group, evidence, retract]
DOORS = {
    **dict.fromkeys((command, bare_command, library), EVERY),
    mcp: [research, amend, *DECISIONS],
    desk: [*DECISIONS, group, evidence, retract],
}
CASES = [(door, story) for door, stories in DOORS.items() for story in stories]
# A bare approval of a page whose review has expired renews that review.
CASES.remove((bare_command, expired_with_amendment))


def assert_signs_once(wiki, door, story, days_between=0):
    wiki.commit()
    request = story(wiki)
    digests, before = request.digests(wiki), wiki.head
    door(wiki, request, digests)
    assert wiki.git("rev-parse", "HEAD^") == before
    signed = wiki.head, wiki.files()
    wiki.calendar.advance(days_between)
    door(wiki, request, digests)
    assert (wiki.head, wiki.files()) == signed


@pytest.mark.long
@pytest.mark.parametrize(("door", "story"), CASES)
def test_a_second_request_signs_nothing(wiki, door, story):
    assert_signs_once(wiki, door, story)


@pytest.mark.parametrize("story", [first_review, group, expired_with_amendment, evidence])
def test_a_tab_that_was_left_open_overnight_approves_nothing_again(wiki, story):
    assert_signs_once(wiki, desk, story, days_between=1)
