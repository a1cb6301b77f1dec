import pytest

from editor.errors import UsageError
from editor.rules.signoffs.people import People, publishable_name

MAILMAP = """\
# researcher <one@example.org> reviewer <two@example.org>
researcher <one@example.org> night shift <shared@example.org>
reviewer <two@example.org> day shift <shared@example.org>
batch job <one@example.org>
<two@example.org> old laptop <laptop@example.org>  # a remark
not an entry
"""


@pytest.mark.parametrize(
    "spelling", ["Café Team", "CAFÉ  TEAM", "caféteam", "cafe\u0301\u00a0team", "café\u200b team"]
)
def test_case_spacing_and_invisible_characters_do_not_make_another_person(spelling):
    assert People().same("café team", spelling)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("researcher", "Night Shift", True),
        ("batch job", "night shift", True),
        ("old laptop", "day shift", True),
        ("night shift", "day shift", False),
        ("researcher", "reviewer", False),
        ("researcher", "researcher 2", False),
    ],
)
def test_the_mailmap_joins_names_but_not_people_who_shared_an_address(one, other, same, newline):
    assert People(MAILMAP.replace("\n", newline)).same(one, other) is same


def test_a_mailmap_may_map_two_names_to_each_other():
    assert People("a <1@x> b <2@x>\nb <2@x> a <1@x>\n").same("a", "b")


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" batch  job <job@example.org>", "batch job"), ("model@2026.1", "model@2026.1")],
)
def test_a_name_is_published_without_its_address(typed, name):
    assert publishable_name(typed) == name


@pytest.mark.parametrize("typed", ["job@example.org", "<job@example.org>", " ", "\u200b", "a\x1b"])
def test_an_address_or_a_blank_cannot_sign(typed):
    with pytest.raises(UsageError, match="--as NAME"):
        publishable_name(typed)


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("agent batch 1", "agent batch 1.", True),
        ("Équipe Rédaction", "redaction, equipe", True),
        ("Løb Łąka", "lob_laka", True),
        ("editor-in-chief's desk", "Desk EditorInChiefs", True),
        ("Shift, Night", "Researcher.", True),
        ("batch 1.1", "batch 11", False),
        ("batch 1.2", "batch 2.1", False),
        ("agent 1 batch 2", "agent 2 batch 1", False),
        ("lead", "deal", False),
        ("desk", "desk two", False),
        ("ガイド", "カイト", False),
    ],
)
def test_a_respelling_is_alike_but_not_the_same(one, other, alike):
    people = People(MAILMAP)
    assert people.alike(one, other) is people.alike(other, one) is alike
    assert not people.same(one, other)
