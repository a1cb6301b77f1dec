"""What holds of every merge, whatever the pages and however they are written."""

import os
import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.errors import BenchwikiError
from editor.merge.page import merge_pages
from editor.page.schema.schema import STANDARD
from tests.merge.edits import distinct_pages, edited, edits_of, meaning, separate_edits
from tests.merge.sides import resolved
from tests.support.strategies import PATH, PageData, layouts, pages, render
from tests.support.wiki import page_text

# Each case renders and parses several pages. The `thorough` profile still scales this up.
some_cases = settings(max_examples=settings().max_examples // 4)


def merge(*texts):
    return merge_pages(*(text.encode() for text in texts), PATH, STANDARD)


def comments(text):
    return set(re.findall(r"# (?:about \w+|a remark)", text))


@some_cases
@given(st.data())
def test_separate_edits_merge_into_both_and_nothing_else_in_any_layout(data):
    page = data.draw(distinct_pages())
    # A renamed column conflicts with any written row, so it is no separate edit.
    headers = [(n, 0) for n, block in enumerate(page.blocks) if block[0] == "table"]
    edits = [edit for edit in data.draw(separate_edits(page)) if edit.target not in headers]
    sides = (page, edited(page, edits[::2]), edited(page, edits[1::2]))
    base, ours, theirs = (data.draw(layouts(side)) for side in sides)
    merged = merge(base, ours, theirs)
    assert merged.is_clean
    result, expected = meaning(merged.data), meaning(render(edited(page, edits)))
    assert result.fields == expected.fields
    assert Counter(result.body) == Counter(expected.body)
    # Where one side deleted a block, nothing says which of two new ones beside it comes first.
    if not any(edit.kind == "removed" and edit.path.startswith("body") for edit in edits):
        assert result.body == expected.body
    was, mine, other = map(comments, (base, ours, theirs))
    assert comments(merged.data.decode()) >= ((mine | other) - was) | (mine & other)


@some_cases
@given(st.data())
def test_edits_survive_the_other_side_shuffling_the_sections(data):
    page = data.draw(distinct_pages())
    edits = data.draw(separate_edits(page))

    def shuffled(page, seed):
        sections = [[]]
        for block in page.blocks:
            sections += [[]] if block[:2] == ("heading", 2) else []
            sections[-1].append(block)
        opening, *rest = sections
        random.Random(seed).shuffle(rest)
        return PageData(page.fields, [block for part in (opening, *rest) for block in part])

    seed = data.draw(st.integers(0, 99))
    sides = data.draw(st.permutations([edited(page, edits), shuffled(page, seed)]))
    merged = merge(*(data.draw(layouts(side)) for side in (page, *sides)))
    assert merged.is_clean
    assert meaning(merged.data) == meaning(render(shuffled(edited(page, edits), seed)))


@some_cases
@given(st.data())
def test_a_side_that_only_reformatted_takes_whatever_the_other_side_wrote(data):
    page, rewritten = data.draw(pages()), data.draw(pages())
    sides = data.draw(st.permutations([page, rewritten]))
    merged = merge(*(data.draw(layouts(side)) for side in (page, *sides)))
    assert merged.is_clean
    assert meaning(merged.data) == meaning(render(rewritten))


@some_cases
@given(st.data())
def test_our_file_is_untouched_if_they_made_no_change_of_their_own(data):
    page = data.draw(distinct_pages())
    changed = edited(page, data.draw(separate_edits(page)))
    ours = data.draw(layouts(changed))
    theirs = render(data.draw(st.sampled_from([page, changed])))
    assert merge(render(page), ours, theirs) == (ours.encode(), True)


@some_cases
@given(st.data())
def test_a_conflict_resolves_to_either_side_with_the_other_edits_kept(data):
    page = data.draw(distinct_pages())
    edit = data.draw(edits_of(page).filter(lambda edit: "size" not in edit.path))

    def sized(page, size):
        dataset = page.fields.get("dataset", {}) | {"size": size}
        return page._replace(fields=page.fields | {"dataset": dataset})

    sides = page, sized(page, 50_001), sized(edited(page, [edit]), 50_002)
    merged = merge(*(data.draw(layouts(side)) for side in sides))
    assert not merged.is_clean
    for side, size in (("ours", 50_001), ("theirs", 50_002)):
        expected = render(sized(edited(page, [edit]), size))
        assert meaning(resolved(merged.data.decode(), side)) == meaning(expected)


@some_cases
@given(st.data())
def test_unrelated_pages_merge_or_conflict_without_losing_or_inventing_a_block(data):
    texts = [data.draw(layouts(data.draw(pages()))) for _ in range(3)]
    merged = merge(*texts).data.decode()
    base, ours, theirs = (set(meaning(text).body) for text in texts)
    for side, own in (("ours", ours), ("theirs", theirs)):
        assert own - base <= set(meaning(resolved(merged, side)).body) <= ours | theirs


_SCRAPS = (
    *("", "\n", "\r\n", "  ", "- ", "# c", ": ", "[", "]", "{", "}", ",", "'", '"', "&a ", "*a"),
    *("|", ">-", "---\n", "```\n", "## H\n", "| a | b |\n|---|---|\n", "7. ", "[l]: /u\n", "[l]"),
    *("<!--", "\t", "\u2028", "\x85", "? ", "<<: *a\n", "tags: x\n", "    ", "===\n", "> "),
)


def _damaged(text, dice):
    lines = text.splitlines(keepends=True)
    for _ in range(dice.randint(1, 3)):
        at, to = dice.randrange(len(lines)), dice.randrange(len(lines))
        column = dice.choice([0, dice.randint(0, len(lines[at]))])
        match dice.randrange(4):
            case 0:
                del lines[at]
            case 1:
                lines.insert(to, lines.pop(at))
            case _:
                lines[at] = lines[at][:column] + dice.choice(_SCRAPS) + lines[at][column:]
    return "".join(lines)


def fuzz(seed, rounds):
    front = "aliases: &a [x, y]  # both\nslug_aliases: *a\npublisher: {authors: [p, q]}\n"
    body = "\n- one\n- two\n\n1. a\n2. b\n\n| h | i |\n|---|---|\n| 1 | 2 |\n\n[l]: /url\n"
    base = page_text(front=front) + body
    dice, outcomes = random.Random(seed), Counter()
    for _ in range(rounds):
        try:
            merged = merge(base, _damaged(base, dice), _damaged(base, dice))
            outcomes["clean" if merged.is_clean else "conflict"] += 1
        except BenchwikiError as error:
            outcomes["unparsed" if error.findings else "not joined"] += 1
    return outcomes


@pytest.mark.long
def test_damaged_pages_raise_nothing_but_our_own_errors():
    rounds = int(os.environ.get("FUZZ_CASES", "200"))
    outcomes = fuzz(seed=1, rounds=rounds)
    print(dict(outcomes))
    assert outcomes["clean"] > rounds / 12 and outcomes["conflict"] and outcomes["unparsed"]
