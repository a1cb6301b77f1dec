"""Decides which requests may carry GitHub's token. It raises a limit, and must open no door."""

import json
import os
import re
from urllib.parse import unquote

from editor.store.web.hosts import Part, Request

VARIABLE = "GITHUB_TOKEN"
_REPOSITORY = r"https://api\.github\.com/(?:repos/[\w.-]+/[\w.-]+|repositories/\d+)"
# Other calls tell a member more than a stranger, even of a public repository.
_OPEN_FILE = re.compile(rf"({_REPOSITORY})/(?:license|readme(?:/[^?]*)?)(?:\?ref=[^&]*)?")


def token() -> str:
    """Return the token, or an empty string."""
    return os.environ.get(VARIABLE, "").strip()


def repository_of(url: str) -> str:
    """Return the API's URL for the repository whose README or licence this is, if it is one."""
    found = _OPEN_FILE.fullmatch(url)
    return found[1] if found and ".." not in unquote(url) else ""


def is_repository(url: str) -> bool:
    """Tell whether this is the API's URL for a repository."""
    return re.fullmatch(_REPOSITORY, url) is not None


def visibility_request(repository: str) -> Request:
    """Return a request whose file is empty unless the repository is public."""
    return Request(repository, "application/vnd.github+json", _visibility)


def _visibility(answer: Part) -> Part:
    match json.loads(answer.data):
        case {"private": bool(is_private)} as facts:
            is_public = not is_private and facts.get("visibility", "public") == "public"
            return answer._replace(data=b"public" if is_public else b"")
    raise ValueError("the answer holds no repository")
