"""Each writing command, with a fault at each of its steps.

In the sample, each kind of fault meets a command once, at steps that are spread over its run. In
the sweep, every step meets every kind.
"""

import json
import shlex
import shutil
from itertools import product
from typing import NamedTuple

import pytest

from editor.page.sections import STANDARD_SECTIONS
from tests.safety.saboteur import FAULTS
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
from tests.support.wiki import files_below, page_text, typed_signoffs

URL = "https://example.org/sums"
HOME = "# The sums test\n\nThe dataset has 1,319 problems.\n\nIt is under the MIT License.\n"
LATER = "\n# Typed after the kill\n"
BYSTANDERS = ("staged.txt", "edited.txt")


def init(wiki):
    wiki.write(".gitattributes", "*.png binary\n")
    return "init"


def new_page(wiki):
    return "new-page sums --set name=Sums --set category=math"


def fill_draft(wiki):
    wiki.draft("sums")
    wiki.write("README.md", "# Sums\n\n```\n@misc{a,\n  title={On sums}\n}\n```\n")
    wiki.ok(f"sources add {URL} README.md")
    return "new-page sums --from README.md"


def research_of_filled_draft(wiki):
    wiki.ok(fill_draft(wiki))
    return "research sums"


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
    wiki.git("rm", "-rq", "pages", ".approved")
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


def request_changes(wiki):
    wiki.researched("sums", "quiz")
    return "review sums quiz --request-changes Why? --as reviewer"


def add_source(wiki):
    wiki.approved("sums")
    wiki.write("home.md", HOME)
    return f"sources add {URL} home.md"


def record_sources(wiki):
    wiki.ok(add_source(wiki))
    return "sources record"


def cite(wiki):
    wiki.ok(add_source(wiki))
    return f"cite sums --on dataset.size --url {URL} --passage 'has 1,319 problems'"


def renew(wiki):
    wiki.ok(record_sources(wiki))
    wiki.calendar.advance(200)
    wiki.ok(f"sources add {URL} home.md")
    return "renew sums --offline --as researcher"


def renew_due(wiki):
    return renew(wiki).replace("sums", "--due 30")


def fix(wiki):
    for page_id in ("sums", "quiz"):
        wiki.draft(page_id, front="tags: [school]\n")
    return "check --fix"


def rename_into(wiki):
    wiki.approved("sums", "twin")
    return "rename twin --into sums --as amender"


def site(wiki):
    wiki.approved("sums")
    wiki.release()
    wiki.ok(command := shlex.join(["site", str(wiki.out), "--out", "release"]))
    wiki.approved("quiz")
    wiki.release()
    return command


def calling(function, wiki, **arguments):
    wiki.approved("sums")
    arguments |= {"page": "sums", "expect": wiki.status()["digest"]}
    return shlex.join(["api", function, json.dumps(arguments)])


def update_page(wiki):
    return calling("update_page", wiki, values={"dataset.size": 1320})


def edit(wiki):
    wiki.approved("sums", "quiz")
    return "edit sums quiz --set dataset.size=1320"


def replace_section(wiki):
    return calling("replace_section", wiki, title=STANDARD_SECTIONS[0], text="Sums.")


def backlog_add(wiki):
    wiki.write("names.csv", "name\n" + "".join(f"name {number}\n" for number in range(2001)))
    return "backlog add --from names.csv"


def backlog_assign(wiki):
    for name in ("sums", "quiz"):
        wiki.ok(f"backlog add {name}")
    return "backlog assign --next 1 --to researcher"


def backlog_drop(wiki):
    wiki.ok("backlog add sums")
    return "backlog drop sums --reason Unknown"


def without_commit(story):
    def told(wiki):
        return f"{story(wiki)} --no-commit"

    told.__name__ = f"{story.__name__}_without_commit"
    return told


COMMITTING = [
    *(research, review, request_changes, amend, renew, retract, review_evidence),
    *(rename, rename_into, comment, apply_suggestion, cite, record_sources),
    *(backlog_add, backlog_assign, backlog_drop),
]
STORIES = [
    *COMMITTING,
    *map(without_commit, COMMITTING),
    *(init, new_page, import_records, adopt, keep_unsigned, fix, add_source, edit, renew_due),
    *(fill_draft, research_of_filled_draft),
    *(update_page, replace_section, first_release, release, tagged_release, site, merge_driver),
]


def gits_locks(wiki):
    return [path for path in wiki.root.glob(".git/**/*.lock") if path.parent.name != "benchwiki"]


class State(NamedTuple):
    files: dict[str, bytes]
    release: dict[str, bytes]
    committed: str
    index: str
    commits: str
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
            wiki.git("rev-list", "--count", "HEAD"),
            wiki.git("tag", "--format=%(refname) %(contents)"),
            litter | {path.name for path in gits_locks(wiki)},
        )

    def of_pages(self):
        files = {path: data for path, data in self.files.items() if path != "release-notes.md"}
        return files, self.committed, self.index, self.commits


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


def assert_a_reader_leaves_it_whole(wiki, old, new):
    assert wiki.run("status").exit_code == 0
    now = State.of(wiki)
    # A release is no reader's business, and is whole by itself.
    assert now.of_pages() in (old.of_pages(), new.of_pages())


def assert_later_edits_are_kept(wiki, saboteur, command, old, new):
    """Add a line to each file that the command writes, and then let benchwiki clear up."""
    written = {path for path, _ in old.of_pages()[0].items() ^ new.of_pages()[0].items()}
    edited = written & wiki.files().keys()
    for path in edited:
        wiki.write(path, wiki.read(path) + LATER)
    wiki.run("status")
    assert all(wiki.read(path).endswith(LATER) for path in edited)
    again = saboteur.run(wiki, command)
    assert again.exit_code in (0, 1, 2), again.output
    # The command may move or commit the line, like any other. One writes its whole list anew.
    if edited and command != ["keep-unsigned"]:
        assert LATER.strip().encode() in b"".join(wiki.files().values())


def free_unowned_locks(wiki, fault, name):
    """Only a commit signs its locks. Any other Git that dies leaves them to the user."""
    meets_git = fault.endswith("to all") and name.startswith("started")
    locks = gits_locks(wiki) if meets_git else []
    if any(lock.name.startswith("next-index") for lock in locks):
        return bool(locks)
    for lock in locks:
        lock.unlink()
    return bool(locks)


def restore(wiki, saved):
    shutil.rmtree(wiki.root)
    shutil.copytree(saved, wiki.root)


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
    command = shlex.split(story(wiki))
    leave_work_lying_around(wiki)
    shutil.copytree(wiki.root, start := tmp_path / "start")
    old = State.of(wiki)
    restore(wiki, start)  # so that the caches are as cold as in each trial
    rehearsal = saboteur.run(wiki, command)
    new = State.of(wiki)
    assert rehearsal.exit_code == 0, rehearsal.output
    assert (new != old or story is add_source) and not new.litter and not rehearsal.left_running

    steps = list(enumerate(rehearsal.steps))
    trials = list(choose(steps))
    for (step, name), fault in trials:
        restore(wiki, start)
        run = saboteur.run(wiki, command, fault, step)
        try:
            assert len(run.steps) > step
            has_left_locks = free_unowned_locks(wiki, fault, name)
            now, is_killed = State.of(wiki), "SIGKILL" in fault
            if is_killed and not now.release:  # between the two renames
                now = now._replace(release=files_below(wiki.root / ".release.earlier"))
            assert_old_or_new(now, old, new)
            if is_killed:
                assert run.exit_code == -9
                shutil.copytree(wiki.root, killed := tmp_path / f"{fault} {step}")
                assert_a_reader_leaves_it_whole(wiki, old, new)
                restore(wiki, killed)
                assert_later_edits_are_kept(wiki, saboteur, command, old, new)
                restore(wiki, killed)
                shutil.rmtree(killed)
            elif not has_left_locks:
                assert_tidy_ending(run, fault, now, old, new)
            if run.exit_code:
                again = saboteur.run(wiki, command)
                assert again.exit_code == 0, again.output
                assert State.of(wiki) == new
            if story is add_source:
                assert "1,319 problems" in wiki.ok(f"sources show {URL}").stdout
        except AssertionError as error:
            error.add_note(f"{fault} at step {step}, {name}:\n{run.output}")
            raise
    print(f"\n{story.__name__}: {len(steps)} steps, {len(trials)} faults")
