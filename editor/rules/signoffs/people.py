"""Signers' names, and when two of them are one person."""

import re
import unicodedata
from functools import lru_cache

from editor.errors import UsageError
from editor.text import quoted, tidy

_ADDRESS = re.compile(r"[^\s<>@]@[^\s<>@.]+(\.[^\s<>@.]+)*\.[A-Za-z]{2,}")
_AGENT = re.compile(r"(?:\s*\(\s*agent\s*\))+\s*$", re.IGNORECASE)
_MAILMAP_LINE = re.compile(r"([^<>]*)<([^<>]*)>(?:([^<>]*)<([^<>]*)>)?")


def has_address(name: str) -> bool:
    """Tell whether a name holds an e-mail address."""
    return _ADDRESS.search(name) is not None


def without_address(typed: str) -> str:
    """Return the name in `Name <address>`, and any other text as it is, on one line."""
    return tidy(re.sub(r"<[^<>]*@[^<>]*>", " ", typed))


def publishable_name(typed: str) -> str:
    """Return a signer's name as it will be published: `Name <address>` gives the name alone."""
    name = without_address(typed)
    if has_address(name):
        message = f"{quoted(typed)} holds an e-mail address, and addresses are never published"
        raise UsageError(message, "Sign with a name: --as NAME.")
    has_controls = any(unicodedata.category(char) in ("Cc", "Cs") for char in name)
    if has_controls or not folded(name):
        raise UsageError(f"{quoted(typed)} cannot be a signer's name", "Give one with --as NAME.")
    return name


class People:
    """Who is who, after a `.mailmap`, letter case and spacing."""

    def __init__(self, mailmap: str = "") -> None:
        self._same_as: dict[str, str] = {}
        self._names: set[str] = set()
        for line in mailmap.splitlines():
            if line.lstrip().startswith("#") or not (entry := _MAILMAP_LINE.match(line)):
                continue
            name, address, old_name, old_address = (folded(part or "") for part in entry.groups())
            self._names.update(filter(folded, (entry[1], entry[3] or "")))
            # An old address given with an old name may be one that several people shared.
            labels = [name, address, old_name or old_address]
            first, *others = [self._person(label) for label in labels if label] or [""]
            self._same_as.update({other: first for other in others if other != first})

    def same(self, one: str, other: str) -> bool:
        """Tell whether two names are one person."""
        return self.key(one) == self.key(other)

    def key(self, name: str) -> str:
        """Return what all the names of one person have in common."""
        return self._person(folded(name))

    def spellings(self, name: str) -> set[str]:
        """Return each name and address that the mailmap gives this person, folded."""
        person = self.key(name)
        return {person, *(label for label in self._same_as if self._person(label) == person)}

    def alike(self, one: str, other: str) -> bool:
        """Tell whether two names are one person, or differ only in how they are written.

        Punctuation, accents, spacing and the order of words make no difference, and nor does the
        "(agent)" with which a check is shown. Numbers do.
        """
        pairs = {(one, other), (_AGENT.sub("", one), _AGENT.sub("", other))}
        return any(
            _is_respelling(a, b) or self._people_spelled(a) & self._people_spelled(b)
            for a, b in pairs
        )

    def _people_spelled(self, name: str) -> set[str]:
        listed = (each for each in self._names if _is_respelling(name, each))
        return {self._person(folded(each)) for each in (name, *listed)}

    def _person(self, label: str) -> str:
        while label in self._same_as:
            label = self._same_as[label]
        return label


@lru_cache(maxsize=1 << 12)
def folded(name: str) -> str:
    """Return a name without its letter case, spacing and invisible characters."""
    lower = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in lower if not c.isspace() and unicodedata.category(c) != "Cf")


def _is_respelling(one: str, other: str) -> bool:
    (words, numbers), (other_words, other_numbers) = _parts(one), _parts(other)
    letters, other_letters = "".join(words), "".join(other_words)
    if numbers != other_numbers or sorted(letters) != sorted(other_letters):
        return False
    return _can_spell(letters, other_words) or _can_spell(other_letters, words)


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Split a name into its words and its numbers, without accents and punctuation."""
    plain = "".join(map(_plain, unicodedata.normalize("NFKD", name).casefold()))
    return tuple(re.findall(r"[^\s\d]+", plain)), tuple(re.findall(r"\d+", plain))


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Cf" or "\u0300" <= char <= "\u036f":  # invisible, or an accent
        return ""
    # Letters such as ø and ł do not come apart into a letter and an accent.
    if letter := re.match(r"LATIN SMALL LETTER (?:DOTLESS )?(\w)\b", unicodedata.name(char, "")):
        return letter[1].lower()
    return " " if category.startswith("P") else char


def _can_spell(letters: str, words: tuple[str, ...]) -> bool:
    """Tell whether the words, in some order, run together into these letters."""
    return letters == "".join(words) or any(
        _can_spell(letters[len(word) :], words[:index] + words[index + 1 :])
        for index, word in enumerate(words)
        if letters.startswith(word) and words.index(word) == index
    )
