"""Each writing command, with a fault at each of its steps.

In the sample, each kind of fault meets a command once, at steps that are spread over its run. In
the sweep, every step meets every kind.
"""

import shlex
import shutil
from itertools import product
from typing import NamedTuple

import pytest

from tests.safety.saboteur import FAULTS
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
from tests.support.wiki import files_below, page_text, typed_signoffs

BYSTANDERS = ("staged.txt", "edited.txt")


def init(wiki):
    wiki.write(".gitattributes", "*.png binary\n")
    return "init"


def new_page(wiki):
    return "new-page sums --set name=Sums --set category=math"


def research(wiki):
    wiki.draft("sums")
    wiki.commit()
    wiki.edit("sums", "1319", "1320")
    wiki.draft("quiz")
    return "research sums quiz --as researcher"


def review(wiki):
    wiki.researched("sums", "quiz")
    return "review sums quiz --approve --as reviewer"


def retract(wiki):
    wiki.approved("sums")
    return "retract sums --reason Wrong"


def amend(wiki):
    wiki.approved("sums", "quiz")
    for page_id in ("sums", "quiz"):
        wiki.edit(page_id, "MIT", "CC0")
    return "amend sums quiz --reason Relicensed --as amender"


def rename(wiki):
    wiki.approved("sums")
    wiki.approved("quiz", front="lineage:\n  predecessor: sums\n")
    wiki.ok("comment sums Why?")
    return "rename sums totals --as amender"


def comment(wiki):
    wiki.approved("sums")
    return "comment sums Why? --on dataset.size"


def apply_suggestion(wiki):
    wiki.approved("sums")
    made = wiki.ok("comment sums More. --on dataset.size --suggest 1320 --format json")
    return f"threads --apply {made.json['id']}"


def review_evidence(wiki):
    wiki.draft("sums")
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, EXAMPLE)
    wiki.commit()
    return "review --evidence sums --approve --as reviewer"


def import_records(wiki):
    wiki.approved("sums", "quiz")
    wiki.release()
    wiki.git("rm", "-rq", "pages")
    return shlex.join(["import", *map(str, wiki.out.glob("benchmarks/*"))])


def adopt(wiki):
    for page_id in ("sums", "quiz"):
        wiki.draft(page_id, freshness=typed_signoffs())
    wiki.commit()
    return "adopt"


def keep_unsigned(wiki):
    wiki.approved("sums")
    return "keep-unsigned"


def first_release(wiki):
    wiki.approved("sums")
    return "release"


def release(wiki):
    wiki.approved("sums")
    wiki.ok("release")
    wiki.approved("quiz")
    return "release"


def tagged_release(wiki):
    return f"{release(wiki)} --tag v1"


def merge_driver(wiki):
    wiki.write("base.md", page_text())
    wiki.write("ours.md", page_text().replace("1319", "1320"))
    wiki.write("theirs.md", page_text().replace("MIT", "CC0"))
    return "merge-driver base.md ours.md theirs.md --path pages/sums.md"


STORIES = [
    *(init, new_page, research, review, retract, import_records, adopt, keep_unsigned),
    *(amend, rename, comment, apply_suggestion, review_evidence),
    *(first_release, release, tagged_release, merge_driver),
]


def gits_locks(wiki):
    return [path for path in wiki.root.glob(".git/**/*.lock") if path.parent.name != "benchwiki"]


class State(NamedTuple):
    files: dict[str, bytes]
    release: dict[str, bytes]
    committed: str
    index: str
    tags: str
    litter: set[str]

    @classmethod
    def of(cls, wiki):
        everything = wiki.files()
        litter = {path for path in everything if ".benchwiki" in path or ".earlier" in path}
        return cls(
            {p: d for p, d in everything.items() if p not in litter and "release/" not in p},
            files_below(wiki.root / "release"),
            wiki.git("ls-tree", "-r", "HEAD"),
            wiki.git("ls-files", "--stage"),
            wiki.git("tag", "--format=%(refname) %(contents)"),
            litter | {path.name for path in gits_locks(wiki)},
        )


def leave_work_lying_around(wiki):
    wiki.write("staged.txt", "Staged.\n")
    wiki.git("add", "staged.txt")
    wiki.write("staged.txt", "Staged, then edited.\n")
    wiki.write("edited.txt", "Edited.\n")


def assert_old_or_new(now, old, new):
    for path in {*now.files, *old.files, *new.files}:
        assert now.files.get(path) in (old.files.get(path), new.files.get(path)), path
    assert now.release in (old.release, new.release)
    assert now.committed in (old.committed, new.committed)
    assert now.tags in (old.tags, new.tags)
    assert now.tags == old.tags or now.release == new.release
    assert now.committed == old.committed or now.files == new.files
    assert {e for e in old.index.splitlines() if e.endswith(BYSTANDERS)} == {
        e for e in now.index.splitlines() if e.endswith(BYSTANDERS)
    }


def assert_tidy_ending(run, fault, now, old, new):
    """What holds too when the command gets the chance to clear up."""
    assert "Traceback" not in run.output
    assert not run.left_running
    assert run.exit_code in ((130,) if "SIG" in fault else (0, 1, 2))
    assert run.exit_code in (0, 130) or "error" in run.output
    assert not now.litter or fault == "one I/O error"
    # The notes are written after the release, and a failure there is only a warning.
    now, old, new = (
        state._replace(files=state.files | {"release-notes.md": b""}, litter=set())
        for state in (now, old, new)
    )
    if fault == "full disk" and "The index may" in run.output:
        now = now._replace(index=old.index)
    assert now in ((new,) if run.exit_code == 0 else (old, new))


def finish(story, command, wiki, now, old, new):
    """Get the work done after a fault, as docs/reference/safety.md advises."""
    if story not in (amend, rename, comment, apply_suggestion) or now.files == old.files:
        again = wiki.run(command)
        # A page is never overwritten and a tag never moved, even by the same command.
        was_done = again.exit_code == 1 and "exists" in again.stderr
        assert again.exit_code == 0 or was_done, again.stderr
        end = State.of(wiki)
        # The notes come after the tag.
        return end._replace(files=new.files, litter=set()) if was_done and end.tags else end
    if now.committed == new.committed:
        return now
    if story is amend:
        wiki.run(f"{command} --keep-going --no-commit")
        wiki.git("commit", "--message=Amend", "pages")
    else:
        folders = [name for name in ("pages", "threads") if (wiki.root / name).exists()]
        wiki.git("reset", "--quiet", "--", *folders)  # a stash fails on a file that is half added
        wiki.git("stash", "push", "--include-untracked", "--", *folders)
        wiki.ok(command)
    return State.of(wiki)


def sample(steps):
    return zip(steps[:: -max(1, len(steps) // len(FAULTS))], FAULTS, strict=False)


def sweep(steps):
    return product(steps, FAULTS)


@pytest.mark.long
@pytest.mark.parametrize("choose", [sample, sweep])
@pytest.mark.parametrize("story", STORIES)
def test_a_fault_at_any_step_leaves_the_old_or_the_new(story, choose, wiki, saboteur, tmp_path):
    wiki.git("config", "maintenance.auto", "true")  # it must not outlive the command
    wiki.write("edited.txt", "Committed.\n")
    wiki.commit()
    command = story(wiki)
    leave_work_lying_around(wiki)
    shutil.copytree(wiki.root, tmp_path / "start")
    old = State.of(wiki)
    rehearsal = saboteur.run(wiki, shlex.split(command))
    new = State.of(wiki)
    assert rehearsal.exit_code == 0, rehearsal.output
    assert new != old and not new.litter and not rehearsal.left_running

    steps = list(enumerate(rehearsal.steps))
    trials = list(choose(steps))
    for (step, name), fault in trials:
        shutil.rmtree(wiki.root)
        shutil.copytree(tmp_path / "start", wiki.root)
        run = saboteur.run(wiki, shlex.split(command), fault, step)
        try:
            now = State.of(wiki)
            assert len(run.steps) > step
            if fault == "SIGKILL" and not now.release:  # between the two renames
                now = now._replace(release=files_below(wiki.root / ".release.earlier"))
            assert_old_or_new(now, old, new)
            if fault == "SIGKILL":
                assert run.exit_code == -9
            elif fault == "SIGINT to all" and (locks := gits_locks(wiki)):
                for lock in locks:  # Git's own race, when the signal meets it as it takes a lock
                    lock.unlink()
            else:
                assert_tidy_ending(run, fault, now, old, new)
            assert finish(story, command, wiki, now, old, new) == new
        except AssertionError as error:
            error.add_note(f"{fault} at step {step}, {name}:\n{run.output}")
            raise
    print(f"\n{story.__name__}: {len(steps)} steps, {len(trials)} faults")
