import pytest

from editor.store.web.github_token import repository_of
from editor.store.web.hosts import requests_for

API, HUB = "api.github.com/repos/o/r", "huggingface.co"
WAYS = {
    "github.com/o/r": f"{API}/readme {API}/license",
    "www.github.com/o/r.git/?tab=readme": f"{API}/readme {API}/license",
    "github.com/o/r/tree/v2/a/b": f"{API}/readme/a/b?ref=v2 {API}/license?ref=v2",
    "github.com/o/r/blob/fix/it/a.py?plain=1": "raw.githubusercontent.com/o/r/fix/it/a.py",
    "arxiv.org/abs/2101.00001v2": "export.arxiv.org/pdf/2101.00001v2 "
    "export.arxiv.org/api/query?id_list=2101.00001v2",
    "arxiv.org/pdf/cs/0112017.pdf": "export.arxiv.org/pdf/cs/0112017 "
    "export.arxiv.org/api/query?id_list=cs/0112017",
    f"{HUB}/datasets/o/d": f"{HUB}/datasets/o/d/resolve/main/README.md {HUB}/api/datasets/o/d",
    f"{HUB}/datasets/d": f"{HUB}/datasets/d/resolve/main/README.md {HUB}/api/datasets/d",
    f"{HUB}/o/m/tree/v1": f"{HUB}/o/m/resolve/v1/README.md {HUB}/api/models/o/m/revision/v1",
    f"{HUB}/datasets/o/d/blob/main/a.json": f"{HUB}/datasets/o/d/resolve/main/a.json",
}
AS_CITED = f"""
    github.com/o github.com/o/r/issues/1 github.com/topics/ai github.com/o/.. arxiv.org/list/cs
    {HUB}/o {HUB}/blog/post {HUB}/spaces/o/s {HUB}/api/datasets/o/d {HUB}/o/m/tree/main/folder
    github.com.example.org/o/r
"""


@pytest.mark.parametrize(("cited", "asked"), [*WAYS.items(), *((u, u) for u in AS_CITED.split())])
def test_the_way_to_a_urls_text(cited, asked):
    urls = [request.url for request in requests_for(f"https://{cited}")]
    assert urls == [f"https://{each}" for each in asked.split()]


@pytest.mark.parametrize(
    "url",
    [
        f"http://{API}/readme",
        "https://api.github.com:8443/repos/o/r/readme",
        "https://api.github.com.example.org/repos/o/r/readme",
        "https://api.github.com/user",
        f"https://{API}",
        f"https://{API}/collaborators",
        f"https://{API}/readme/%2e%2e/%2E%2E/other/readme",
        f"https://{HUB}/datasets/o/d/resolve/main/README.md",
    ],
)
def test_the_token_is_only_for_a_readme_or_a_licence(url):
    assert repository_of(f"https://{API}/readme/docs?ref=v2") == f"https://{API}"
    assert repository_of(url) == ""
