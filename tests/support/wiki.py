"""A real repository in a temporary folder, and the command run inside it."""

import io
import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from editor.cli.main import main
from editor.page.sections import STANDARD_SECTIONS

PROJECT = Path(__file__).parents[2]
TODAY = date(2026, 9, 9)
_LAUNCHER = Path(__file__).with_name("launch.py")
_SETTINGS = """\
[user]
\tname = maintainer
\temail = desk@example.org
[maintenance]
\tauto = false
"""  # or every commit starts one more process
_signings = {}


class Calendar:
    def __init__(self):
        self.today = TODAY

    def now(self):
        return datetime.combine(self.today, time(12), UTC)

    def advance(self, days):
        self.today += timedelta(days)


def page_text(page_id="sums", *, front="", freshness=""):
    """A complete, unsigned page."""
    body = "".join(
        f"\n## {title}\n\nAbout {title.lower()}, the sources on {page_id} say little.\n"
        for title in STANDARD_SECTIONS
    )
    return (
        f"---\nid: {page_id}\nname: The {page_id} test\ncategory: math\n"
        "summary: Word problems for schools.\nmeasures: Arithmetic in several steps.\n"
        "dataset:\n  size: 1319\n  license: MIT\ntags: [arithmetic]\n"
        f"{front}sources:\n  - url: https://example.org/{page_id}\n    title: Its home page\n"
        f"    accessed: 2026-09-01\n{freshness}---\n{body}"
    )


def typed_signoffs(researched="2026-09-01", reviewed="2026-09-02", reviewer="reviewer"):
    research = f"freshness:\n  researched: {researched}\n  researched_by: researcher\n"
    return research + (f"  reviewed: {reviewed}\n  reviewed_by: {reviewer}\n" if reviewed else "")


@dataclass
class Result:
    exit_code: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)


def run_in(folder, command):
    arguments = shlex.split(command) if isinstance(command, str) else list(map(str, command))
    out, err = (io.TextIOWrapper(io.BytesIO(), write_through=True) for _ in range(2))
    handler = signal.getsignal(signal.SIGTERM)
    with chdir(folder), redirect_stdout(out), redirect_stderr(err):
        try:
            main(arguments)
        except SystemExit as stop:
            code = stop.code or 0
        finally:
            signal.signal(signal.SIGTERM, handler)
    return Result(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


class Wiki:
    def __init__(self, root, calendar):
        self.root, self.calendar = root, calendar

    @classmethod
    def create(cls, root, calendar, *init_options):
        root.mkdir(parents=True)
        wiki = cls(root, calendar)
        wiki.git("init", "--quiet", "--initial-branch=main", "--template=", *init_options)
        with (root / ".git/config").open("a") as config:
            config.write(_SETTINGS)
        return wiki

    def _all_files(self):
        found = (path for path in self.root.rglob("*") if path.is_file())
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in found}

    def identify(self, name="maintainer"):
        self.git("config", "user.name", name)
        self.git("config", "user.email", "desk@example.org")

    def clone(self, target, *options):
        self.git("clone", "--quiet", *options, self.root.as_uri(), str(target))
        other = Wiki(target, self.calendar)
        other.identify()
        return other

    def git(self, *arguments, check=True):
        moment = self.calendar.now().isoformat()
        dates = {"GIT_AUTHOR_DATE": moment, "GIT_COMMITTER_DATE": moment, "GIT_EDITOR": "true"}
        done = subprocess.run(
            ["git", *arguments], cwd=self.root, env=os.environ | dates, capture_output=True
        )
        assert not (check and done.returncode), (done.stdout + done.stderr).decode()
        return done.stdout.decode().rstrip("\n")

    def run(self, command):
        return run_in(self.root, command)

    def ok(self, command):
        result = self.run(command)
        assert result.exit_code == 0, result.stdout + result.stderr
        return result

    def command_line(self, command):
        """The command as a process of its own, under the same fixed clock."""
        return [
            sys.executable,
            str(_LAUNCHER),
            self.calendar.now().isoformat(),
            *shlex.split(command),
        ]

    def spawn(self, command, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(self.command_line(command), cwd=self.root, **(pipes | options))

    def run_apart(self, command, **options):
        with self.spawn(command, **options) as process:
            out, err = process.communicate()
        return Result(process.returncode, (out or b"").decode(), err.decode())

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1)
        file.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def text(self, page_id):
        return self.read(f"pages/{page_id}.md")

    def draft(self, page_id="sums", **parts):
        self.write(f"pages/{page_id}.md", page_text(page_id, **parts))

    def edit(self, page_id, old, new):
        assert old in self.text(page_id)
        self.write(f"pages/{page_id}.md", self.text(page_id).replace(old, new, 1))

    def commit(self, message="Edit"):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.head

    @property
    def head(self):
        return self.git("rev-parse", "HEAD")

    def sign(self, *page_ids, researcher="researcher", reviewer="reviewer"):
        self.ok(["research", *page_ids, "--as", researcher])
        if reviewer:
            self.ok(["review", *page_ids, "--approve", "--as", reviewer])

    def researched(self, *page_ids):
        for page_id in page_ids:
            self.draft(page_id)
        self._sign_or_copy(page_ids, reviewer=None)

    def approved(self, *page_ids, **parts):
        for page_id in page_ids:
            self.draft(page_id, **parts)
        self._sign_or_copy(page_ids, reviewer="reviewer")

    def _sign_or_copy(self, page_ids, reviewer):
        """Hundreds of tests begin alike, so in a young repository an earlier outcome is copied."""
        before = self._all_files() if (self.root / ".git").is_dir() else {}
        if not 0 < len(before) < 80 or any("hooks/" in path for path in before):
            self.sign(*page_ids, reviewer=reviewer)
            return
        # The index holds times and inodes, so it is known by its entries.
        staged = ".git/index" in before and self.git("ls-files", "--stage", "-v")
        files = before | {".git/index": staged}
        variables = {pair for pair in os.environ.items() if pair[0] != "PYTEST_CURRENT_TEST"}
        start = (page_ids, reviewer, self.calendar.now(), frozenset(variables | files.items()))
        if (after := _signings.get(start)) is None:
            self.sign(*page_ids, reviewer=reviewer)
            _signings[start] = self._all_files()
            return
        for path in before.keys() - after.keys():
            (self.root / path).unlink()
        for path, content in after.items() - before.items():
            self.write(path, content)
        self.git("update-index", "-q", "--refresh", check=False)

    def hook(self, name, script, folder=".git/hooks"):
        self.write(f"{folder}/{name}", f"#!/bin/sh\n{script}\n")
        (self.root / folder / name).chmod(0o755)

    def status(self, page_id="sums"):
        return self.ok(["status", page_id, "--format", "json"]).json["pages"][0]

    def state(self, page_id="sums"):
        return self.status(page_id)["state"]

    def rules_broken(self, arguments=""):
        return [f["rule"] for f in self.run(f"check --format json {arguments}").json["findings"]]

    def changes(self, arguments=""):
        pages = self.ok(f"diff --format json {arguments}").json["pages"]
        return [(c["kind"], c["path"], c["old"], c["new"]) for p in pages for c in p["changes"]]

    def release(self, options=""):
        """The records by id, from a folder that Git does not see."""
        self.ok(f"release --out {shlex.quote(str(self.out))} {options}")
        return {path.stem: json.loads(path.read_text()) for path in self.out.glob("benchmarks/*")}

    @property
    def out(self):
        return self.root.with_name(f"{self.root.name}-release")

    @property
    def manifest(self):
        return json.loads((self.out / "manifest.json").read_text())

    def files(self):
        """Everything but Git's own folder, to show that nothing was written."""
        return files_below(self.root)


def files_below(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
