"""Time benchwiki on a generated wiki: `python -m benchmarks.speed`. See docs/measurements.md."""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import yaml

from benchmarks.desk_speed import SCREENS, desk_timer
from benchmarks.sample_wiki import generate

_BENCHWIKI = sys.executable, "-m", "editor"
_USUAL_PAGES = 1100


class Job(NamedTuple):
    name: str
    command: str
    target: float | None  # as a multiple of the baseline
    prepare: Callable[[], object] = lambda: None
    exit_code: int = 0


class Bench:
    def __init__(self, folder: Path, pages: int) -> None:
        self.folder = folder
        generate(folder, pages, datetime.now(UTC).date())

    def baseline(self) -> float:
        """Time B. In a larger wiki it is scaled up from 1,100 pages, or it would take minutes."""
        pages = sorted(self.folder.glob("pages/*.md"))
        fronts = [path.read_text().split("---\n")[1] for path in pages[:_USUAL_PAGES]]
        start = time.perf_counter()
        for front in fronts:
            yaml.safe_load(front)
        return (time.perf_counter() - start) * len(pages) / len(fronts)

    def jobs(self) -> Iterator[Job]:
        """In an order in which each finds the wiki as it needs it."""
        yield Job("`adopt`, cold", "adopt", 2, self._start_afresh)
        self._commit_all("Adopt")
        self.seconds(Job("the upgrade", "init", None))
        self._commit_all("Upgrade")
        # Exit code 1: a tenth of the pages have changed since their review.
        yield Job("`check`, cold", "check", 0.4, self._drop_cache, exit_code=1)
        yield Job("`check`, warm", "check", 0.07, exit_code=1)
        yield Job("`status`, warm", "status", 1 / 10)
        yield Job("`status`, the first after a commit", "status", None, self._commit_nothing)
        yield Job("`status`, the first in a clone", "status", None, self._drop_cache)
        yield Job("`release`, cold", "release", 0.8, self._start_afresh)
        yield Job("`site`", "site release --out site", 2, self._release_without_site)
        yield Job("`diff` of one page", "diff bench_00001", 1 / 10, self._edit)
        yield Job("`research` of one page", "research bench_00001", 1 / 10, self._edit)
        approve = "review bench_00001 --approve --as reviewer"
        yield Job("`review --approve` of one page", approve, 1 / 10, self._edit_and_research)
        status = subprocess.check_output([*_BENCHWIKI, "status", "--format=json"], cwd=self.folder)
        pages = json.loads(status)["pages"]
        self._approved = [page["id"] for page in pages if page["state"] == "approved"]
        ids = self._approved[-300:]
        amend = f"amend {' '.join(ids)} --reason Respell --as amender"
        approve = f"review {' '.join(ids)} --approve --as reviewer"
        self._git("tag", "unamended")
        yield Job(f"`amend` of {len(ids)} pages", amend, 1, lambda: self._respell(ids))
        name, listing = f"listing {len(ids)} amended pages", "review --format=json --as reviewer"
        yield Job(name, listing, 1, lambda: self._respell(ids, then=amend))
        name = f"`review --approve` of {len(ids)} amended pages"
        yield Job(name, approve, 1, lambda: self._respell(ids, then=amend))
        yield Job("`status`, warm, with no other branch", "status", None, self._fetch_branches(0))
        yield Job("`status`, warm, with 50 branches", "status", None, self._fetch_branches(50))
        name = "`status` with 50 branches, the first after a commit"
        yield Job(name, "status", None, self._commit_nothing)
        yield Job("`backlog` of 10,000 names, warm", "backlog", 1 / 10, self._fill_backlog)
        yield Job("`backlog`, all as JSON", "backlog --format=json", None, self._fill_backlog)

    def leave_work_waiting(self) -> None:
        """Return to the adopted wiki, with one page edited and waiting for its review."""
        self._git("reset", "--quiet", "--hard", "unamended")
        self._edit_and_research()

    def seconds(self, job: Job) -> float:
        job.prepare()
        start = time.perf_counter()
        if self._start(job.command).wait() != job.exit_code:
            sys.exit(f"benchwiki {job.command} failed in {self.folder}")
        return time.perf_counter() - start

    def megabytes(self, job: Job) -> float:
        """The peak of all its processes together, sampled in a run of its own. Linux only."""
        job.prepare()
        process, peak = self._start(job.command), 0
        while process.poll() is None:
            peak = max(peak, _kilobytes(process.pid))
            time.sleep(0.02)
        return peak * 1024 / 1e6

    def _start(self, command: str) -> "subprocess.Popen[bytes]":
        arguments = [*_BENCHWIKI, *command.split()]
        quiet = subprocess.DEVNULL
        return subprocess.Popen(arguments, cwd=self.folder, stdin=quiet, stdout=quiet, stderr=quiet)

    def _git(self, *arguments: str) -> None:
        subprocess.run(["git", *arguments], cwd=self.folder, check=True)

    def _commit_all(self, message: str) -> None:
        self._git("add", "--all")
        self._git("commit", "--quiet", f"--message={message}")

    def _drop_cache(self) -> None:
        shutil.rmtree(self.folder / ".git/benchwiki", ignore_errors=True)

    def _commit_nothing(self) -> None:
        self._start("status").wait()
        self._git("commit", "--quiet", "--allow-empty", "--message=Nothing")

    def _start_afresh(self) -> None:
        self._git("reset", "--quiet", "--hard")
        self._git("clean", "--quiet", "-d", "--force")
        shutil.rmtree(self.folder / "release", ignore_errors=True)
        self._drop_cache()

    def _release_without_site(self) -> None:
        shutil.rmtree(self.folder / "site", ignore_errors=True)
        if not (self.folder / "release").exists():
            self._start("release").wait()

    def _edit(self) -> None:
        page = self.folder / "pages/bench_00001.md"
        page.write_text(page.read_text().replace("  size: ", "  size: 1") + "\nOne more line.\n")

    def _respell(self, ids: list[str], then: str = "") -> None:
        self._git("reset", "--quiet", "--hard", "unamended")
        for page in (self.folder / f"pages/{page_id}.md" for page_id in ids):
            page.write_text(page.read_text().replace("  size: ", "  size: 1"))
        if then:
            self._start(then).wait()

    def _fetch_branches(self, count: int) -> Callable[[], None]:
        """Each has three amended pages, and is there as a fetch would leave it."""

        def prepare() -> None:
            if count and not (self.folder / ".git/refs/remotes/origin/work-0").exists():
                self._git("remote", "add", "origin", "../nowhere")
                for number in range(count):
                    ids = self._approved[number * 3 :][:3]
                    self._respell(ids, then=f"amend {' '.join(ids)} --reason Respell --as amender")
                    self._git("update-ref", f"refs/remotes/origin/work-{number}", "HEAD")
            self._respell([], then="status")

        return prepare

    def _fill_backlog(self) -> None:
        if not (self.folder / "backlog").exists():
            rows = (f"Wanted-{n},https://example.org/{n},{n % 7}\n" for n in range(10_000))
            (self.folder.parent / "names.csv").write_text("name,urls,priority\n" + "".join(rows))
            self._start("backlog add --from ../names.csv").wait()
            self._start("backlog assign --next 70 --to researcher").wait()
        self._start("backlog").wait()

    def _edit_and_research(self) -> None:
        self._edit()
        self._start("research bench_00001").wait()


def _kilobytes(pid: int) -> int:
    with suppress(OSError, IndexError):
        own = Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return int(own) + sum(_kilobytes(int(child)) for child in children)
    return 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=_USUAL_PAGES)
    parser.add_argument("--runs", type=int, default=5, help="the median of this many is shown")
    parser.add_argument("--only", default="", help="time only the jobs whose name matches this")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch, "wiki"), options.pages)
        for kind in ("pages", "models"):
            sizes = [path.stat().st_size for path in (bench.folder / kind).rglob("*.md")]
            print(f"{kind}: {len(sizes):,} files of {statistics.mean(sizes) / 1000:.1f} KB")
        print("\n| Work | Seconds | B, seconds | In B | Target | Peak MB |")
        print("| --- | --: | --: | --: | --: | --: |")
        for job in bench.jobs():
            if not re.search(options.only, job.name):
                if job.command == "adopt":  # the other jobs need its sign-offs
                    bench.seconds(job)
                continue
            figures = _figures(bench, partial(bench.seconds, job), job.target, options.runs)
            print(f"| {job.name} | {figures} | {bench.megabytes(job):.0f} |", flush=True)
        screens = {name: each for name, each in SCREENS.items() if re.search(options.only, name)}
        if screens:
            bench.leave_work_waiting()
            with desk_timer(bench.folder) as seconds:
                for name, (path, target) in screens.items():
                    seconds(path)  # warms it
                    figures = _figures(bench, partial(seconds, path), target, options.runs)
                    print(f"| {name} | {figures} | |", flush=True)


def _figures(bench: Bench, work: Callable[[], float], target: float | None, runs: int) -> str:
    # In turns, because the speed of a shared machine drifts from minute to minute.
    turns = [(bench.baseline(), work()) for _ in range(runs)]
    baseline, seconds = map(statistics.median, zip(*turns, strict=True))
    verdict = f"{target:g}" + ", missed" * (seconds > target * baseline) if target else ""
    return f"{seconds:.2f} | {baseline:.2f} | {seconds / baseline:.3f} | {verdict}"


if __name__ == "__main__":
    main()
