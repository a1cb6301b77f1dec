"""Files as people, Windows and other tools save them: read rightly, or refused with the cause."""

import json
import unicodedata

import pytest

from editor.errors import BenchwikiError
from editor.evidence.coverage import read_card
from editor.evidence.reading import read_evidence_set
from editor.page.reader import read_sound_page
from editor.page.record import read_record
from editor.page.schema.schema import STANDARD
from editor.rules.settings import read_settings
from editor.rules.signoffs.retractions_v1 import read_retractions
from editor.rules.summary import summarize_file

PATH = "pages/sample.md"
PAGE = "---\nid: sample\nname: Café\ncategory: math\ndataset:\n  size: 1319\n---\n\n## Lineage\n"
EVIDENCE = {
    "candidate_id": "sample",
    "canonical_id": "sample",
    "domain": "general",
    "researcher": "Café",
    "identity": {},
    "usefulness": {"verdict": "unknown"},
}


def as_json(value):
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


# Each file holds the word Café, and its reader gives that word back.
FILES = {
    "page": (PAGE, lambda data: read_sound_page(data, PATH).fields.name),
    "record": (
        as_json({"page": {"name": "Café"}, "body": ""}),
        lambda data: read_record(data, "sample.json").fields["name"],
    ),
    "evidence": (
        as_json(EVIDENCE),
        lambda data: read_evidence_set([("e.json", data)], None).evidence["sample"].researcher,
    ),
    "retractions": (
        "- page: sample\n  date: 2026-09-08\n  reason: Café\n",
        lambda data: read_retractions(data, "retractions.yaml")[0].reason,
    ),
    "settings": ('pages = "Café"\n', lambda data: read_settings(data, "benchwiki.toml").pages),
    "model card": (
        "---\nmodel_id: Café\n---\n",
        lambda data: read_card(data, "models/lab/a.md").details["model_id"],
    ),
}
SAVED = {
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 1),
    "no final newline": str.rstrip,
    "blank lines around": lambda text: f"\n\n{text}\n\n",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "NFD": lambda text: unicodedata.normalize("NFD", text),
}


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(kind, way):
    text, read = FILES[kind]
    assert unicodedata.normalize("NFC", read(SAVED[way](text).encode())) == "Café"


@pytest.mark.parametrize("way", SAVED)
def test_a_page_keeps_its_meaning_however_it_was_saved(way):
    saved = read_sound_page(SAVED[way](PAGE).encode(), PATH)
    assert saved.meaning == read_sound_page(PAGE.encode(), PATH).meaning


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_in_another_encoding_is_refused_by_name(kind, encoding):
    text, read = FILES[kind]
    with pytest.raises(BenchwikiError, match="not UTF-8"):
        read(text.encode(encoding))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the file is empty"),
        (PAGE.replace("\n", "\r"), "lines end in CR alone"),
        (PAGE.replace("name: ", "name:\u00a0"), "no-break space"),
        (PAGE.replace("  size", "\u00a0\u00a0size"), "no-break space"),
        (PAGE.replace("  size", "\tsize"), "does not allow tabs"),
        (PAGE.replace("id:", "\ufeffid:"), "byte-order mark"),
        (PAGE.replace("## ", "##\u00a0"), "Put an ordinary space after the ##"),
        (PAGE.replace("## ", "##"), "Put an ordinary space after the ##"),
        (f"```markdown\n{PAGE}```\n", "does not start with front matter"),
    ],
)
def test_a_mangled_page_gets_a_message_that_names_the_cause(text, cause):
    findings = summarize_file(text.encode(), PATH, STANDARD).findings
    assert cause in "\n".join(map(str, findings))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"unknown"', '"unknown",', "no comments or trailing commas"),
        ('"general"', "\u201cgeneral\u201d", "straight double quotes"),
        ('"domain"', '"researcher"', r'e.json:5:3: .* "researcher" is written twice'),
        ("Café", "\\ud83d", "half of a surrogate pair"),
        ("{}", "[" * 40 + "]" * 40, "nesting limit"),
        ("{}", "[" * 100_000, "nesting limit"),
    ],
    ids=lambda value: value[:20],
)
def test_mangled_json_gets_a_message_that_names_the_cause(old, new, cause):
    text, read = FILES["evidence"]
    with pytest.raises(BenchwikiError, match=cause):
        read(text.replace(old, new).encode())
