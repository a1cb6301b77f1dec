"""With signatures required, a resealed copy that no signer made is refused, and never published."""

import pytest

from editor.rules.copies import read_copy
from tests.safety.test_signatures import Desk
from tests.support.branches import COPY, approve_size, published_size

pytestmark = pytest.mark.long


def stored(wiki, path=COPY):
    return read_copy(wiki.read(path).encode(), path)


@pytest.fixture
def desk(wiki, keys):
    """The size 1319 was approved, and then corrected to 2."""
    desk = Desk(wiki, keys)
    desk.staff()
    wiki.write("benchwiki.toml", 'format = 2\nsigners = "signers"\n')
    wiki.commit()
    desk.approved("other")
    desk.approved()
    desk.older = stored(wiki)
    wiki.edit("sums", "1319", "2")
    assert desk.research().exit_code == desk.approve().exit_code == 0
    return desk


def unsigned_approval(wiki):
    start = wiki.head
    wiki.write("benchwiki.toml", "format = 2\n")
    approve_size(wiki, 666)
    copy = stored(wiki)
    wiki.git("reset", "--hard", start)
    return copy


def test_no_forged_copy_passes_or_is_published(wiki, desk):
    genuine, older, start = stored(wiki), desk.older, wiki.head
    assert published_size(wiki) == 2
    forgeries = {
        "other words": genuine._replace(text=genuine.text.replace("size: 2", "size: 666")),
        "unsigned": unsigned_approval(wiki),
        "older": older,
        "older, superseding": older._replace(supersedes=(genuine.approval,)),
        "older, as a rival": older._replace(rivals=(genuine.approval,), words=genuine.words),
        "another page's": stored(wiki, ".approved/other.jsonl")._replace(
            supersedes=(genuine.approval,)
        ),
    }
    for name, forged in forgeries.items():
        wiki.write(COPY, forged.content)
        wiki.commit()
        for options in ("", f"--since {start}"):
            assert "contradicts-copy" in wiki.rules_broken(options), name
        assert set(wiki.release()) == {"other"}, name


def test_an_older_page_and_copy_cannot_pose_as_the_later(wiki, desk):
    wiki.write(COPY, desk.older._replace(supersedes=(stored(wiki).approval,)).content)
    wiki.write("pages/sums.md", desk.older.text)
    assert "dataset.size 2 → 1319" in wiki.run("check --since HEAD").stdout
