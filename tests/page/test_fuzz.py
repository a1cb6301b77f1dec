"""Damaged pages: whatever comes in, only our own errors come out, and a splice does no harm.

FUZZ_CASES sets the number of cases for a long run.
"""

import os
import random
from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from editor.errors import BenchwikiError, Refused
from editor.page.prose import block_text
from editor.page.reader import read_page, read_sound_page
from editor.page.record import json_bytes, published_fields, read_record
from editor.page.schema.freshness import Stamp
from editor.page.schema.schema import Schema
from editor.rules.context import Context
from editor.rules.signoffs.stamps import SentBack, Signoffs
from editor.rules.signoffs.writing import with_signoffs
from editor.rules.state import assess
from editor.rules.summary import summarize
from tests.support.strategies import PATH, PageData, render

CASES = int(os.environ.get("FUZZ_CASES", "600"))
SCHEMA = Schema(frozenset({"notes", "dataset.format"}))
SIGNED = Signoffs(Stamp("2026-09-01", "researcher", "sha256-v1:00"), Stamp("2026-09-02", "r: 2"))
SENT_BACK = Signoffs(Stamp("2026-09-01", "x"), sent_back=SentBack("y", "2026-09-02", "Fix #2, é"))
PAGE = PageData(
    {
        "id": "sample",
        "name": "A sample",
        "category": "math",
        "summary": "Word problems, with café prices.",
        "notes": {"kept": [1, 2.5, "by the wiki"]},
        "metric": {"name": "accuracy", "max_score": 100},
        "dataset": {"size": 1319, "languages": ["en", "no"], "format": "jsonl"},
        "lineage": {"variants": ["other"]},
        "sources": [{"url": "https://example.org/a", "accessed": "2026-08-30"}],
        "domains": [{"id": "math", "directness": "direct"}],
        "freshness": {
            "researched": "2026-08-31",
            "researched_by": "an earlier researcher",
            "reviewed": "",
            "reviewed_digest": "sha256-v1:11",
            "changes_requested": {"by": "reviewer", "note": "Check the size."},
        },
    },
    [
        ("heading", 2, ["What", "it", "measures"]),
        ("paragraph", ["See", ("link", "this", "other.md"), ("em", "now")]),
        ("numbers", [["one"], ["two"]]),
        ("table", [["a", "b"], ["1", "2"]]),
        ("code", "sh", ["run it"]),
    ],
)
DEBRIS = (
    *":,-#[]{}\"'|>*&!?%@`\\\t\n\r \0\x1b\x85\xa0\u2028\ufeff\U0001f600",
    *(": ", "- ", "? ", " #", "\n  ", "\r\n", "---\n", "...\n", "&a ", "*a", "<<: *a\n", "!!str "),
    *("|+\n", ">-\n", "null", "~", "[]", "{}", "1e999", ".nan", "9" * 30, "0000-00-00", "<!--"),
    *("9999-12-31", "\\ud800", "[x]: y.md\n", "```\n", "| - |\n", "<<<<<<< HEAD\n", "freshness:"),
)


def damaged(text, dice):
    for _ in range(dice.randint(1, 3)):
        lines = text.splitlines(keepends=True)
        at, line = dice.randrange(len(text)), dice.randrange(len(lines))
        match dice.randrange(6):
            case 0:
                text = text[:at] + dice.choice(DEBRIS) + text[at:]
            case 1:
                text = text[:at] + text[at + dice.randint(1, 8) :]
            case 2:
                text = "".join(lines[:line] + lines[line + 1 :])
            case 3:
                text = "".join([*lines[:line], dice.choice(lines), *lines[line:]])
            case _:
                key, _, value = lines[line].partition(":")
                lines[line] = f"{key}: {dice.choice(DEBRIS)}{dice.choice([value, chr(10)])}"
                text = "".join(lines)
    return text.encode()


def outcome(data, dice):
    try:
        page = read_page(data, PATH, SCHEMA)
    except BenchwikiError:
        return "unreadable"
    for finding in assess(summarize(page), Context(date(2026, 9, 9))).findings:
        assert 1 <= finding.line <= data.count(b"\n") + data.count(b"\r") + 2
    for block in page.blocks:
        block_text(block.node)
    if page.flaws:
        return "flawed"
    record = json_bytes({"page": published_fields(page), "body": page.document.clean_body})
    imported = read_sound_page(read_record(record, "r.json").as_page(), PATH, SCHEMA)
    assert published_fields(imported) == published_fields(page)
    assert imported.meaning.body == page.meaning.body
    wanted = dice.choice([SIGNED, SENT_BACK, Signoffs()])
    try:
        signed = read_sound_page(with_signoffs(page, wanted), PATH, SCHEMA)
    except Refused:
        return "splice refused"
    assert (signed.meaning, Signoffs.of(signed.fields.freshness)) == (page.meaning, wanted)
    return "signed"


@pytest.mark.long
def test_damaged_pages_raise_only_our_own_errors():
    examples = sorted((Path(__file__).parents[2] / "pages").glob("*.md"))
    outcomes = Counter()
    for case in range(CASES):
        dice = random.Random(case)
        text = render(PAGE, case) if case % 20 else dice.choice(examples).read_text("utf-8")
        data = damaged(text, dice)
        try:
            outcomes[outcome(data, dice)] += 1
        except Exception as error:
            error.add_note(f"case {case}: {data!r}")
            raise
    print(dict(outcomes))
    assert min(outcomes[name] for name in ("unreadable", "flawed", "signed")) > CASES / 20
    assert outcomes["splice refused"] < CASES / 200
