"""Past a limit, each kind of file is refused by name, in a process capped at 512 MB."""

import os
import sys

import pytest

from tests.support.variants import mostly_long

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap the memory")

ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 30)
)
DEEP = "[" * 200_000 + "]" * 200_000
PAGE = "---\nid: big\nname: Big\ncategory: math\n{}---\n{}"
COMMANDS = {
    "pages/big.md": "check",
    "models/big.md": "release",
    "eligibility/evidence/big.json": "eligibility",
    "retractions.yaml": "status",
    "benchwiki.toml": "status",
    "big.json": "import big.json",
    "big.yaml": "new-page --from big.yaml",
}


def run_capped(wiki, path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (512 * 1024**2,) * 2)

    result = wiki.run_apart(COMMANDS[path], preexec_fn=cap)
    assert result.exit_code in (1, 2)
    assert "Traceback" not in result.stderr
    return result.stdout + result.stderr


@pytest.mark.parametrize("path", mostly_long(COMMANDS, every=3))
def test_a_huge_file(wiki, path):
    wiki.approved("sums")
    wiki.write(path, "")
    is_read_from_git = COMMANDS[path] == "release"
    os.truncate(wiki.root / path, 20 * 1024**2 if is_read_from_git else 2 * 1024**3)
    if is_read_from_git:
        wiki.commit()
    assert f"{path}:1:1: error[limit] the file is over the size limit" in run_capped(wiki, path)


@pytest.mark.parametrize(
    ("path", "content", "words"),
    mostly_long(
        [
            ("pages/big.md", PAGE.format(ALIAS_BOMB, ""), "50,000 values"),
            ("pages/big.md", PAGE.format(f"tags: {DEEP}\n", ""), "nesting limit"),
            ("pages/big.md", PAGE.format("", ">" * 500_000), "nesting limit"),
            (
                "models/big.md",
                f"---\nmodel_id: a\n{ALIAS_BOMB}benchmarks: *a29\n---\n",
                "50,000 values",
            ),
            ("eligibility/evidence/big.json", DEEP, "nesting limit"),
            ("retractions.yaml", ALIAS_BOMB, "50,000 values"),
            ("benchwiki.toml", f"ignore = {DEEP}", "this is not TOML"),
            ("big.json", DEEP, "nesting limit"),
            ("big.yaml", ALIAS_BOMB, "50,000 values"),
        ],
        every=2,
    ),
    ids=lambda value: value[:16],
)
def test_deep_nesting_and_alias_bombs(wiki, path, content, words):
    wiki.approved("sums")
    wiki.write(path, content)
    wiki.commit()
    assert words in run_capped(wiki, path)
