import pytest

from editor.page.sections import STANDARD_SECTIONS
from tests.author.test_new_page import BASICS, fields_of, new_page
from tests.mcp.test_server import started
from tests.support.terminal import Terminal

URL = "https://example.org/sums"
README = r"""# Sums

[Docs](https://example.org/code.site/docs)

[Code](https://example.org/code)

```bibtex
@article{sums,
  title={{S}ums for Schools},
  author={M{\"o}del, First and
          Second Model},
  journal={arXiv preprint arXiv:2401.00010},
  year={2024}
}
```
"""
STATED = ["publisher.authors", "paper.title", "paper.arxiv", "paper.year", "repo_url"]


@pytest.fixture
def wanted(wiki, upgraded):
    entry = {"name": "Sums-X", "aliases": ["SX"], "urls": [URL], "harness": {"helm": "sums"}}
    wiki.write("../names.json", [entry])
    wiki.ok("backlog add --from ../names.json")
    wiki.ok("backlog assign sums_x --to maintainer")
    return wiki


def quotes(wiki):
    (page,) = wiki.ok("claims sums --format json").json["pages"]
    return {s["path"]: s["quotes"][0]["passage"] for s in page["statements"] if s["quotes"]}


def test_a_page_starts_from_its_entry_and_cites_no_lead(wanted):
    result = wanted.ok("new-page Sums-X --set category=math")
    fields = fields_of(wanted, "sums_x")
    assert (fields["name"], fields["aliases"]) == ("Sums-X", ["SX"])
    assert (fields["harness"]["helm"], fields["sources"], fields["repo_url"]) == ("sums", [], "")
    assert URL in result.stdout and f"#   {URL}\n" in wanted.text("sums_x")
    assert "publisher (org, authors)" in " ".join(result.stdout.split())
    assert "benchwiki check sums_x" in result.stdout.splitlines()[-2]
    assert wanted.ok("backlog --format json").json["wanted"] == []


def test_a_name_that_is_someone_elses_or_was_dropped_is_pointed_out(wanted):
    wanted.ok("backlog assign sums_x --to other")
    assert "sums_x is assigned to other" in new_page(wanted, page_id="sums_x").stderr
    wanted.ok("backlog add quiz")
    wanted.ok("backlog drop quiz --reason Twin")
    assert "was dropped from the backlog: Twin" in new_page(wanted, page_id="quiz").stderr


@pytest.mark.long
def test_the_interview_asks_for_nothing_that_the_backlog_has(wanted):
    screen = Terminal(wanted, "new-page --set category=math --set summary=S --set measures=M")
    screen.answers("Start sums_x, your next assignment?")
    screen.answers("? template:")
    screen.answers("leads have you opened?", " ")
    for question in ("? source 2:", "Fill in more now?", "Ready?"):
        screen.answers(question)
    assert screen.exit_code() == 0
    assert fields_of(wanted, "sums_x")["sources"][0]["url"] == URL
    assert "# Leads" not in wanted.text("sums_x")


@pytest.mark.parametrize(
    ("given", "arxiv", "url"),
    [
        ("paper.arxiv=arXiv:2401.00010", "arXiv:2401.00010", "https://arxiv.org/abs/2401.00010"),
        ("paper.url=https://arxiv.org/pdf/2401.00010v2", "2401.00010", None),
        ("paper.url=https://example.org/2401.00010", "", None),
        ("paper.arxiv=none", "none", ""),
    ],
)
def test_an_arxiv_id_and_its_address_give_each_other(wiki, given, arxiv, url):
    new_page(wiki, given)
    paper = fields_of(wiki)["paper"]
    assert (paper["arxiv"], paper["url"]) == (arxiv, given[10:] if url is None else url)


def test_of_several_files_the_first_wins_and_two_papers_are_not_mixed(wiki):
    wiki.write("eval.yaml", "title: Sums\narxiv: https://arxiv.org/abs/2301.00001\n")
    wiki.write("README.md", README)
    result = wiki.ok(["new-page", "sums", *BASICS, "--from", "eval.yaml", "--from", "README.md"])
    fields = fields_of(wiki)
    assert (fields["paper"]["arxiv"], fields["paper"]["title"]) == ("2301.00001", "")
    assert fields["repo_url"] == "https://example.org/code" and "another paper" in result.stderr


def test_a_draft_has_only_its_empty_fields_filled(wiki):
    wiki.draft(front="# Mine.\npaper:\n  title: 'My title'\n  year:\n")
    wiki.write("README.md", README)
    before = wiki.text("sums").splitlines()
    result = wiki.ok("new-page sums --from README.md --set name=Other --format json")
    fields = fields_of(wiki)
    assert (fields["name"], fields["paper"]["title"]) == ("The sums test", "My title")
    assert fields["publisher"]["authors"] == ["First Mödel", "Second Model"]
    assert fields["paper"]["url"] == "https://arxiv.org/abs/2401.00010"
    assert set(before) - set(wiki.text("sums").splitlines()) == {"  year:"}
    assert "paper.year" in result.json["filled"] and "name is not empty" in result.stderr
    assert result.json["backed"] == [] and "released" in result.json["empty"]
    wiki.ok("research sums")
    assert "is signed" in wiki.run("new-page sums --from README.md").stderr


def test_what_a_cited_copy_states_is_backed_and_committed_with_the_research(wiki):
    wiki.draft()
    wiki.write("../README.md", README)
    wiki.ok(f"sources add {URL} ../README.md")
    wiki.write("../README.md", README.replace("\n", "\r\n"))
    assert wiki.ok("new-page sums --from ../README.md --format json").json["backed"] == STATED
    assert quotes(wiki)["paper.title"] == "title={{S}ums for Schools},"
    assert quotes(wiki)["publisher.authors"].endswith("Second Model},")
    assert quotes(wiki)["repo_url"] == "Code (https://example.org/code)"
    files = wiki.files()
    wiki.ok(f"new-page sums --from {URL}")
    assert wiki.files() == files
    wiki.ok("research sums")
    assert wiki.git("status", "--porcelain") == ""


def test_a_data_files_values_are_backed_unless_the_page_says_otherwise(wiki):
    wiki.write("eval.yaml", "title: Sums\ndescription: One test. It adds.\ntasks:\n")
    wiki.write("eval.yaml", wiki.read("eval.yaml") + "- {name: sums, dataset_samples: 40}\n")
    wiki.ok(f"sources add {URL} eval.yaml")
    new_page(wiki, f"sources={URL}", "harness.inspect_evals=mine", options=["--from", "eval.yaml"])
    assert quotes(wiki).keys() == {"summary", "dataset.size"}
    assert "40" in quotes(wiki)["dataset.size"]


def test_research_commits_the_emptied_copy_of_a_deleted_page(wiki, upgraded):
    wiki.approved("sums")
    wiki.git("rm", "-q", "pages/sums.md")
    wiki.commit()
    new_page(wiki)
    wiki.draft("sums", front="status: active\n")
    wiki.ok("research sums")
    assert wiki.git("status", "--porcelain") == ""
    assert ".approved/sums" in wiki.git("show", "--stat")


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_an_agent_goes_from_an_assignment_to_a_committed_page(
    wiki, upgraded, server, anyio_backend
):
    url = server.serve("/README.md", README)
    wiki.ok(f"backlog add sums --name Sums --url {url}")
    async with started(wiki, "model", "researcher", "--allow-private") as agent:
        name = (await agent("take_assignment"))["id"]
        page = await agent("new_page", page=name, fields={"category": "math"})
        fields = {"summary": "Short.", "measures": "Sums.", "sources": page["leads"]}
        page = await agent("set_fields", page=name, fields=fields, expect=page["digest"])
        await agent("fetch_sources", page=name)
        await agent.refused("prefill", page=name, url="README.md", expect=page["digest"])
        page = await agent("prefill", page=name, url=url, expect=page["digest"])
        assert page["backed"] == STATED
        for title in STANDARD_SECTIONS:
            text = f"About {title.lower()}, the sources say little."
            page = await agent(
                "write_section", page=name, section=title, text=text, expect=page["digest"]
            )
        await agent("research", page=name, expect=page["digest"])
    assert (wiki.state(), wiki.git("status", "--porcelain")) == ("researched", "")
