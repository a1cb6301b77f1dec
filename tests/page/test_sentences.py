import pytest

from editor.page.sentences import sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Some models, e.g. GPT-4, fail.|Others, i.e. Large ones, pass.",
        "Rivera et al. (2021) built it.|It follows Rivera et al.|We add more.",
        "It is at v1.2.|The best score is 0.842.|201 items remain.",
        "J. R. Rivera and Dr. Okoye wrote it in the U.S. Midwest.",
        "See Fig. 3, No. 5 and Sec. 4.1 of Jan. 2024.|The answer is no.|Fine.",
        'It asks "Why?"|Nobody knows!|(Not yet.)|Go on.',
        "It has 9 parts.[1][2]|arXiv has it.|`main` is one.|gpt-4o leads.",
        "1. Install it.|2. Run it.",
        "It ends here.^4|Cats, dogs, etc. are pets.",
        "它有九题。|很难。",
    ],
)
def test_a_paragraph_splits_at_the_marks(marked):
    assert sentences(marked.replace("|", "\n ")) == marked.split("|")


def test_blank_text_has_no_sentence():
    assert sentences(" \n") == []
