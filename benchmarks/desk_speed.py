"""Time the screens of a real `benchwiki desk`, for `benchmarks.speed`."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import httpx

_PAGE = "/pages/bench_00001"
_STEP = f"{_PAGE}/agree"
# Each has its path, and its target as a multiple of the baseline.
SCREENS = {
    "`desk`: the queue, warm": ("/", 1 / 20),
    "`desk`: a search of all pages, warm": ("/?q=batch+7", 1 / 20),
    "`desk`: one page, warm": (_PAGE, 1 / 20),
    "`desk`: a step of the walk": (_STEP, 1 / 100),
}


@contextmanager
def desk_timer(folder: Path) -> Iterator[Callable[[str], float]]:
    """Start a desk in its own process, and give the function that times a screen of it."""
    command = [sys.executable, "-m", "editor", "desk", "--no-open", "--as", "reviewer"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout
            url = httpx.URL(server.stdout.readline().strip())
            with httpx.Client(follow_redirects=True, timeout=600, trust_env=False) as client:
                client.get(url).raise_for_status()
                yield partial(_seconds, client, url)
        finally:
            server.terminate()


def _seconds(client: httpx.Client, desk: httpx.URL, path: str) -> float:
    request = _step(client, desk) if path == _STEP else client.build_request("GET", desk.join(path))
    start = time.perf_counter()
    client.send(request).raise_for_status()
    return time.perf_counter() - start


def _step(client: httpx.Client, desk: httpx.URL) -> httpx.Request:
    """Build the request that agrees with the page's first statement, as its own judgement."""
    version, name = re.findall(r'data-version="((\w+):\w*)"', client.get(desk.join(_PAGE)).text)[0]
    form = {"statement": version, "backing": json.dumps({"statement": name, "kind": "own"})}
    headers = {"Origin": f"http://{desk.netloc.decode()}", "X-Script": "yes"}
    return client.build_request("POST", desk.join(_STEP), data=form, headers=headers)
