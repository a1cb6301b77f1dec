"""Splits text into sentences."""

import re

_STOP = re.compile(r"""[.!?]["'”’)\]*_]{0,3}(?:\[\d{1,3}\]| ?\^\d{1,2}){0,9}(?: |$)|[。！？] ?""")  # noqa: RUF001
_OPENERS = "\"'“‘([*_`"  # noqa: RUF001
_NEVER_LAST = re.compile(
    r"[Ee]\.g|[Ii]\.e|[Cc]f|[Vv]s|viz|a\.k\.a|w\.r\.t|[Aa]pprox|incl|excl|resp|esp"
    r"|Mrs?|Ms|Dr|Prof|St|Mt|Gen|Col|Lt|Sgt|Capt|Rev|Sen|Rep|Gov|Univ|Dept|Proc|[Ff]igs?|[Ee]qs?|v"
)
_BEFORE_A_NUMBER = re.compile(
    r"nos?|vol|pp?|ch|sec|sect|tab|app|ref|ver|ca?|est|avg|max|min|art"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec",
    re.IGNORECASE,
)
_SELDOM_LAST = re.compile(r"al|etc|Inc|Ltd|Co|Corp|Jr|Sr|Ph\.D|(?:[^\W\d]\.-?)+[^\W\d]|[A-ZÀ-Þ]")
_OFTEN_FIRST = re.compile(
    r"(?:The|This|That|These|Those|There|They|Their|It|Its|We|Our|He|She|In|On|At|For|As|An?|If"
    r"|Each|All|Both|Most|Some|But|However|When|While|To|See)[ ,]"
)
_LOWER_CASE_NAME = re.compile(r"[a-z]+[A-Z\d_]|[a-z]+-(?:\d|[a-z]+-)")
_NEARBY = 40


def sentences(text: str) -> list[str]:
    """Split a paragraph into its sentences, each with single spaces between its words."""
    text = " ".join(text.split())
    found, start = [], 0
    for stop in _STOP.finditer(text):
        before = text[max(start, stop.start() - _NEARBY) : stop.start()]
        if _ends(before, stop[0][0], text[stop.end() : stop.end() + _NEARBY]):
            found.append(text[start : stop.end()].rstrip())
            start = stop.end()
    return [*found, text[start:]] if text[start:] else found


def _ends(before: str, mark: str, after: str) -> bool:
    following = after.lstrip(_OPENERS)
    if not mark.isascii():
        return True
    if following[:1].islower() and not (after[0] == "`" or _LOWER_CASE_NAME.match(following)):
        return False
    if mark != ".":
        return True
    word = before.rpartition(" ")[2].lstrip(_OPENERS)
    is_list_number = before.isdigit() and len(before) < 3
    if is_list_number or _NEVER_LAST.fullmatch(word):
        return False
    if _SELDOM_LAST.fullmatch(word):
        return bool(_OFTEN_FIRST.match(following))
    return not (following[:1].isdigit() and _BEFORE_A_NUMBER.fullmatch(word))
