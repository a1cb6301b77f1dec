"""A quote matches across what copying changes, and never across a change of meaning."""

import random
import re
from itertools import combinations

import pytest

from editor.claims.batch import Quote
from editor.claims.quoting import LONGEST_QUOTE, QuoteStanding, SourceText, link_to
from editor.sources.readers.reading import read_source

URL = "https://example.org/sums"
TABLE = "| Model | Score | Cost |\n|---|---|---|\n| Alpha | 41.5 | 3 |\n| Beta | 14.5 | 9 |\n"
WORDS = ["final", "office", "workflow", "problems", "model's", "answers", "multi-step", "graded"]


def source(text):
    return SourceText(URL, read_source(text.encode(), url=URL, content_type="text/markdown"))


def standing(text, passage, **rest):
    return source(text).standing(Quote(source=URL, passage=passage, **rest))


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("It is a bench- mark of sums.", "a benchmark of"),
        ("It is a benchmark of sums.", "a bench-\nmark of"),
        ("It is a benchmark of sums.", "a bench\xad\nmark of"),
        ("It takes multi- step sums.", "multi-step sums"),
        ("The \ufb01nal set is \u201cclean\u201d.", 'final set is "clean"'),
        ("It has 10\u201320 steps \u2014 or more.", "10-20 steps -- or more"),
        ("Its score fell by \u22125 points.", "by -5 points"),
        ("Size: 1,319 rows of num_rows.", "- **Size**: `1,319` rows of num\\_rows"),
        ("See the paper & its code.", "[the paper](https://example.org/p) &amp; <b>its</b> code"),
        ("It is small. It is old.", "small.\nIt is"),
        ("It has two parts.", "2. It has **two** parts."),
        ("It has many parts, and more.", "\u2026has many parts\u2026"),
    ],
)
def test_what_copying_changes_is_passed_over_and_the_sources_words_are_kept(written, typed):
    assert source(f"Before it. {written} After it.").quote(typed).passage == written


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("It has 1,319 problems.", "319 problems"),
        ("It has 1,319 problems.", "It has 1."),
        ("It scores 41.5 here.", "scores 415"),
        ("It has 10-20 steps.", "1020 steps"),
        ("It has 10\u00b2 steps.", "102 steps"),
        ("It has 2*3 steps.", "23 steps"),
        ("It has 1 2 steps.", "12 steps"),
        ("It moved by -5 points.", "by 5 points"),
        ("It moved by -5 points.", "5 points"),
        ("It moved by .5 points.", "5 points"),
        ("It is unfair.", "fair"),
        ("It is atypical.", "is a typical"),
        ("Models can\u2019t add.", "Models can"),
        ("It is **not** public.", "It is public"),
        ("It is small.", "."),
        (TABLE, "Alpha | 14.5"),
    ],
)
def test_words_that_mean_something_else_are_not_found(written, typed):
    assert source(written).quote(typed) is None


@pytest.mark.parametrize("seed", range(40))
def test_any_copied_stretch_is_found_and_no_altered_one(seed):
    chance = random.Random(seed)

    def sentence():
        words = [*chance.choices(WORDS, k=6), "not", f"{chance.randrange(10**4, 10**7):,}"]
        return f"The {' '.join(chance.sample(words, len(words)))} again."

    def copied(word):
        ways = [word, f"**{word}**", f"`{word}`", word.replace("fi", "\ufb01")]
        ways += [word.replace("'", "\u2019").replace("-", "\u2013")]
        ways += [f"{word[:2]}-\n{word[2:]}"] * word[:3].isalpha()
        return chance.choice(ways) + chance.choice([" ", "\n", "  ", "\r\n", "\u00a0"])

    every = [sentence() for _ in range(5)]
    text, wanted = source(" ".join(every)), chance.choice(every)
    typed = "".join(map(copied, wanted.split()[1:]))
    quote = text.quote(typed)
    assert quote.passage == wanted
    assert text.standing(quote) is QuoteStanding.CONFIRMED
    at = chance.choice([found.start() for found in re.finditer(r"\d", wanted)])
    for altered in (
        f"{wanted[:at]}{(int(wanted[at]) + 1) % 10}{wanted[at + 1 :]}",
        wanted[:at] + wanted[at + 1 :],
        wanted.replace(" not ", " "),
    ):
        assert text.quote("".join(map(copied, altered.split()))) is None
        assert text.nearest(altered)[0].passage in every


def test_any_run_of_passages_is_found_and_confirmed():
    lines = ["run(", '"""', "--size 3 \\", "- 5 more", ")", ", and_", "-4", "end-", "*", "of it"]
    text = source("```\n" + "\n".join(lines) + "\n```")
    for start, stop in combinations(range(len(lines) + 1), 2):
        if any(map(str.isalnum, words := " ".join(lines[start:stop]))):
            assert text.quote(words).passage == words
            assert text.standing(text.quote(words)) is QuoteStanding.CONFIRMED


def test_only_whole_sentences_are_confirmed():
    text = "Do not assume that it is public. It is old."
    assert standing(text, text) is QuoteStanding.CONFIRMED
    for trimmed in ("it is public.", "Do not assume", "it is public. It is old."):
        assert standing(text, trimmed) is QuoteStanding.NOT_IN_COPY


def test_of_several_places_the_one_that_fits_the_statement_is_taken():
    text = source("We paid 250 annotators. It has 250 problems.")
    assert text.quote("250", about="There are 250 problems").passage == "It has 250 problems."


@pytest.mark.parametrize(
    "typed",
    ["14.5", "| Beta | 14.5 |", "Beta\t14.5", "Score: 14.5", "|Model|Score|\n|-|-|\n|Beta|14.5|"],
)
def test_a_cell_comes_with_its_row_and_column(typed):
    assert source(TABLE).quote(typed).passage == "Model: Beta | Score: 14.5 | Cost: 9"


def test_a_row_is_confirmed_only_with_its_own_name_and_cells():
    row = source(TABLE).quote("14.5")
    forged = (("Model", "Beta"), ("Score", "41.5"))
    for passage, cells in [
        (row.passage, forged),
        ("Model: Beta | Score: 41.5", forged),
        ("Score: 14.5", (("Score", "14.5"),)),
    ]:
        assert standing(TABLE, passage, row=cells) is QuoteStanding.NOT_IN_COPY


def test_a_long_row_is_cut_down_to_its_name_and_the_cell():
    heads = "|".join(f"Task number {each}" for each in range(80))
    scores = "|".join(f"{each + 100}.5" for each in range(80))
    text = source(f"|Model|{heads}|\n{'|-' * 81}|\n|Alpha|{scores}|\n")
    assert len(text.document.passages[0].text) > LONGEST_QUOTE
    quote = text.quote("107.5")
    assert quote.passage == "Model: Alpha | Task number 7: 107.5"
    assert text.standing(quote) is QuoteStanding.CONFIRMED


def test_the_context_stays_within_the_quotes_section():
    text = source("# Old\n\nGone.\n\n# New\n\nOne. Two. Three. Four. Five.")
    assert text.context(text.quote("Two")) == (("One.",), ("Three.", "Four."), ("New",))


def test_a_link_opens_the_source_at_the_quote():
    long = "One two three four five six seven eight nine ten, multi-step."
    assert link_to(Quote(source=URL, passage=long)) == (
        f"{URL}#:~:text=One%20two%20three%20four%20five,seven%20eight%20nine%20ten%2C%20multi%2Dstep."
    )
    assert link_to(source(TABLE).quote("14.5")) == f"{URL}#:~:text=Beta"
    assert link_to(Quote(source=URL, passage=long, page=3)) == f"{URL}#page=3"


LISTS = "# Scope\n\nIt is small. It includes:\n\n- Sums\n\nIt does not include:\n\n- Proofs\n"


@pytest.mark.parametrize(
    ("text", "typed", "under"),
    [
        (LISTS, "Proofs", ("Scope", "It does not include:")),
        (LISTS, "Sums", ("Scope", "It includes:")),
        (LISTS, "It is small", ("Scope",)),
        (f"{LISTS}- Maps\n  - Old ones\n", "Old ones", ("Scope", "It does not include: Maps")),
        (f"{LISTS}  - Long ones\n- Maps\n", "Maps", ("Scope", "It does not include:")),
        (f"{LISTS}\nIt is free.\n\n- Ask us\n", "Ask us", ("Scope",)),
        ("Left out:\n\n# Other\n\n- Maps\n", "Maps", ("Other",)),
        ("**Left out**\n\n1. Maps\n", "Maps", ("Left out",)),
        (f"The scores below are void.\n\n{TABLE}", "14.5", ("The scores below are void.",)),
    ],
)
def test_an_item_or_a_row_is_quoted_with_its_lead_in(text, typed, under):
    quote = source(text).quote(typed)
    assert quote.under == source(text).context(quote).under == under
    assert source(text).standing(quote) is QuoteStanding.CONFIRMED


def test_a_list_in_plain_text_has_its_lead_in_too():
    text = b"You may not:\n- sell it\n- train on it\n"
    copy = SourceText(URL, read_source(text, url=f"{URL}.txt"))
    assert copy.quote("train on it").under == ("You may not:",)


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ({}, "confirmed"),
        ({"under": ("Scope",)}, "confirmed"),
        ({"under": ("Results",)}, "unconfirmed"),
        ({"under": ("Scope", "It includes:")}, "unconfirmed"),
        ({"under": ("Scope", "It includes:"), "has_lead_in": True}, "not-in-copy"),
        ({"page": 3}, "unconfirmed"),
        ({"key": ("included",)}, "unconfirmed"),
    ],
)
def test_a_copy_confirms_where_a_quote_says_that_it_stands(place, expected):
    assert standing(LISTS, "Proofs", **place) == expected
