"""Time benchwiki on a generated wiki: `python -m benchmarks.speed`. See docs/measurements.md."""

import argparse
import compileall
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import yaml

from benchmarks.desk_speed import SCREENS, desk_timer
from benchmarks.sample_checks import check_a_third
from benchmarks.sample_wiki import generate
from editor import api

_BENCHWIKI = sys.executable, "-m", "editor"
_USUAL_PAGES = 1100
_PREPARED = "benchmark-prepared"  # the tag that each job starts from
_Work = tuple[Callable[[], float], float | None]  # what times a job, and its target


class Job(NamedTuple):
    name: str
    command: str
    target: float | None  # as a multiple of the baseline
    prepare: Callable[[], object] = lambda: None
    exit_code: int = 0


class Bench:
    def __init__(self, folder: Path, pages: int) -> None:
        # As pip does. Under PYTHONDONTWRITEBYTECODE, each command would compile its modules anew.
        compileall.compile_dir(Path(api.__file__).parent, quiet=1)
        self.folder, self._is_new = folder, not folder.exists()
        if self._is_new:
            generate(folder, pages, datetime.now(UTC).date())

    def baseline(self) -> float:
        """Time B. In a larger wiki it is scaled up from 1,100 pages, or it would take minutes."""
        pages = sorted(self.folder.glob("pages/*.md"))
        fronts = [path.read_text().split("---\n")[1] for path in pages[:_USUAL_PAGES]]
        start = time.perf_counter()
        for front in fronts:
            yaml.safe_load(front)
        return (time.perf_counter() - start) * len(pages) / len(fronts)

    def prepare(self) -> None:
        """Adopt and upgrade the wiki and check a third of it, unless an earlier run has."""
        if self._git("tag", "--list", _PREPARED):
            return
        if not self._is_new:
            sys.exit(f"{self.folder} is not a wiki of this benchmark. Give --wiki a new folder.")
        self._git("tag", "typed")
        for command in ("adopt", "init"):
            self.seconds(Job(command, command, None))
            self._commit_all(command)
        with api.Wiki.open(self.folder) as wiki:
            check_a_third(wiki, datetime.now(UTC).date())
        self._commit_all("Check a third")
        self._git("remote", "add", "origin", "../nowhere")
        self._git("tag", _PREPARED)

    def jobs(self) -> Iterator[Job]:
        """Each prepares the wiki as it needs it, so any of them can run alone."""
        yield Job("`adopt`, cold", "adopt", 2, partial(self._cold, "typed"))
        # Exit code 1: a tenth of the pages have changed since their review.
        yield Job("`check`, cold", "check", 0.35, self._cold, exit_code=1)
        yield Job("`check`, warm", "check", 0.1, partial(self._warm, "check"), exit_code=1)
        yield Job("`status`, warm", "status", 0.1, self._warm)
        yield Job("`status`, the first after a commit", "status", None, self._commit_nothing)
        yield Job("`status`, the first in a clone", "status", None, self._cold)
        yield Job("`release`, cold", "release", 0.45, self._cold)
        yield Job("`site`", "site release --out site", 1, partial(self._warm, "release"))
        yield Job("`diff` of one page", "diff bench_00001", 0.1, self._edit)
        yield Job("`research` of one page", "research bench_00001", 0.1, self._edit)
        approve = "review bench_00001 --approve --as reviewer"
        yield Job("`review --approve` of one page", approve, 0.1, self.leave_work_waiting)
        ids = self._approved[-300:]
        amend = f"amend {' '.join(ids)} --reason Respell --as amender"
        approve = f"review {' '.join(ids)} --approve --as reviewer"
        yield Job(f"`amend` of {len(ids)} pages", amend, 0.4, partial(self._edit, ids))
        amended, listing = partial(self._edit, ids, amend), "review --format=json --as reviewer"
        yield Job(f"listing {len(ids)} amended pages", listing, 0.4, amended)
        yield Job(f"`review --approve` of {len(ids)} amended pages", approve, 0.4, amended)
        yield Job("`backlog` of 10,000 names, warm", "backlog", 0.1, self._fill_backlog)
        yield Job("`backlog`, all as JSON", "backlog --format=json", None, self._fill_backlog)
        yield Job("`status` with 50 branches, warm", "status", None, self._fetch_branches)

    def leave_work_waiting(self) -> None:
        """Leave one page edited and waiting for its review."""
        self._edit(then="research bench_00001")

    def reset(self, tag: str = _PREPARED) -> None:
        """Undo all that jobs have done, except to the cache."""
        self._git("reset", "--quiet", "--hard", tag)
        self._git("clean", "--quiet", "-dx", "--force")
        self._git("fetch", "--quiet", "--prune", ".", "refs/none/*:refs/remotes/origin/*")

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

    def _git(self, *arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], cwd=self.folder, text=True)

    def _commit_all(self, message: str) -> None:
        self._git("add", "--all")
        self._git("commit", "--quiet", f"--message={message}")

    @cached_property
    def _approved(self) -> list[str]:
        """Every tenth page has changed since its review."""
        pages = sorted(self.folder.glob("pages/*.md"))
        return [page.stem for number, page in enumerate(pages) if number % 10]

    def _cold(self, tag: str = _PREPARED) -> None:
        self.reset(tag)
        shutil.rmtree(self.folder / ".git/benchwiki", ignore_errors=True)

    def _warm(self, command: str = "status") -> None:
        self.reset()
        self._start(command).wait()

    def _commit_nothing(self) -> None:
        self._warm()
        self._git("commit", "--quiet", "--allow-empty", "--message=Nothing")

    def _edit(self, ids: Sequence[str] = ("bench_00001",), then: str = "") -> None:
        self._warm()
        self._respell(ids)
        if then:
            self._start(then).wait()

    def _respell(self, ids: Sequence[str]) -> None:
        for page in (self.folder / f"pages/{page_id}.md" for page_id in ids):
            page.write_text(page.read_text().replace("  size: ", "  size: 1"))

    def _fetch_branches(self) -> None:
        """Each has three amended pages, and is there as a fetch would leave it."""
        self.reset()
        if not self._git("for-each-ref", "refs/work"):
            with api.Wiki.open(self.folder) as wiki:
                for number in range(50):
                    self._respell(ids := self._approved[number * 3 :][:3])
                    api.amend(wiki, ids, "Respell", name="amender")
                    self._git("update-ref", f"refs/work/work-{number}", "HEAD")
                    self._git("reset", "--quiet", "--hard", _PREPARED)
        self._git("fetch", "--quiet", ".", "refs/work/*:refs/remotes/origin/*")
        self._start("status").wait()

    def _fill_backlog(self) -> None:
        self.reset()
        rows = (f"Wanted-{n},https://example.org/{n},{n % 7}\n" for n in range(10_000))
        (self.folder / ".git/names.csv").write_text("name,urls,priority\n" + "".join(rows))
        for command in ("add --from .git/names.csv", "assign --next 70 --to researcher", ""):
            self._start(f"backlog {command}").wait()


def _kilobytes(pid: int) -> int:
    with suppress(OSError, IndexError):
        own = Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
        threads = Path(f"/proc/{pid}").glob("task/*/children")
        children = [child for thread in threads for child in thread.read_text().split()]
        return int(own) + sum(_kilobytes(int(child)) for child in children)
    return 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=_USUAL_PAGES)
    parser.add_argument("--runs", type=int, default=5, help="the median of this many is shown")
    parser.add_argument("--only", default="", help="time only the jobs whose name matches this")
    parser.add_argument("--no-memory", action="store_true", help="spare each job's extra run")
    parser.add_argument("--wiki", type=Path, metavar="DIR", help="generate it here, or reuse it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.wiki or Path(scratch, "wiki"), options.pages)
        bench.prepare()
        for kind, pattern in (("pages", "*.md"), ("models", "*.md"), ("citations", "*.json")):
            sizes = [path.stat().st_size for path in (bench.folder / kind).rglob(pattern)]
            print(f"{kind}: {len(sizes):,} files of {statistics.mean(sizes) / 1000:.1f} KB")
        print("\n| Work | Seconds | B, seconds | In B | Target | Peak MB |")
        print("| --- | --: | --: | --: | --: | --: |")
        jobs = [job for job in bench.jobs() if re.search(options.only, job.name)]
        works = [(partial(bench.seconds, job), job.target) for job in jobs]
        for job, figures in zip(jobs, _figures(bench, works, options.runs), strict=True):
            memory = "" if options.no_memory else f"{bench.megabytes(job):.0f}"
            print(f"| {job.name} | {figures} | {memory} |", flush=True)
        screens = {name: each for name, each in SCREENS.items() if re.search(options.only, name)}
        if screens:
            bench.leave_work_waiting()
            with desk_timer(bench.folder) as seconds:
                works = [(partial(seconds, path), target) for path, target in screens.values()]
                for work, _ in works:
                    work()  # warms it
                for name, row in zip(screens, _figures(bench, works, options.runs), strict=True):
                    print(f"| {name} | {row} | |", flush=True)
        bench.reset()


def _figures(bench: Bench, works: Sequence[_Work], runs: int) -> Iterator[str]:
    """Time B and each work in rounds, because the speed of a shared machine drifts."""
    if not works:
        return
    rounds = [(bench.baseline(), *(work() for work, _ in works)) for _ in range(runs)]
    baseline, *medians = map(statistics.median, zip(*rounds, strict=True))
    for (_, target), seconds in zip(works, medians, strict=True):
        verdict = f"{target:g}" + ", missed" * (seconds > target * baseline) if target else ""
        yield f"{seconds:.2f} | {baseline:.2f} | {seconds / baseline:.3f} | {verdict}"


if __name__ == "__main__":
    main()
