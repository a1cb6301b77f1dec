"""If one of these fails, sign-offs in every wiki would be voided: make a new digest version."""

import hashlib
import re
from pathlib import Path

from editor.page.reader import read_sound_page
from editor.page.schema.freshness import Stamp
from editor.rules.signoffs.digest import Digests, Version
from editor.rules.signoffs.stamps import Amendment, Role, Signoffs

MANUAL = Path(__file__).with_name("digest_vectors.md").read_text("utf-8")
PAGES, HASHED, DIGESTS = (
    re.findall(rf"(?ms)^```{language}\n(.*?)\n```$", MANUAL)
    for language in ("markdown", "json", "text")
)
SMALLEST, COMMONMARK, GITHUB = (
    Digests.of(read_sound_page(page.encode(), "vector.md")) for page in PAGES
)
SIGNED = Signoffs(Stamp("2026-09-08", "researcher"), Stamp("2026-09-09", "reviewer"))
V1, V2 = Version


def stamp_digests(*versions):
    return [stamp.digest for _, stamp in SIGNED.bound_to(SMALLEST, versions).present()]


def chain_digests():
    signoffs = SIGNED.bound_to(SMALLEST)
    for name, day, reason, before in (
        ("ABC", "2026-09-10", "Add a letter", SMALLEST),
        ("ABCD", "2026-09-11", "Add another", Digests("", "")),
    ):
        digests = Digests.of(read_sound_page(PAGES[0].replace("AB", name).encode(), "vector.md"))
        link = Amendment(Stamp(day, "amender"), reason, digests.v2, before)
        signoffs = signoffs.with_amendment(link)
        yield from (digests.v2, signoffs.last_link)
    signoffs = signoffs.with_amendments_approved(Stamp("2026-09-12", "researcher"))
    yield from (each.review.digest for each in signoffs.amendments)
    renewed = signoffs._replace(review=Stamp("2027-01-04", "reviewer"))
    yield renewed.expected_digest(Role.REVIEW, digests)


def test_the_manuals_digests_are_the_hashes_of_its_bytes():
    hashes = [hashlib.sha256(text.encode()).hexdigest() for text in HASHED]
    assert hashes == [digest.partition(":")[2] for digest in DIGESTS]


def test_the_manuals_pages_and_signoffs_give_its_digests():
    computed = [
        *(SMALLEST.v2, *stamp_digests(V2, V2)),
        *(SMALLEST.v1, *stamp_digests(V1, V1)),
        stamp_digests(V1, V2)[1],
        *(COMMONMARK.v2, COMMONMARK.v1, GITHUB.v2),
        *chain_digests(),
    ]
    assert computed == DIGESTS


def test_the_manuals_vectors_have_not_been_rewritten():
    pinned = "e9503388d935bc9a5466fd781f3043cd5fb9915f55aca71c09a5ab1da8752f02"
    assert hashlib.sha256("".join(DIGESTS).encode()).hexdigest() == pinned


def test_the_spacing_of_a_name_is_not_hashed():
    spaced = Signoffs(Stamp("2026-09-08", " researcher\n"))
    assert spaced.expected_digest(Role.RESEARCH, SMALLEST) == DIGESTS[1]


def test_another_meaning_voids_both_signoffs():
    assert SIGNED.bound_to(SMALLEST).mismatched(COMMONMARK) == [Role.RESEARCH, Role.REVIEW]


def test_redating_the_research_voids_both_signoffs():
    bound = SIGNED.bound_to(SMALLEST)
    redated = bound._replace(research=bound.research._replace(date="2026-09-09"))
    assert redated.mismatched(SMALLEST) == [Role.RESEARCH, Role.REVIEW]


def test_renaming_the_reviewer_voids_only_the_review():
    bound = SIGNED.bound_to(SMALLEST)
    renamed = bound._replace(review=bound.review._replace(name="maintainer"))
    assert renamed.mismatched(SMALLEST) == [Role.REVIEW]
