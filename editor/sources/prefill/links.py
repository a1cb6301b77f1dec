"""Fills in the addresses of papers and datasets."""

import re

from editor.sources.prefill.sheet import Sheet

_ARXIV = re.compile(
    r"https?://(?:www\.)?arxiv\.org/(?:abs|pdf|html)/"
    r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Za-z]{2})?/\d{7})(?:v\d+)?(?:\.pdf)?/?(?:[?#].*)?"
)
_HUB_NAME = re.compile(r"[A-Za-z0-9][\w.-]*/\w[\w.-]*", re.ASCII)
_DATA_FILE = re.compile(r"\.(?:py|jsonl?|csv|tsv|parquet)$")


def arxiv_id(url: str) -> str:
    """Return the arXiv id in an address, or nothing."""
    match = _ARXIV.fullmatch(url)
    return match[1] if match else ""


def arxiv_url(typed: str) -> str:
    """Return the address of a paper's arXiv id, or nothing if that is no such id."""
    url = f"https://arxiv.org/abs/{typed.strip().lower().removeprefix('arxiv:').strip()}"
    return url if arxiv_id(url) else ""


def fill_paper(sheet: Sheet, url: str) -> None:
    """Fill in the paper's address and, if it is on arXiv, its id."""
    sheet.fill("paper.arxiv", arxiv_id(url))
    sheet.fill("paper.url", url)


def fill_hub_dataset(sheet: Sheet, name: str) -> None:
    """Fill in a dataset's address. A name with no owner may be a loader, such as `json`."""
    if _HUB_NAME.fullmatch(name) and not _DATA_FILE.search(name):
        sheet.fill("dataset.url", f"https://huggingface.co/datasets/{name}")
    elif name:
        sheet.skip("dataset.url", f'"{name}" is not a Hugging Face dataset\'s owner/name')
