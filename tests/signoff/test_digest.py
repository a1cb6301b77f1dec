"""If one of these fails, sign-offs in every wiki would be voided: make a new digest version."""

import hashlib
import re
from pathlib import Path

from editor.page.reader import read_sound_page
from editor.signoff.digest import meaning_digest, signoff_digest
from editor.signoff.stamps import Role, Signoffs, Stamp

MANUAL = (Path(__file__).parents[2] / "docs" / "digests.md").read_text("utf-8")
PAGES, HASHED, DIGESTS = (
    re.findall(rf"(?ms)^```{language}\n(.*?)\n```$", MANUAL)
    for language in ("markdown", "json", "text")
)
MEANING = "sha256-v1:aac1036f203dc35d5eead9477c3f7489567c7c1412bb3fd7d74d40303f3360c7"
RESEARCH = "sha256-v1:0408b4536be926f569cb466b87804122aeb6c61b679b1a893137d9dad528f5f1"
REVIEW = "sha256-v1:102147e3c179f24910d8c93ae49c3b14bd582c057c6f9457c9578c5a6a346b11"
EVERY_NODE = "sha256-v1:905687749c78650016e4129eca847b16111a7209a7be3a7253207af3f5934034"
SIGNED = Signoffs(Stamp("2026-09-08", "researcher"), Stamp("2026-09-09", "reviewer"))


def test_the_manuals_digests_are_the_hashes_of_its_bytes():
    hashes = ["sha256-v1:" + hashlib.sha256(text.encode()).hexdigest() for text in HASHED]
    assert hashes == DIGESTS == [MEANING, RESEARCH, REVIEW, EVERY_NODE]


def test_the_manuals_pages_give_its_bytes_and_digests():
    meanings = [read_sound_page(page.encode(), "vector.md").meaning for page in PAGES]
    assert [meaning.canonical() for meaning in meanings] == [HASHED[0], HASHED[3]]
    assert [meaning_digest(meaning) for meaning in meanings] == [MEANING, EVERY_NODE]


def test_signoffs_are_bound_with_the_manuals_digests():
    bound = SIGNED.bound_to(MEANING)
    assert (bound.research.digest, bound.review.digest) == (RESEARCH, REVIEW)
    assert bound.mismatched(MEANING) == []


def test_the_spacing_of_a_name_is_not_hashed():
    assert signoff_digest("research", MEANING, "2026-09-08", " researcher\n") == RESEARCH


def test_another_meaning_voids_both_signoffs():
    assert SIGNED.bound_to(MEANING).mismatched(EVERY_NODE) == [Role.RESEARCH, Role.REVIEW]


def test_redating_the_research_voids_both_signoffs():
    bound = SIGNED.bound_to(MEANING)
    redated = bound._replace(research=bound.research._replace(date="2026-09-09"))
    assert redated.mismatched(MEANING) == [Role.RESEARCH, Role.REVIEW]


def test_renaming_the_reviewer_voids_only_the_review():
    bound = SIGNED.bound_to(MEANING)
    renamed = bound._replace(review=bound.review._replace(name="maintainer"))
    assert renamed.mismatched(MEANING) == [Role.REVIEW]
