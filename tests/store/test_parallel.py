"""Work that is spread over cores gives what one core gives."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from editor.store import parallel
from editor.store.parallel import map_on_all_cores


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "_cores", lambda: 2)


def in_a_thread(function, calls):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(lambda: list(map_on_all_cores(function, calls, len(calls)))).result()


def test_a_program_with_threads_is_not_forked():
    assert set(in_a_thread(os.getpid, [()] * 500)) == {os.getpid()}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_an_unguarded_script_runs_once_and_gets_results_in_order_and_errors(tmp_path):
    (tmp_path / "script.py").write_text(
        "import os\n"
        "from editor.store import parallel\n"
        "parallel._cores = lambda: 2\n"
        "print('started', flush=True)\n"
        "run = lambda function, calls: list(parallel.map_on_all_cores(function, calls, 500))\n"
        "print(os.getpid() in run(os.getpid, [()] * 500)[1:])\n"
        "print(run(int, [(str(n),) for n in range(500)]) == list(range(500)), flush=True)\n"
        "run(int, [('many',)])\n"
    )
    run = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert run.stdout.split() == ["started", "False", "True"]
    assert run.stderr.splitlines()[-1].startswith("ValueError")
