"""Writing and deleting files in one step."""

import pytest

from editor.errors import BenchwikiError
from editor.wiki.transaction import Edit, transaction
from editor.wiki.wiki import Wiki

MOVE = [Edit("notes/old/a.txt", b"A\n", None, is_moved=True), Edit("notes/b.txt", None, b"A\n")]


def apply(wiki, edits, message=""):
    with Wiki.open(wiki.root) as opened, transaction(opened, commit=bool(message)) as tx:
        return tx.write(edits, message)


def state(wiki):
    return wiki.files(), wiki.head, wiki.git("ls-files", "--stage"), wiki.git("status", "--short")


@pytest.fixture(params=["committed", "staged", "untracked", "ignored"])
def noted(request, wiki):
    """The file that is to go, in each relation to Git."""
    wiki.write(".gitignore", "a.txt\n" if request.param == "ignored" else "")
    wiki.commit()
    wiki.write("notes/old/a.txt", "A\n")
    if request.param == "committed":
        wiki.commit()
    elif request.param == "staged":
        wiki.git("add", "notes")
    return wiki


def test_a_file_is_moved_in_one_commit(noted):
    before = noted.head
    assert apply(noted, MOVE, "Move") == noted.head
    assert noted.git("rev-parse", "HEAD^") == before
    assert noted.git("ls-tree", "-r", "--name-only", "HEAD").split() == [
        ".gitignore",
        "notes/b.txt",
    ]
    assert noted.git("status", "--short") == ""
    assert not (noted.root / "notes/old").exists()


def test_a_deletion_alone_makes_a_commit_only_if_the_file_was_committed(noted):
    was_committed = "notes" in noted.git("ls-tree", "HEAD")
    assert bool(apply(noted, MOVE[:1], "Delete")) == was_committed
    assert noted.git("status", "--short") == ""
    assert not (noted.root / "notes").exists()


def test_a_deleted_file_comes_back_with_its_mode_when_the_commit_fails(noted):
    (noted.root / "notes/old/a.txt").chmod(0o600)
    noted.hook("pre-commit", "exit 1")
    before = state(noted)
    with pytest.raises(BenchwikiError, match="put back"):
        apply(noted, MOVE, "Move")
    assert state(noted) == before
    assert (noted.root / "notes/old/a.txt").stat().st_mode & 0o777 == 0o600


def test_a_file_that_was_edited_meanwhile_is_not_deleted(wiki):
    wiki.write("notes/old/a.txt", "Edited\n")
    with pytest.raises(BenchwikiError, match="changed while"):
        apply(wiki, MOVE)
    assert wiki.files() == {"notes/old/a.txt": b"Edited\n"}
