import re
import runpy
from contextlib import chdir

import pytest

from editor import api
from tests.support.wiki import PROJECT

DOCS = [PROJECT / "README.md", PROJECT / "CONTRIBUTING.md", *sorted(PROJECT.glob("docs/*.md"))]


def test_the_generated_reference_has_not_drifted():
    for path, text in runpy.run_path(str(PROJECT / "scripts/write_reference.py"))[
        "pages"
    ]().items():
        assert path.read_text() == text, "Run: sh scripts/dev docs"


@pytest.mark.parametrize("doc", DOCS, ids=lambda path: path.name)
def test_links_lead_somewhere(doc):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", doc.read_text())
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (doc.parent / target).exists()] == []


def test_the_readme_lists_every_doc():
    readme = (PROJECT / "README.md").read_text()
    assert [doc.name for doc in PROJECT.glob("docs/*.md") if f"docs/{doc.name}" not in readme] == []


def test_the_api_example_runs_and_every_public_name_is_documented(wiki):
    text = (PROJECT / "docs/api.md").read_text()
    wiki.approved("sums")
    before = wiki.text("sums")
    with chdir(wiki.root):
        exec(re.search(r"(?s)```python\n(.*?)```", text)[1], {})
    assert (wiki.state(), wiki.status()["researched_by"]) == ("researched", "batch 7")
    assert before.replace("math\n", "math\nstatus: active\n").startswith(
        wiki.text("sums").split("freshness")[0]
    )
    assert [name for name in api.__all__ if name not in text] == []
