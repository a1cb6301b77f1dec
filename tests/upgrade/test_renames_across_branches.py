"""What a merged branch did to a page counts, under whichever of the page's ids it was done."""

import pytest

from tests.support.variants import mostly_long
from tests.support.wiki import page_text

IDS = {"main": "sums", "renaming": "totals"}


def correct(wiki, page_id):
    wiki.edit(page_id, "1319", "1320")
    wiki.commit()
    wiki.sign(page_id)


def approve_again(wiki, page_id):
    correct(wiki, page_id)
    return [1320]


def approve_and_revert(wiki, page_id):
    correct(wiki, page_id)
    wiki.git("revert", "--no-edit", "HEAD")
    return []


def merge_keeping(wiki, page_id):
    """Merge the rename, resolving it with unsigned words that list no former id."""
    wiki.git("switch", "main")
    wiki.git("merge", "--strategy=ours", "--no-ff", "--no-commit", "renaming")
    (wiki.root / "pages/sums.md").unlink()
    wiki.write(f"pages/{page_id}.md", page_text(page_id).replace("1319", "7"))


def published_sizes(wiki):
    wiki.commit()
    records = wiki.release()
    return [records[each]["page"]["dataset"]["size"] for each in IDS.values() if each in records]


@pytest.fixture
def forked(wiki):
    wiki.approved("other")
    wiki.approved("sums")
    wiki.git("switch", "--create", "renaming")
    wiki.ok("rename sums totals --as amender")
    return wiki


@pytest.mark.parametrize("kept", IDS.values())
@pytest.mark.parametrize("branch", mostly_long(IDS, every=2))
@pytest.mark.parametrize("deed", [approve_again, approve_and_revert])
def test_a_deed_counts_whichever_id_the_merge_keeps(forked, deed, branch, kept):
    forked.git("switch", branch)
    expected = deed(forked, IDS[branch])
    merge_keeping(forked, kept)
    assert published_sizes(forked) == expected


@pytest.mark.long
def test_an_approval_counts_if_the_old_file_outlives_the_merge(forked):
    forked.git("switch", "main")
    correct(forked, "sums")
    forked.git("merge", "--strategy=ours", "--no-commit", "renaming")
    forked.git("restore", "--source=renaming", "pages/totals.md")
    forked.commit()
    forked.git("rm", "pages/sums.md")
    assert published_sizes(forked) == [1320]


@pytest.mark.parametrize("kept", IDS.values())
def test_a_sending_back_under_the_old_id_counts(wiki, kept):
    wiki.approved("other")
    wiki.draft("sums")
    wiki.commit()
    wiki.ok("research sums --as researcher")
    wiki.git("switch", "--create", "renaming")
    wiki.ok("review sums --approve --as reviewer")
    wiki.ok("rename sums totals --as amender")
    wiki.git("switch", "main")
    wiki.send_back("sums", "Wrong", by="checker")
    merge_keeping(wiki, kept)
    assert published_sizes(wiki) == []
