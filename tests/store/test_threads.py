"""One wiki in many threads, while its files and its HEAD change."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from editor import api
from editor.store.files import exclusively, write_whole


def together(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [future.result() for future in [pool.submit(job) for job in jobs]]


def test_each_thread_gets_the_blob_that_it_asked_for(wiki):
    texts = [f"{number}\n".encode() * 9000 for number in range(6)]
    for number, text in enumerate(texts):
        wiki.write(str(number), text)
    ids = wiki.git("hash-object", "-w", *"012345").split()
    with api.Wiki.open(wiki.root) as shared:
        jobs = [lambda name=name: {shared.repo.blob(name) for _ in range(40)} for name in ids]
        assert together(*jobs) == [{text} for text in texts]


def test_writers_of_one_file_leave_it_whole_and_clear_up_after_killed_runs(tmp_path):
    file, texts = tmp_path / "a[1].json", [bytes([number]) * 200_000 for number in range(4)]
    (tmp_path / ".a[1].json.benchwiki-0123").write_text("Half")

    def write_and_read(text):
        for _ in range(15):
            write_whole(file, text)
            assert file.read_bytes() in texts

    together(*(lambda text=text: write_and_read(text) for text in texts))
    assert os.listdir(tmp_path) == [file.name]


def test_a_lock_is_announced_only_to_the_hooks_of_the_thread_that_holds_it(wiki):
    wiki.git("config", "alias.lock", "!echo $BENCHWIKI_PAGES_LOCK")
    with api.Wiki.open(wiki.root) as shared:
        with exclusively(shared.repo):
            assert shared.repo.line("lock").endswith("pages.lock")
            assert together(lambda: shared.repo.line("lock")) == [""]
        assert shared.repo.line("lock") == ""


@pytest.mark.long
def test_jobs_share_one_wiki_while_commits_arrive(wiki, tmp_path):
    wiki.approved("sums", "quiz")
    old = wiki.head
    wiki.edit("sums", "1319", "1320")
    span = f"{old}..{wiki.commit()}"
    drafts = [f"draft_{number}" for number in range(4)]
    for page_id in drafts:
        wiki.draft(page_id)

    with api.Wiki.open(wiki.root) as shared:

        def commit():
            for number in range(6):
                with exclusively(shared.repo):
                    wiki.write("notes.txt", f"{number}\n")
                    wiki.git("add", "notes.txt")
                    wiki.git("commit", "--quiet", "--message=Notes")

        def diff():
            return repr(api.diff(shared, span)), repr(api.diff(shared, old, ["sums"]).pages)

        def read():
            approved = api.status(shared, states=["approved"]).pages
            return len(approved), api.check(shared, ["sums"]).findings

        def release():
            return list(api.release(shared, out=tmp_path / "out").edition.pages)

        def steady(job):
            expected = job()
            return lambda: [job() for _ in range(4)] == [expected] * 4

        readers = [steady(job) for job in (diff, diff, read, read, release, release)]
        signers = [lambda name=name: api.research(shared, [name]).commit for name in drafts]
        results = together(*readers, *signers, commit)

    assert results[:6] == [True] * 6
    subjects = [wiki.git("log", "-1", "--format=%s", made) for made in results[6:10]]
    assert subjects == [f"Research {name}" for name in drafts]
    assert wiki.git("status", "--short") == ""
    wiki.ok(["verify", tmp_path / "out"])
