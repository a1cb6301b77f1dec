"""What GitHub, arXiv and Hugging Face ask of a program, and where they keep a URL's text.

docs/reference/fetching.md names the documents that this rests on.
"""

import base64
import json
import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlsplit


class Part(NamedTuple):
    """One file of a copy, such as a repository's README."""

    url: str  # by which a reader tells its kind
    content_type: str
    data: bytes
    served_at: str = ""  # after redirects; the two validators hold for this URL alone
    etag: str = ""
    last_modified: str = ""


class Request(NamedTuple):
    """A file to ask for. `extract` takes its text out of the answer, or raises `ValueError`."""

    url: str
    accept: str = "*/*"
    extract: Callable[[Part], Part] = lambda part: part


class HostRateLimits(NamedTuple):
    """How a host is to be treated. Times are in seconds."""

    gap: float = 1  # between the end of one request and the next
    patience: float = 60  # the longest wait that is sat out
    owner: str = ""  # if its rules are known; a block by one of its hosts holds for them all
    page_gap: float = 0  # in place of `gap`, where pages have a lower limit than files and the API

    def gap_after(self, path: str) -> float:
        """Return the time to leave after a request for this path."""
        is_page = not path.startswith("/api/") and "/resolve/" not in path
        return self.page_gap if self.page_gap and is_page else self.gap


_LIMITS = {
    "arxiv.org": HostRateLimits(gap=3, owner="arXiv"),
    "github.com": HostRateLimits(owner="GitHub"),
    "api.github.com": HostRateLimits(gap=0.25, owner="GitHub"),
    "raw.githubusercontent.com": HostRateLimits(gap=0.25, owner="GitHub"),
    "huggingface.co": HostRateLimits(gap=0.6, patience=300, owner="Hugging Face", page_gap=3),
}
_NAME = r"[\w-][\w.-]*"
_GITHUB = re.compile(rf"/({_NAME}/(?:{_NAME}?|\.github))(?:\.git)?(?:/(tree|blob|raw)/(.+))?")
_GITHUB_PAGES = re.compile(r"/(about|apps|collections|features|orgs|sponsors|topics|users)/")
_GITHUB_JSON = "application/vnd.github+json"
_ARXIV = re.compile(r"/(?:abs|pdf)/((?:\d{4}\.\d{4,5}|[A-Za-z.-]+/\d{7})(?:v\d+)?)(?:\.pdf)?")
_HUB = re.compile(rf"/(datasets/)?({_NAME}(?:/{_NAME})??)(?:/(tree|blob|raw)/([^/]+)(/.+)?)?")
_HUB_PAGES = re.compile(r"/(api|blog|collections|docs|learn|papers|posts|spaces|tasks)/")
# Downloads and likes change by the hour, and the card's own data comes with the card.
_HUB_FACTS = ("id", "author", "createdAt", "gated", "disabled", "tags", "safetensors")


def site_of(host: str) -> str:
    """Return the name under which requests to a host are counted together."""
    name = host.rstrip(".").removeprefix("www.")
    if name.endswith(".arxiv.org"):
        return "arxiv.org"
    return "huggingface.co" if name == "hf.co" else name


def rate_limits_for(host: str) -> HostRateLimits:
    """Return how a host is to be treated."""
    return _LIMITS.get(site_of(host), HostRateLimits())


def requests_for(url: str) -> list[Request]:
    """Return the files that make up a URL's text: the main one, then any that may be absent."""
    parts = urlsplit(url)
    path = parts.path.rstrip("/")
    match parts.netloc.lower().removeprefix("www."):
        case "github.com" if not _GITHUB_PAGES.match(path) and (found := _GITHUB.fullmatch(path)):
            return _github(*found.groups(""))
        case "arxiv.org" | "export.arxiv.org" if found := _ARXIV.fullmatch(path):
            return _arxiv(found[1])
        case "huggingface.co" | "hf.co" if not _HUB_PAGES.match(path) and (
            found := _HUB.fullmatch(path)
        ):
            return _hub(*found.groups("")) or [Request(url)]
    return [Request(url)]


def _github(repository: str, view: str, place: str) -> list[Request]:
    if view in ("blob", "raw"):
        return [Request(f"https://raw.githubusercontent.com/{repository}/{place}")]
    ref, slash, folder = place.partition("/")
    api, query = f"https://api.github.com/repos/{repository}", f"?ref={ref}" if ref else ""
    return [
        Request(f"{api}/readme{slash}{folder}{query}", _GITHUB_JSON, _github_file),
        Request(f"{api}/license{query}", _GITHUB_JSON, _github_file),
    ]


def _github_file(answer: Part) -> Part:
    match json.loads(answer.data):
        case {"content": str(content), "encoding": "base64", "html_url": str(url)}:
            return answer._replace(url=url, content_type="", data=base64.b64decode(content))
    raise ValueError("the answer holds no file")


def _arxiv(paper: str) -> list[Request]:
    return [
        Request(f"https://export.arxiv.org/pdf/{paper}"),
        Request(f"https://export.arxiv.org/api/query?id_list={paper}", extract=_arxiv_entry),
    ]


def _arxiv_entry(answer: Part) -> Part:
    """Keep the feed's one entry, and drop the feed's own date and id, which are new every day."""
    feed = re.search(rb"<feed\b[^<>]*>", answer.data)
    start, end = answer.data.find(b"<entry"), answer.data.rfind(b"</entry>")
    entry = answer.data[start:end]
    if not feed or b"arxiv.org/abs/" not in entry:  # an error is an entry too
        raise ValueError("the answer holds no paper")
    return answer._replace(data=feed[0] + entry + b"</entry></feed>")


def _hub(datasets: str, name: str, view: str, revision: str, file: str) -> list[Request]:
    files = f"https://huggingface.co/{datasets}{name}/resolve/{revision or 'main'}"
    if view in ("blob", "raw"):
        return [Request(files + file)]
    if file or not (datasets or "/" in name):  # a folder, or someone's profile
        return []
    facts = f"https://huggingface.co/api/{datasets or 'models/'}{name}"
    facts += f"/revision/{revision}" if revision else ""
    return [Request(f"{files}/README.md"), Request(facts, extract=_hub_facts)]


def _hub_facts(answer: Part) -> Part:
    facts = json.loads(answer.data)
    if not isinstance(facts, dict) or "id" not in facts:
        raise ValueError("the answer holds no repository")
    lasting = {name: facts[name] for name in _HUB_FACTS if name in facts}
    return answer._replace(data=json.dumps(lasting, indent=1).encode())
