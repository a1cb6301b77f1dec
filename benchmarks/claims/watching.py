"""Measure `sources watch` on real revisions and on planted edits. See docs/measurements.md.

Run `python -m benchmarks.claims.watching`. Each record goes through its file, as in a new clone.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

import yaml

from benchmarks.claims.data import Data, Source, document_of, page_of
from benchmarks.claims.measure import Measure, table
from benchmarks.claims.options import read_command_line
from editor.claims.batch import Batch, read_batch
from editor.claims.ledger import Ledger
from editor.claims.quoting import SourceText
from editor.sources.document import Document, Passage
from editor.watch.citation import Citation, short_passage
from editor.watch.compare import compare
from editor.watch.facts import Facts
from editor.watch.recording import Opened, Recorder
from editor.watch.standing import SourceStatus, WatchedSource
from editor.watch.top_scores import TOP_SCORE

HELD_OUT = frozenset({"mmlu", "openbookqa", "mmlu_anatomy"})
TRUE_MOVES = yaml.safe_load(Path(__file__).with_name("moves.yaml").read_bytes())
# A revision, the page's top score until then, and the one that beats it.
BEATEN = (
    ("scicode-README@2024-10-01-3912292", "4.6", "7.7"),
    ("scicode-README@2025-02-01-18f78d8", "7.7", "9.2"),
    ("scicode-README@2025-02-03-7f6651e", "9.2", "10.8"),
    ("scicode-leaderboard@2025-02-02-db1901c", "7.7", "9.2"),
    ("scicode-leaderboard@2025-02-03-0c3fd11", "9.2", "10.8"),
)


class Watch:
    """One page's record of one copy of a source."""

    def __init__(self, text: str, url: str, file: Path) -> None:
        page, self.url, self.document = page_of(text), url, document_of(file, url)
        self.facts = Facts(page, Ledger({}), [url])
        made = Recorder(self.facts).record(Opened("", "2026-01-01", SourceText(url, self.document)))
        assert made
        (self.record,) = read_batch(Batch(sources=(made,)).content, "").sources
        self.citations = list(map(Citation.read, self.record.found))

    def of(self, document: Document) -> WatchedSource:
        return compare(self.url, self.record, document, self.facts)

    def with_passage(self, at: int, *new: Passage) -> WatchedSource:
        old = self.document.passages
        return self.of(self.document._replace(passages=(*old[:at], *new, *old[at + 1 :])))

    def places(self) -> Iterator[tuple[int, Citation]]:
        """Yield each recorded value that has a digit, once, with the number of its passage."""
        for citation in {(c.passage, c.stated): c for c in self.citations}.values():
            if re.search(r"(?<!\w)v?\d", citation.stated):
                for at, each in enumerate(self.document.passages):
                    is_there = citation.passage.text in each.text
                    if is_there and short_passage(each, citation.stated) == citation.passage:
                        yield at, citation
                        break


def with_digit_changed(passage: Passage, value: str, random: Random) -> Passage:
    at = random.choice([at for at, each in enumerate(value) if each.isdigit()])
    digit = random.choice([each for each in "123456789" if each != value[at]])
    alone = re.compile(rf"(?<!\d)(?<!\d[.,]){re.escape(value)}(?![.,]?\d)")

    def edit(text: str) -> str:
        return alone.sub(value[:at] + digit + value[at + 1 :], text)

    cells = tuple(cell._replace(text=edit(cell.text)) for cell in passage.cells)
    return passage._replace(text=edit(passage.text), cells=cells, value=edit(passage.value))


def told(standing: WatchedSource) -> str:
    moves = (f"{m.citation.path} {m.was} -> {m.now}: {m.passage.text}" for m in standing.moved)
    return "; ".join([standing.status, *moves])


def planted(data: Data, pages: frozenset[str], seed: int) -> list[Measure]:
    caught = Measure("A digit changed in a recorded passage is `moved`", 95)
    held = Measure("That passage deleted still `holds`", counts_failures=True)
    alarmed = Measure("That passage deleted is `moved`", counts_failures=True)
    shuffled = Measure("A source with its passages shuffled `holds`")
    for source in data.sources():
        for page_id in sorted(pages.intersection(source.pages)):
            watch = Watch(data.text(page_id), source.url, source.file)
            random, passages = Random(f"{seed} {source.file.name}"), watch.document.passages
            for at, citation in watch.places():
                edited = with_digit_changed(passages[at], citation.stated, random)
                case = f"{source.file.name}: {citation.stated} in {edited.text}"
                caught.add(
                    citation.stated in [m.was for m in watch.with_passage(at, edited).moved], case
                )
                without = watch.with_passage(at)
                held.add(without.status is not SourceStatus.HOLDS, case)
                alarmed.add(not without.moved, f"{case} => {told(without)}")
            if watch.citations:
                mixed = watch.of(Document("", tuple(random.sample(passages, len(passages)))))
                case = f"{source.file.name}: {told(mixed)} {mixed.gone}"
                shuffled.add(mixed.status is SourceStatus.HOLDS, case)
    return [caught, held, alarmed, shuffled]


def revisions(data: Data) -> Iterator[tuple[Source, Path, Path]]:
    for source in data.sources():
        yield from ((source, *pair) for pair in pairwise([*source.earlier, source.file]))


def real_revisions(data: Data, pages: frozenset[str]) -> list[Measure]:
    false = Measure("Real revisions with a false `moved`", 100 * 2 / 83, counts_failures=True)
    lost = Measure("Real revisions in which a passage is not found again", counts_failures=True)
    judged = Measure("Real revisions with a recorded passage to judge by")
    for source, old, new in revisions(data):
        watches = [Watch(data.text(p), source.url, old) for p in source.pages if p in pages]
        if standings := [watch.of(document_of(new, source.url)) for watch in watches]:
            is_quiet = not any(standing.moved for standing in standings)
            false.add(is_quiet or new.stem in TRUE_MOVES, f"{new.name}: {[*map(told, standings)]}")
            gone = [(c.stated, c.passage.text) for standing in standings for c in standing.gone]
            lost.add(not gone, f"{new.name}: {gone}")
            judged.add(any(watch.citations for watch in watches))
    return [false, lost, judged]


def known_moves(data: Data) -> Measure:
    measure = Measure("MORU's version and SciCode's beaten top scores are `moved`", 100)
    task = next(source for source in data.sources() if source.file.name == "moru-eval.yaml")
    later = document_of(task.file.with_name("moru-eval.later.yaml"), task.url)
    standing = Watch(data.text("moru"), task.url, task.file).of(later)
    measure.add({(m.was, m.now) for m in standing.moved} == {("2-A", "3-B")}, told(standing))
    pairs = {new.stem: (source.url, old, new) for source, old, new in revisions(data)}
    for name, top, better in BEATEN:
        url, old, new = pairs[name]
        text = data.text("scicode").replace("top_score: 10.8", f"top_score: {top}")
        standing = Watch(text, url, old).of(document_of(new, url))
        found = [move.now for move in standing.moved if move.citation.path == TOP_SCORE]
        measure.add(found == [better], f"{name}: {told(standing)}")
    return measure


def main() -> None:
    data, options = read_command_line(__doc__, planted="edits")
    pages = frozenset(page for source in data.sources() for page in source.pages) - HELD_OUT
    tuning = [known_moves(data), *real_revisions(data, pages), *planted(data, pages, options.seed)]
    print(table("Tuning pages", tuning))
    if options.held_out:
        measures = real_revisions(data, HELD_OUT) + planted(data, HELD_OUT, options.seed)
        print(table("Held-out pages", measures))
    for measure in tuning if options.errors else ():
        if failures := list(filter(None, measure.failures)):
            print(f"Failures of: {measure.name}", *failures, sep="\n  ", end="\n\n")


if __name__ == "__main__":
    main()
