"""The ways in which a request fails, and what an answer's status and headers say of it."""

import re
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime

import httpx

from editor.store import clock
from editor.store.copies import Outcome
from editor.store.web.hosts import site_of

_SECONDS = re.compile(r"[0-9]{1,12}(\.[0-9]+)?")
_RESET = re.compile(r";\s*r=0\s*;\s*t=([0-9]{1,12})")
_RATE_LIMIT = re.compile(rb"secondary rate limit|rate limit exceeded|abuse detection", re.I)
_GATED = re.compile(r"^GatedRepo|is restricted")


class Failure(Exception):
    """A request gave no file. The reason is worded to follow the URL and a colon."""

    def __init__(self, why: str, outcome: Outcome = Outcome.UNREACHABLE) -> None:
        super().__init__(why)
        self.why, self.outcome = why, outcome


class Limited(Failure):
    """The host is left alone for the rest of the run."""


class Blocked(Limited):
    """The host has shut this client out, and would take more requests for abuse."""


class NotTried(Limited):
    """No request was made, since the host was already being left alone."""


class Transient(Failure):
    """The failure may be temporary, so the request is tried again."""


class NoConnection(Transient):
    """The host could not be reached at all."""


class Busy(Transient):
    """The host asks for a pause, of `seconds` if it names a time."""

    def __init__(self, seconds: float | None) -> None:
        super().__init__("its host asks for fewer requests")
        self.seconds = seconds


def failure_of(response: httpx.Response, body: bytes) -> Failure:
    """Return the failure that an answer without the file stands for, given its body."""
    status, wait = response.status_code, _wait_asked(response.headers)
    answered = f"it answered {status} {httpx.codes.get_reason_phrase(status)}".rstrip()
    site = site_of(response.url.host)
    if status == 403 and site == "arxiv.org":
        return Blocked("arXiv has denied access, and takes further requests for an attack")
    if status in (403, 429) and wait is None and _RATE_LIMIT.search(body):
        return Blocked("its host says that a rate limit is exceeded")
    if status == 429 or (wait is not None and status in (403, 503)):
        return Busy(wait)
    if status in (404, 410):
        return Failure(answered, Outcome.DEAD)
    if status == 401 and site == "huggingface.co":
        said = "".join(response.headers.get(f"x-error-{name}", "") for name in ("code", "message"))
        if not _GATED.search(said):
            return Failure(f"{answered}, as for a repository that is gone or private", Outcome.DEAD)
    if status in (401, 402, 403):
        return Failure(f"{answered}, so it needs a login or a browser", Outcome.UNREADABLE)
    return Transient(answered) if status >= 500 or status == 408 else Failure(answered)


def _wait_asked(headers: httpx.Headers) -> float | None:
    """Read the seconds to wait from the standard header, or Hugging Face's, or GitHub's."""
    after = headers.get("retry-after", "")
    if _SECONDS.fullmatch(after):
        return float(after)
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(after)
        return (moment.replace(tzinfo=moment.tzinfo or UTC) - clock.now()).total_seconds()
    if reset := _RESET.search(headers.get("ratelimit", "")):
        return float(reset[1])
    epoch = headers.get("x-ratelimit-reset", "")
    if headers.get("x-ratelimit-remaining") == "0" and _SECONDS.fullmatch(epoch):
        return float(epoch) - clock.now().timestamp()
    return None
