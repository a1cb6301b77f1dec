"""The id that a benchmark's name suggests for its page."""

import re
import unicodedata

from editor.page.schema.values import is_page_id


def id_from_name(name: str) -> str:
    """Make an id such as `humaneval_plus` from a name, or return nothing if it gives none."""
    letters = unicodedata.normalize("NFKD", name)
    unaccented = "".join(char for char in letters if not unicodedata.combining(char))
    # Dropping the + of HumanEval+ would suggest the id of another benchmark.
    slug = re.sub(r"[\W_]+", "_", unaccented.lower().replace("+", "_plus_")).strip("_")
    return slug if is_page_id(slug) else ""
