"""Collects the values that the schema accepts, suggests an id, and notes what was left out."""

import re
import unicodedata

from editor.errors import Unreadable
from editor.page.schema.schema import STANDARD
from editor.page.schema.values import is_page_id
from editor.sources.prefill.source import Data, Withheld, as_list
from editor.text import counted, tidy

_MOST_NAMED = 5
# These are copied word for word, and are too long to stand in a file by chance.
_VERBATIM = {"summary", "paper.title", "paper.arxiv", "paper.url", "publisher.url", "dataset.url"}
_VERBATIM |= {"repo_url", "leaderboard_url"}


class Sheet:
    """Collects values for a new page from one file."""

    def __init__(self) -> None:
        self.values: dict[str, object] = {}
        self.words: dict[str, str] = {}  # by field: how the file itself states the value
        self.notes: list[str] = []

    def note(self, sentence: str) -> None:
        """Tell the user something, once."""
        if sentence not in self.notes:
            self.notes.append(sentence)

    def skip(self, field: str, reason: str) -> None:
        """Tell the user why a field stays empty."""
        self.note(f"{field} is not filled: {reason}.")

    def text(self, holder: Data, key: str) -> str:
        """Return the one value stated under `key`, or nothing."""
        return self._stated(holder.get(key), key)

    def texts(self, holder: Data, key: str) -> list[str]:
        """Return the different values stated under `key`."""
        found = (self._stated(item, key) for item in as_list(holder.get(key)))
        return list(dict.fromkeys(filter(None, found)))

    def _stated(self, value: object, key: str) -> str:
        if isinstance(value, str):
            # YAML escapes can spell control characters, and notes are printed to a terminal.
            if all(unicodedata.category(char) != "Cc" for char in tidy(value)):
                return tidy(value)
            self.note(f"`{key}` is ignored: it holds a control character.")
        elif isinstance(value, Withheld):
            self.note(f"`{key}` is ignored: it {value.reason}.")
        elif value:
            self.note(f"`{key}` is ignored: it is not a single value.")
        return ""

    def fill(self, field: str, value: str | list[str], words: str = "") -> bool:
        """Take a value if the schema accepts it, and tell whether it did."""
        spec = STANDARD.by_name[field]
        assert spec.kind, f"{field} is a group"
        if not value:
            return False
        try:
            clean = [spec.kind.read(item) for item in as_list(value)]
        except Unreadable as error:
            self.skip(field, f"the stated value {error.message}")
            return False
        if clean == [None]:
            return False
        # A choice is read as an enum, which a YAML writer would not take for text.
        clean = [str(item) if isinstance(item, str) else item for item in clean]
        self.values[field] = clean if spec.is_list else clean[0]
        self.words[field] = words or self.words.get(field, str(value) if field in _VERBATIM else "")
        return True

    def suggest_id(self, name: str) -> None:
        """Fill in the id that this name would make."""
        if slug := id_from_name(name):
            self.fill("id", slug)
        elif name:
            self.skip("id", "the name does not make a page id")


def several(names: list[str], noun: str) -> str:
    """Count and name some things, as in `2 tasks (a, b)`."""
    shown = names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED)
    return f"{counted(len(names), noun)} ({', '.join(shown)})"


def id_from_name(name: str) -> str:
    """Make an id such as `humaneval_plus` from a name, or return nothing if it gives none."""
    letters = unicodedata.normalize("NFKD", name)
    unaccented = "".join(char for char in letters if not unicodedata.combining(char))
    # Dropping the + of HumanEval+ would suggest the id of another benchmark.
    spelled = re.sub(r"(?<=[a-z])#", "_sharp_", unaccented.lower().replace("+", "_plus_"))
    slug = re.sub(r"[\W_]+", "_", spelled).strip("_")
    return slug if is_page_id(slug) else ""
