"""Measure proposals and verdicts: `python -m benchmarks.claims`. See docs/measurements.md."""

from benchmarks.claims.accuracy import Checker, Scores
from benchmarks.claims.data import Data, page_of
from benchmarks.claims.labels import Labelling, Layout, Truth
from benchmarks.claims.measure import Measure, table
from benchmarks.claims.options import read_command_line
from benchmarks.claims.planting import digit_errors
from benchmarks.claims.statements import Reading, StatementScores, ValueProposals
from benchmarks.claims.wice import measure_ranking
from editor.claims.claim import Judged
from editor.claims.extraction import claims_of
from editor.claims.verdicts import judge


def checker(data: Data, page_id: str) -> Checker:
    documents = data.documents(page_id)

    def check(text: str, part: str) -> list[Judged]:
        page = page_of(text)
        claims = [it for it in claims_of(page) if it.value and part in it.path]
        return judge(page, claims, documents)

    return check


def report(data: Data, name: str, title: str, seed: int) -> list[Measure]:
    labelling, scores, proposals = Labelling.named(name), Scores(), ValueProposals()
    for page_id in labelling.labels:
        text = data.text(page_id)
        labels = labelling.of(page_id, Layout(text))
        scores.add(page_id, text, labels, checker(data, page_id), seed)
        stated = [label for label in labels if label.truth is Truth.STATED]
        proposals.add(Reading(text, data.documents(page_id)), digit_errors(text, stated, seed))
    statements = StatementScores()
    statements.add_pages(data.folder / "statements", held_out=name == "held_out")
    of_values = [*proposals.measures(), *scores.measures()]
    print(table(f"{title}: labelled statements", statements.measures()))
    print(table(f"{title}: labelled values", of_values))
    if unlabelled := scores.unlabelled.failures:
        print(f"Label these under `late` in {name}.yaml:", *unlabelled, sep="\n  ", end="\n\n")
    return [*statements.measures(), *of_values]


def main() -> None:
    data, options = read_command_line(__doc__, planted="digit errors")
    print("The pages' labels are model-labelled.\n")
    tuning = report(data, "tuning", "Tuning pages", options.seed)
    if options.held_out:
        report(data, "held_out", "Held-out pages", options.seed)
    print(table("WiCE", measure_ranking(data.folder / "wice/claim-dev.jsonl", options.held_out)))
    for measure in tuning if options.errors else ():
        if measure.target is not None and measure.failures:
            print(f"Failures of: {measure.name}", *measure.failures, sep="\n  ", end="\n\n")


if __name__ == "__main__":
    main()
