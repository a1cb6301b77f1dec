"""For each release, the commands with `--format json`, in the order in which one clone runs them.

A later tour has the commands and the keys that the earlier ones lack.
"""

import json

TOUR_OF_879B341 = [
    "status",
    "check",
    "eligibility",
    "diff --since-review behind adopted_edited",
    "log behind",
    "release --tag third",
    "verify release --tag third",
    "adopt --dry-run",
    "new-page fresh --template subset --set name=Fresh --set lineage.family=sums --no-input",
    "research behind --as researcher",
    "review waiting draft --approve --as reviewer --keep-going",
    "review behind --request-changes 'Count again.' --as reviewer",
    "retract adopted --reason 'The source is gone.'",
    "init",
    "import release/benchmarks/merged.json",
    "keep-unsigned",
]
SOURCE = "The sums test has 1,319 problems. It is released under the MIT licence.\n"
TOUR_OF_5053678 = [
    "status",
    "check",
    "eligibility",
    "search sums",
    "show discussed",
    "log totals",
    "diff --since-review",
    "sources add https://example.org/sums source.txt",
    "sources show https://example.org/sums",
    "sources watch sums --offline",
    "claims sums",
    "cite sums --on dataset.license --url https://example.org/sums --passage 'the MIT licence'",
    "renew sums --offline --as researcher",
    "threads",
    "threads --apply {thread} --as researcher",
    "comment discussed Thanks. --reply {thread} --as reviewer",
    "review --as reviewer",
    "review pending --approve --as reviewer",
    "amend edited --reason Recount --as amender",
    "review --evidence --as reviewer",
    "review --evidence candidate --approve --as reviewer",
    "rename merged newer --as amender",
    "release --tag third",
    "site release",
    "review --queue --as reviewer --limit 1",
    "sources record sums",
    "sources fetch sums --offset 1",
    "check --fix --dry-run",
    "show nothing",
]
TOURS = {"879b341": TOUR_OF_879B341, "5053678": TOUR_OF_5053678}


def take_tour(wiki, tour):
    """Return each command's exit code and JSON output, in which the wiki's folder is WIKI."""
    answers = {}
    comments = wiki.root.glob("threads/*/*")
    thread = next((path.stem for path in comments if b"Count again" in path.read_bytes()), "")
    for command in tour:
        if command.startswith("sources add"):
            wiki.write("source.txt", SOURCE)
        if command.startswith("import"):
            (wiki.root / "pages/merged.md").unlink()
        if command == "keep-unsigned":
            wiki.write("allowed_signers", "")
            settings = wiki.read("benchwiki.toml")
            wiki.write("benchwiki.toml", settings + 'signers = "allowed_signers"\n')
        result = wiki.run(f"{command.format(thread=thread)} --format json")
        assert result.stdout, f"{command}: {result.stderr}"
        output = json.loads(result.stdout.replace(str(wiki.root.resolve()), "WIKI"))
        answers[command] = {"exit_code": result.exit_code, "output": output}
    return answers
