import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[3] / "scripts" / "survey_prefill.py"


def test_the_survey_counts_what_is_read_refused_and_filled(tmp_path):
    (tmp_path / "ebb.yaml").write_text("task: ebb\ndataset_path: json\n")
    (tmp_path / "flow.yaml").write_text("task: flow\ninclude: _gone\n")
    result = subprocess.run(
        [sys.executable, SCRIPT, tmp_path], capture_output=True, text=True, check=True
    )
    assert [line.strip() for line in result.stdout.splitlines()[1:]] == [
        "2  files",
        "1  read",
        "1  refused: include",
        "0  failing the schema",
        "1  filled: harness.lm_eval",
        "1  filled: id",
    ]
