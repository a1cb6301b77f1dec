import pytest

from editor.store.web.hosts import requests_for, token_variable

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
    ("url", "variable"),
    [
        (f"https://{API}/readme", "GITHUB_TOKEN"),
        (f"https://{HUB}/datasets/o/d/resolve/main/README.md", "HF_TOKEN"),
        (f"http://{API}/readme", ""),
        ("https://api.github.com:8443/repos/o/r", ""),
        ("https://api.github.com.example.org/repos/o/r", ""),
        ("https://api.github.com/user", ""),
        (f"https://{HUB}/api/whoami-v2", ""),
        ("https://export.arxiv.org/pdf/1", ""),
    ],
)
def test_a_token_is_for_its_own_host(url, variable):
    assert token_variable(url) == variable
