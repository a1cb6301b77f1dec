"""Normalizes licence names as people write them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_GAP = r"[\s_\u2010-\u2013-]"
_TERM = rf"(?:nc|nd|sa|non{_GAP}?commercial|no{_GAP}?deriv(?:ative)?s|share{_GAP}?alike)"
# Each family by its SPDX spelling. The first pattern that fits is taken.
_FAMILIES = {
    "CC0": rf"cc{_GAP}?(?:0|zero)|creative\scommons\szero",
    "CC-BY": rf"(?:cc{_GAP}?by|creative\scommons\s(?:attribution|by))(?:{_GAP}{_TERM})*",
    "MIT": "mit",
    "Apache": "apache",
    "BSD": rf"(?:[234]{_GAP}clause\s)?bsd(?:{_GAP}[234](?:{_GAP}clause)?)?",
    "AGPL": r"agpl|affero\sgeneral\spublic",
    "LGPL": r"lgpl|lesser\sgeneral\spublic",
    "GPL": r"gpl|general\spublic(?=\slicen)",
    "MPL": r"mpl|mozilla\spublic",
    "ODC-By": rf"odc{_GAP}by|open\sdata\scommons\sattribution",
    "ODbL": r"odbl|open\sdatabase(?=\slicen)",
    "Unlicense": "unlicense",
}
_NAME = (
    rf"\b(?:{'|'.join(f'({pattern})' for pattern in _FAMILIES.values())})"
    rf"(?:(?:\slicen[cs]e)?(?:,?\sversion\s|{_GAP}?v?)(?P<version>[1-4](?:\.\d)?)(?![.,]?\d))?(?!\w)"
)
_TERMS = {"NC": "nc|commercial", "ND": "nd|deriv", "SA": "sa|alike"}
_ALSO_INSTITUTIONS = ("MIT", "Apache")
_ABOUT_LICENSING = r"licen[cs]|\bunder\b|\bterms\b|\b(?:is|are) (?:mit|apache)\b"


class Licence(NamedTuple):
    """Names a licence. As text it is the SPDX id, less a version that was not given."""

    family: str
    version: str = ""

    def __str__(self) -> str:
        return f"{self.family}-{self.version}" if self.version else self.family

    def agrees_with(self, other: "Licence") -> bool:
        """Tell whether both can name one licence, as `CC BY` and `CC-BY-4.0` can."""
        is_open = not (self.version and other.version)
        return self.family == other.family and (is_open or self.version == other.version)


def licences_in(text: str) -> list[Licence]:
    """Return the licences that a field or a sentence names, each once."""
    named = licence_spans(" ".join(text.split()))
    return list(dict.fromkeys(licence for licence, _ in named))


def licence_spans(line: str) -> Iterator[tuple[Licence, tuple[int, int]]]:
    """Yield each licence that a line names, with the offsets between which it stands.

    A bare MIT or Apache counts only if it stands alone or the line speaks of licensing.
    """
    line = line.replace("\u0130", "I").lower()  # the one letter that grows longer in lower case
    for match in re.finditer(_NAME, line):
        licence = _licence(match)
        is_plain = licence.version or licence.family not in _ALSO_INSTITUTIONS
        if is_plain or match[0] == line or re.search(_ABOUT_LICENSING, line):
            yield licence, match.span()


def _licence(match: re.Match[str]) -> Licence:
    named = zip(_FAMILIES, match.groups(), strict=False)
    family, name = next(pair for pair in named if pair[1])
    if family == "BSD":
        clauses = re.search(r"\d", name)
        return Licence(family, f"{clauses[0]}-Clause" if clauses else "")
    if family == "CC-BY":
        family += "".join(f"-{term}" for term, words in _TERMS.items() if re.search(words, name))
    version = match["version"] if family not in ("MIT", "Unlicense") else None
    return Licence(family, f"{float(version):.1f}" if version else "")
