import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.errors import Unreadable
from editor.page.reader import read_sound_page
from editor.page.schema.freshness import Stamp
from editor.rules.signoffs.digest import Digests
from editor.rules.signoffs.stamps import Amendment, SentBack, Signoffs
from editor.rules.signoffs.writing import with_signoffs
from editor.text import MAX_BYTES
from tests.support.strategies import PATH, days, pages, render, seeds, texts

HEAD = "---\nid: sample\nname: Sample\ncategory: math\n"
RESEARCHED = Signoffs(Stamp("2026-09-08", "researcher", "sha256-v1:ab"))

stamps = st.just(Stamp()) | st.builds(
    Stamp,
    days,
    texts,
    st.sampled_from(["", "sha256-v1:ab"]),
    st.sampled_from(["", "U1NI+/=="]),
    writers=st.just(()),
    objections=st.sampled_from([(), ("0012", "1e5")]),
    retractions=st.just(()),
    follows=st.just(""),
    jointly=st.just(""),
    statements=st.just(()),  # only the review of an amendment has any
)
requests = st.just(SentBack()) | st.builds(SentBack, texts, days, texts)
amendments = st.builds(
    Amendment, stamps, texts, st.just("sha256-v2:cd"), st.just(Digests("", "")), stamps
)
signoffs = st.builds(
    Signoffs,
    stamps,
    stamps,
    requests,
    st.lists(amendments, max_size=2).map(tuple),
    st.lists(stamps.filter(any), max_size=1).map(tuple),
)


def signed(text, wanted):
    return with_signoffs(read_sound_page(text.encode(), PATH), wanted).decode()


@pytest.mark.long
@given(pages(), seeds, signoffs, signoffs, st.booleans())
def test_signing_changes_only_freshness_in_any_layout(page, seed, old, new, has_freshness):
    if has_freshness:
        keys = [done + end for done in ("researched", "reviewed") for end in ("", "_by", "_digest")]
        page.fields["freshness"] = dict(zip(keys, old.research[:3] + old.review[:3], strict=True))
        page.fields["freshness"]["changes_requested"] = old.sent_back._asdict()
    text = render(page, seed)
    before = read_sound_page(text.encode(), PATH)

    after = read_sound_page(signed(text, new).encode(), PATH)

    assert Signoffs.of(after.fields.freshness) == new
    assert after.meaning == before.meaning
    assert without_freshness(after) == without_freshness(before)


def without_freshness(page):
    front = page.document.front
    if "freshness" in page.tree.entries:
        key, value = page.tree.entries["freshness"]
        start, end = front.rfind("\n", 0, key.start) + 1, front.index("\n", value.end) + 1
        front = front[:start] + front[end:]
    # A comment inside `freshness` may come to stand after its last key.
    lines = [line for line in front.split("\n") if line.strip()[:1] not in ("", "#")]
    return page.document._replace(front=lines)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "",
            'freshness:\n  researched: "2026-09-08"\n  researched_by: researcher\n'
            '  researched_digest: "sha256-v1:ab"\n',
        ),
        (
            "freshness: {researched: 2026-01-01, reviewed_by: x, reviewed_digest: y}  # ours\n",
            'freshness: {researched: "2026-09-08", researched_by: researcher, '
            'researched_digest: "sha256-v1:ab", reviewed_by: ""}  # ours\n',
        ),
        (
            "freshness:\n    researched: 2026-09-08  # UTC\n    researched_by: 'researcher'\n",
            "freshness:\n    researched: 2026-09-08  # UTC\n    researched_by: 'researcher'\n"
            '    researched_digest: "sha256-v1:ab"\n',
        ),
    ],
    ids=["no freshness", "flow style", "values that are already right"],
)
def test_a_signoff_is_written_in_the_style_of_the_page(before, after):
    assert signed(f"{HEAD}{before}---\nBody", RESEARCHED) == f"{HEAD}{after}---\nBody"


def test_a_source_that_shares_the_research_date_by_alias_keeps_its_date():
    text = (
        f"{HEAD}freshness: {{researched: &day 2026-01-01}}\n"
        "sources: [{url: 'https://example.org', accessed: *day}]\n---\n"
    )
    page = read_sound_page(signed(text, RESEARCHED).encode(), PATH)
    assert page.fields.sources[0].accessed == "2026-01-01"
    assert page.fields.freshness.researched == "2026-09-08"


def test_a_signoff_that_would_push_a_page_over_the_size_limit_is_refused():
    text = f"{HEAD}---\n".ljust(MAX_BYTES, " ")
    with pytest.raises(Unreadable, match="size limit of 1 MiB"):
        signed(text, RESEARCHED)
