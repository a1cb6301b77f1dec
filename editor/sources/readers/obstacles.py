"""Detects pages that answer in place of a source: walls, bot checks, errors and empty shells."""

import re

from editor.sources.document import Document

# Above this many words a page has content of its own, whatever else it says.
_SHORT = 150
_BARE = 25
_BOT_CHECK = re.compile(
    r"^just a moment|^attention required|checking (?:your browser|if the site)|are you a robot"
    r"|(?:verify(?:ing)?|confirm|making sure) (?:that )?you(?: are|.re) (?:a human|human|not a)"
    r"|^(?:please )?(?:complete|solve) the (?:captcha|security check)|unusual traffic from"
    r"|^verifying your browser"
)
_LOGIN = re.compile(
    r"^(?:please )?(?:sign|log) ?in(?: to .{1,30}| required|$)|^(?:authentication|login) required"
    r"|(?:sign ?in|log ?in|subscribe)(?: or \w+(?: up)?)?"
    r" to (?:continue|view|read|access|see|review)"
    r"|you (?:must|need to|have to) (?:agree|accept) .{1,80} to access"
    r"|you (?:must|need to) (?:be )?(?:log|sign)(?:ged|ed)? ?in|^access to .{1,99} is restricted"
)
# A form for an address may be a newsletter's, unless such words stand by it.
_GREETING = re.compile(r"welcome back|\b(?:sign|log)[ -]?(?:in|on)\b|\bsso\b|continue with \w")
_FAULT = (
    r"(?:(?:page|file|site|entry|repository|article) )?not found|forbidden|unauthori[sz]ed"
    r"|access denied|(?:internal )?server error|bad gateway|gateway time-?out|too many requests"
    r"|service (?:temporarily )?unavailable|(?:api )?rate (?:limit )?exceeded(?: for .*)?"
    r"|something went wrong|(?:down for|under|scheduled) maintenance|bad credentials"
)
_STATUS = r"(?:http )?(?:error )?(?:40[0-4]|410|429|50[0-4])(?: error)?"
_ERROR = re.compile(
    rf"^(?:(?:oops|sorry|error)\W+)?(?:(?:{_STATUS}\W+)?(?:{_FAULT})|{_STATUS}|error)\W*$"
    r"|\bpage (?:you\b.{1,30})?(?:does ?n.t exist|(?:can ?|could ?)n.t be found|does not exist)"
    r"|(?:can ?|could ?)n.t find (?:the|that|this) page|domain (?:is|may be) for sale"
    r"|^we(?: will|.ll) be (?:right back|back (?:soon|shortly|online))"
    r"|^(?:we(?: are|.re)|(?:the|this|our) (?:web)?site is) (?:\w+ ){1,4}maintenance\W*$"
)
_NEEDS_SCRIPT = re.compile(
    r"(?:enable|requires?|turn on) javascript|javascript (?:is|must be) (?:required|\w+abled)"
    r"|^(?:loading|fetching|redirecting)\b.{0,40}(?:\.\.\.|…)$|^loading$"
)
_TITLE_PARTS = re.compile(r" [|·•\u2013\u2014-] ")


def detect_obstacle(page: Document, has_script: bool, has_password: bool, has_email: bool) -> str:
    """Say what a web page is, if it is not the content that was asked for."""
    shown = [passage for passage in page.passages if passage.kind not in ("value", "link")]
    words = sum(passage.text.count(" ") + 1 for passage in shown)
    if words > _SHORT or any(passage.field for passage in page.passages):
        return ""
    texts = [passage.text for passage in shown]
    # A link to sign in, or a bare number, says what the page is only as its title or heading.
    telling = [one.text for one in shown if one.kind == "heading" or one.text.count(" ") > 1]
    lines = [*_TITLE_PARTS.split(page.title), *(telling if len(texts) > 1 else texts)]
    if any(len(passage.cells) > 1 for passage in shown) and not has_password:
        return ""
    if reason := refusal_in(lines):
        return reason
    is_greeted = any(_GREETING.search(line.lower()) for line in lines)
    if (has_password or (has_email and is_greeted)) and words < _BARE * 2:
        return "it asks for a login"
    has_prose = any(passage.text.endswith(".") or passage.kind == "code" for passage in shown)
    is_shell = words < _BARE and not has_prose and not any(map(_has_figure, texts))
    if has_script and (is_shell or any(_NEEDS_SCRIPT.search(text.lower()) for text in texts)):
        return "it is drawn by script"
    return "" if shown else "it has no text"


def refusal_in(lines: list[str]) -> str:
    """Say which refusal or failure a short answer announces, if any."""
    for pattern, reason in (
        (_BOT_CHECK, "it is a check for bots"),
        (_ERROR, "it is an error page"),
        (_LOGIN, "it asks for a login"),
    ):
        if any(pattern.search(line[:500].lower()) for line in lines):
            return reason
    return ""


def _has_figure(line: str) -> bool:
    return re.search(r"(?<![\w.-])(?!20\d\d\b)\d", line) is not None
