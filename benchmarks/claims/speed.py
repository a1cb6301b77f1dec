"""Time `claims`, `sources record` and `sources watch`: `python -m benchmarks.claims.speed`.

See docs/measurements.md.
"""

import argparse
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from collections.abc import Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.claims.data import DEFAULT_FOLDER, Data, page_of
from benchmarks.speed import Bench, Job

_MOST_MEGABYTES = 500
_MADE_UP_URL = re.compile(r"https://example\.org/\S+")
_SENTENCE = re.compile(r"[A-Z][a-z ]+ \d+\.\d%\.")
_PAGE_WITH_PDF = "scicode"


class Site(ThreadingHTTPServer):
    """Serves one HTML document for each URL. Each week, a tenth of them get a new footer."""

    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.documents: list[str] = []
        self.week = 0

    def url_of(self, number: int) -> str:
        return f"http://127.0.0.1:{self.server_port}/{number}"

    def content(self, number: int) -> bytes:
        footer = f"<p>Built in week {self.week if number % 10 == 0 else 0}.</p>"
        return f"<!doctype html><html><body>{self.documents[number]}{footer}</body></html>".encode()

    def take_over(self, pages: list[Path], urls: int) -> None:
        """Point the pages here. Each has sources of its own, and shares the rest with others."""
        for place, page in enumerate(pages):
            text = page.read_text()
            sentences = _SENTENCE.findall(" ".join(text.split()))
            own = range(len(self.documents), urls * (place + 1) // len(pages))
            self.documents += [
                _document(page.stem, sentences[n :: len(own)]) for n in range(len(own))
            ]
            shared = (number for number in range(urls) if number not in own)
            cited = [*own, *shared][:6]
            text = re.sub(
                rf"(?<=- url: )https://example\.org/{page.stem}/(\d)",
                lambda match, cited=cited: self.url_of(cited[int(match[1])]),
                text,
            )
            page.write_text(_MADE_UP_URL.sub(self.url_of(own[0]), text))

    def next_week(self) -> None:
        self.week += 1


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Site

    def do_GET(self) -> None:
        content = self.server.content(int(self.path[1:]))
        tag = f'"{zlib.crc32(content)}"'
        is_known = self.headers["If-None-Match"] == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if is_known else HTTPStatus.OK)
        self.send_header("ETag", tag)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(b"" if is_known else content)

    def log_message(self, *_: object) -> None:
        pass


def _document(title: str, sentences: list[str]) -> str:
    """Write about 10 KB: some of a page's sentences, other prose, and a table of scores."""
    chance = random.Random(sentences[0])
    words = re.findall(r"[a-z]+", " ".join(sentences).lower())
    other = [" ".join(chance.choices(words, k=16)).capitalize() + "." for _ in range(70)]
    prose = "".join(f"<p>{sentence}</p>" for sentence in sentences + other)
    rows = "".join(
        f"<tr><td>lab-{n}</td><td>{chance.uniform(1, 29):.1f}</td></tr>" for n in range(20)
    )
    return f"<h1>{title}</h1>{prose}<table><tr><th>Model</th><th>Score</th></tr>{rows}</table>"


def _run(bench: Bench, *arguments: str) -> None:
    command = [sys.executable, "-m", "editor", *arguments]
    done = subprocess.run(command, cwd=bench.folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(
            f"benchwiki {' '.join(arguments)} failed:\n{done.stdout[-999:]}{done.stderr[-999:]}"
        )


def claims_jobs(bench: Bench, data: Data) -> Iterator[Job]:
    """Give a real page its own sources, and the largest of the others until it has ten."""
    page = bench.folder / f"pages/{_PAGE_WITH_PDF}.md"
    page.write_text(text := data.text(_PAGE_WITH_PDF), "utf-8")
    sources = sorted(data.sources(), key=lambda source: -source.file.stat().st_size)
    copies = {source.url: source.file for source in sources if _PAGE_WITH_PDF in source.pages}
    bare = [it["url"] for it in page_of(text).data["sources"] if it["url"] not in copies]
    spare = [source.file for source in sources if source.url not in copies]
    copies |= zip(bare[: 10 - len(copies)], spare, strict=False)
    for url, file in copies.items():
        _run(bench, "sources", "add", url, str(file.resolve()))
    _run(bench, "claims", _PAGE_WITH_PDF)
    yield Job(
        "`claims` of one page with ten sources", f"claims {_PAGE_WITH_PDF} --format json", 0.15
    )
    page.unlink()  # its URLs are real, and must not be fetched


def recording_row(bench: Bench) -> str:
    """Fetch and record all sources, which watching needs. It is long, and so is timed once."""
    _run(bench, "sources", "fetch", "--allow-private")
    baseline, start = bench.baseline(), time.perf_counter()
    _run(bench, "sources", "record")
    return f"| `sources record`, one run | {_figures(time.perf_counter() - start, baseline)} | | |"


def watch_jobs(bench: Bench, site: Site) -> Iterator[Job]:
    """Watch the recorded sources, as an old clone does and as a new one does."""

    def lose_copies() -> None:
        site.next_week()
        shutil.rmtree(bench.folder / ".git/benchwiki")

    name, command = (
        f"`sources watch` of {len(site.documents):,} URLs",
        "sources watch --allow-private",
    )
    yield Job(f"{name}, with copies", command, 10, site.next_week)
    yield Job(f"{name}, without copies", command, 10, lose_copies)


def row(bench: Bench, job: Job, runs: int) -> str:
    turns = [(bench.baseline(), bench.seconds(job)) for _ in range(runs)]
    baseline, seconds = map(statistics.median, zip(*turns, strict=True))
    verdict = f"{job.target:g}" + ("" if seconds <= job.target * baseline else ", missed")
    megabytes = bench.megabytes(job)
    memory = f"{megabytes:.0f}" + ("" if megabytes < _MOST_MEGABYTES else ", missed")
    return f"| {job.name} | {_figures(seconds, baseline)} | {verdict} | {memory} |"


def _figures(seconds: float, baseline: float) -> str:
    return f"{seconds:.2f} | {baseline:.2f} | {seconds / baseline:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DEFAULT_FOLDER, metavar="DIR")
    parser.add_argument("--pages", type=int, default=1100, help="there are 50 URLs to 11 pages")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is shown")
    parser.add_argument("--only", choices=("claims", "watch"))
    options = parser.parse_args()
    data = Data(options.data)
    if options.only != "watch" and (problem := data.problem()):
        sys.exit(problem)
    with tempfile.TemporaryDirectory() as scratch, Site() as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        bench = Bench(Path(scratch, "wiki"), options.pages)
        site.take_over(sorted(bench.folder.glob("pages/*.md")), options.pages * 50 // 11)
        print("| Work | Seconds | B, seconds | In B | Target | Peak MB |")
        print("| --- | --: | --: | --: | --: | --: |")
        if options.only != "watch":
            for job in claims_jobs(bench, data):
                print(row(bench, job, options.runs), flush=True)
        if options.only != "claims":
            print(recording_row(bench), flush=True)
            for job in watch_jobs(bench, site):
                print(row(bench, job, options.runs), flush=True)
        site.shutdown()


if __name__ == "__main__":
    main()
