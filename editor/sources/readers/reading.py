"""Tells what kind of document some bytes are, and reads them as that kind."""

import re
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

import webencodings

from editor.sources.document import SAVED_TEXT, Document, UnreadableSource
from editor.sources.readers.atom import read_atom
from editor.sources.readers.data import read_json, read_json_lines, read_yaml
from editor.sources.readers.delimited import read_csv
from editor.sources.readers.html import read_html
from editor.sources.readers.markdown import read_markdown
from editor.sources.readers.obstacles import refusal_in
from editor.sources.readers.outline import Outline, TextLimitReached
from editor.sources.readers.pdf import read_pdf
from editor.sources.readers.plain import read_code, read_text

Reader: TypeAlias = Callable[[Outline, str], None]

MAX_TEXT_BYTES = 12 * 1024 * 1024


def _read_rst(outline: Outline, text: str) -> None:
    from editor.sources.readers.rst import read_rst  # docutils takes long to import

    outline.is_interpreted = True
    (read_text if outline.is_literal else read_rst)(outline, text)


_BY_SUFFIX: dict[str, Reader] = {
    **dict.fromkeys(("md", "markdown", "mdx"), read_markdown),
    **dict.fromkeys(("yaml", "yml", "cff"), read_yaml),
    **dict.fromkeys(("csv", "tsv"), read_csv),
    **dict.fromkeys(("txt", "tex", "license", "licence", "copying"), read_text),
    **dict.fromkeys(("py", "sh", "js", "ts", "toml", "cfg", "conf", "ini", "bib"), read_code),
    **dict.fromkeys(("html", "htm"), read_html),
    "rst": _read_rst,
    "json": read_json,
    "jsonl": read_json_lines,
}
_BY_TYPE: dict[str, Reader] = {
    "markdown": read_markdown,
    "json": read_json,
    "yaml": read_yaml,
    "csv": read_csv,
    "tab-separated-values": read_csv,
    "x-rst": _read_rst,
    "python": read_code,
    "html": read_html,
}
_PROLOGUE = re.compile(r"<\?xml[^>]*>|<!--.*?-->", re.DOTALL)
_PAGE = re.compile(r"<(?:!doctype html|html|head|body)\b", re.IGNORECASE)
_FEED = re.compile(r"<(?:!DOCTYPE )?feed\b")
_JSON = re.compile(r'(?:\[\s*)?\{\s*"')
_YAML = re.compile(r"(?:(?:#.*)?\n)*[a-z_]+:(?: .*)?\n(?:[a-z_]+:| |- )")
_MARKDOWN = re.compile(
    r"\A---\n|^#{1,6} \S|^```|^[ |:]*-[ :-]*\|[ |:-]*$"  # front matter, heading, code, table
    r"|\]\(\S|(?<!\S)\*\*\w[^*\n]*\*\*|`[^`'\n]+`|</[a-z]\w*>",  # link, bold, code, HTML
    re.MULTILINE,
)
_RST = re.compile(r"^\.\. [\w-]+::|^=+(?: +=+)+$|^\+(?:=+\+)+$", re.MULTILINE)
_AROUND_PATH = re.compile(r"^\w+://[^/]*|[?#].*")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w-]{1,40})""", re.IGNORECASE)
_DECLARED = re.compile(rb"""<(?:meta[^<>]*charset|\?xml[^<>]*encoding)=["']?([\w-]{1,40})""", re.I)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")
# What the bytes 80 to 9F are in Windows-1252. Taken literally, ISO-8859-1 has no letters there.
_WINDOWS_ONLY = dict.fromkeys(map(ord, bytes(range(0x80, 0xA0)).decode("cp1252", "ignore")), "") | {
    ord("…"): " "
}
_OPENING = 4096
_ONE_AT_A_TIME = threading.Lock()  # PDFium must not be entered by two threads, even for two files


def read_source(data: bytes, *, url: str, content_type: str = "") -> Document:
    """Return a source's passages, or why it has none. No content makes this raise."""
    outline, literal = Outline(), Outline(is_literal=True)
    try:
        _read(outline, data, url, content_type)
    except UnreadableSource as error:
        return Document(unreadable=str(error))
    if not outline.passages:
        return Document(unreadable="it is empty")
    if outline.is_interpreted:
        with suppress(UnreadableSource):
            _read(literal, data, url, content_type)
    is_same = literal.passages == outline.passages
    return outline.document()._replace(literal=() if is_same else tuple(literal.passages))


def _read(outline: Outline, data: bytes, url: str, content_type: str) -> None:
    try:
        with _ONE_AT_A_TIME:
            if data[:_OPENING].lstrip().startswith(b"%PDF-"):
                read_pdf(outline, data)
            else:
                text = _decode(outline, data, content_type)
                read = _reader(text[:_OPENING], url, content_type.lower(), outline.is_literal)
                read(outline, text)
    except TextLimitReached:
        outline.truncated = True


def _decode(outline: Outline, data: bytes, content_type: str) -> str:
    """Decode text as a browser does, by the WHATWG Encoding Standard."""
    if len(data) > MAX_TEXT_BYTES:
        raise UnreadableSource(f"it is over {MAX_TEXT_BYTES >> 20} MiB of text")
    declared = _declared_charset(data, content_type)
    text, encoding = webencodings.decode(data, webencodings.lookup(declared) or "utf-8")
    if len(_CONTROL.findall(text, 0, _OPENING)) > max(3, len(text[:_OPENING]) // 50):
        raise UnreadableSource("it is not text")
    # A stray byte shows as U+FFFD and spoils one word; more than that spoils the document.
    if text.count("\ufffd") * 100 > len(text):
        raise UnreadableSource(f"it is not text in the encoding {encoding.name}")
    if encoding.name == "windows-1252" and "1252" not in declared:
        outline.is_interpreted = True
        text = text.translate(_WINDOWS_ONLY) if outline.is_literal else text
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _declared_charset(data: bytes, content_type: str) -> str:
    if in_header := _CHARSET.search(content_type):
        return in_header[1]
    in_markup = data[:_OPENING].lstrip().startswith(b"<") and _DECLARED.search(data, 0, _OPENING)
    return in_markup[1].decode() if in_markup else "utf-8"


def _reader(opening: str, url: str, content_type: str, is_literal: bool) -> Reader:
    """Choose a reader. The content comes first: an error page may answer at any address."""
    opening = _PROLOGUE.sub("", opening).strip()
    if _PAGE.match(opening):
        return read_html
    if _FEED.match(opening):
        return read_atom
    if opening.startswith("version https://git-lfs"):
        raise UnreadableSource("it is a Git LFS pointer, not the file")
    path = _AROUND_PATH.sub("", url)
    named = _BY_SUFFIX.get(re.split(r"[./]", path)[-1].lower())
    if _JSON.match(opening):
        return read_json_lines if named is read_json_lines else read_json
    # GitHub calls a raw file `raw+json`, whatever it holds.
    media_type = content_type.partition(";")[0].strip().removesuffix("raw+json")
    typed = next((read for name, read in _BY_TYPE.items() if media_type.endswith(name)), None)
    if typed is read_html and opening.startswith("<"):
        return read_html
    if "\n" not in opening and (reason := refusal_in([opening])):
        raise UnreadableSource(reason)
    if content_type == SAVED_TEXT and named in (None, read_html):
        return read_text
    is_rst = _RST.search(opening) and "```" not in opening and not is_literal
    if is_rst and not (named or typed):
        return _read_rst
    return named or typed or _reader_by_marks(opening)


def _reader_by_marks(opening: str) -> Reader:
    """Choose a reader for text of no known kind. Servers call all of these `text/plain`."""
    if _YAML.match(opening):
        return read_yaml
    return read_markdown if _MARKDOWN.search(opening) else read_text
