"""Run benchwiki with a fault at its Nth step. `Saboteur` starts this file, and talks to it.

Each run is a fork of one warm process, because starting Python takes longer than the command.
A step is the moment before a file is opened for writing, synced, renamed, linked or deleted, a
folder is made, or a program is started, and the moment after a program is started or has ended.
"""

import errno
import gc
import importlib
import json
import os
import pkgutil
import resource
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

SIGNALS = {"SIGKILL": signal.SIGKILL, "SIGTERM": signal.SIGTERM, "SIGINT": signal.SIGINT}
FAULTS = (*SIGNALS, "SIGINT to all", "SIGKILL to all", "full disk", "one I/O error")
AMID_THE_CARDS = "amid the cards"  # in place of a step's number: while workers read model cards
_WRITES = {"os.rename", "os.remove", "os.rmdir", "os.mkdir", "os.link", "os.chmod", "fsync"}
_PATIENCE_SECONDS = 60
_NOT_SABOTAGED = (
    "__main__",
    "prompts",
    "prefill",
    ".mcp",
    ".desk",
    ".web",
    ".screens",
    "ui.desk",
    ".tools",
    ".asking",
    ".keys",
)


class Run(NamedTuple):
    exit_code: int
    output: str
    steps: list[str]
    left_running: bool  # whether a process that it started outlived it


class Saboteur:
    def __init__(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = subprocess.Popen([sys.executable, "-B", "-P", __file__], **pipes)

    def run(self, wiki, arguments, fault=None, step=-1):
        """Returns once every process that the command started has ended."""
        moment = wiki.calendar.now().isoformat()
        request = [str(wiki.root), dict(os.environ), moment, arguments, fault, step]
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return Run(*json.loads(self._process.stdout.readline()))

    def close(self):
        self._process.communicate()


class _Fuse:
    def __init__(self, fault, step, log):
        self._fault, self._left, self._log = fault, step, log
        self._is_full = False

    def hear(self, event, details):
        if event == "open":
            is_by_name = not isinstance(details[0], int)
            if is_by_name and details[2] & (os.O_WRONLY | os.O_RDWR) and details[0] != os.devnull:
                self.step(event, details[0])
        elif event in _WRITES or event in ("started", "ended"):
            self.step(event, details[0])
        elif event == "subprocess.Popen":
            self.step("start", details[1])

    def step(self, event, subject):
        os.write(self._log, f"{event} {str(subject)[-100:]!r}\n".encode())
        self._left -= 1
        if self._left == -1:
            self._blow(event)
        if self._is_full and event in ("os.mkdir", "os.link") and not os.path.isdir(subject):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def _blow(self, event):
        if self._fault in SIGNALS:
            os.kill(os.getpid(), SIGNALS[self._fault])
        elif self._fault == "SIGINT to all":  # as a terminal sends it
            os.killpg(0, signal.SIGINT)
        elif self._fault == "SIGKILL to all":  # as when a container is stopped
            os.killpg(0, signal.SIGKILL)
        elif self._fault == "full disk":  # from now on no file can grow, Git's included
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
            self._is_full = True
        elif event not in ("started", "ended"):
            raise OSError(errno.EIO, os.strerror(errno.EIO))


def _announce_unaudited_steps():
    fsync, start, communicate = os.fsync, subprocess.Popen.__init__, subprocess.Popen.communicate

    def announced_start(process, *arguments, **options):
        # SIGXFSZ stays ignored, so that Git sees a failed write and is not killed by it.
        start(process, *arguments, **options, restore_signals=False)
        sys.audit("started", process.args)

    def announced_end(process, *arguments, **options):
        output = communicate(process, *arguments, **options)
        sys.audit("ended", process.args)
        return output

    os.fsync = lambda file: (sys.audit("fsync", file), fsync(file))
    subprocess.Popen.__init__, subprocess.Popen.communicate = announced_start, announced_end


def call_api(arguments):
    """Run `api FUNCTION ARGUMENTS-AS-JSON` as a batch job would, with the command's exit codes."""
    from editor import api

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with api.Wiki.open() as wiki:
            getattr(api, arguments[1])(wiki, **json.loads(arguments[2]))
    except KeyboardInterrupt:
        sys.exit(130)
    except (api.BenchwikiError, OSError) as error:
        print(f"error: {error}", flush=True)
        sys.exit(2)
    sys.exit(0)


def _be_the_command(request, output, log):
    from editor.cli.main import main
    from editor.store import clock

    folder, environment, moment, arguments, fault, step = request
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for source, target in ((os.open(os.devnull, os.O_RDONLY), 0), (output, 1), (output, 2)):
        os.dup2(source, target)
    sys.stderr = sys.stdout  # the inherited object may believe that it writes to a file
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.alarm(_PATIENCE_SECONDS)
    clock.now = lambda: datetime.fromisoformat(moment)
    _announce_unaudited_steps()
    if step == AMID_THE_CARDS:
        fuse, result = _Fuse(fault, 0, log), Future.result
        Future.result = lambda future: (result(future), fuse.step("result", ""))[0]
    else:
        sys.addaudithook(_Fuse(fault, step, log).hear)
    try:
        (call_api if arguments[0] == "api" else main)(arguments)
    except SystemExit as stop:
        threading._shutdown()  # what Python does at its exit, and where a pool is wound up
        os._exit(stop.code or 0)
    except BaseException:
        traceback.print_exc()
    os._exit(99)


def _serve(request):
    output, log = os.pipe(), os.pipe()
    if not (child := os.fork()):
        _be_the_command(request, output[1], log[1])
    os.close(output[1])
    os.close(log[1])
    with open(log[0]) as steps, open(output[0]) as text:
        heard = steps.read().splitlines()
        exit_code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return exit_code, text.read(), heard, _wait_for_orphans()


def _wait_for_orphans():
    """One that never ends takes this process with it, and so fails the test."""
    found = False
    signal.alarm(_PATIENCE_SECONDS)
    with suppress(ChildProcessError):
        while os.wait():
            found = True
    signal.alarm(0)
    return found


def _warm_up():
    import ctypes

    import editor

    for module in pkgutil.walk_packages([str(Path(editor.__file__).parent)], "editor."):
        if not any(part in module.name for part in _NOT_SABOTAGED):
            importlib.import_module(module.name)
    for library in ("git", "filelock", "ruamel.yaml", "concurrent.futures.process"):
        importlib.import_module(library)
    tempfile.gettempdir()
    gc.freeze()  # or each fork's collector would touch, and so copy, all that was imported
    become_parent_of_orphans = 36
    assert ctypes.CDLL(None).prctl(become_parent_of_orphans, 1, 0, 0, 0) == 0


if __name__ == "__main__":
    _warm_up()
    for line in sys.stdin:
        print(json.dumps(_serve(json.loads(line))), flush=True)
