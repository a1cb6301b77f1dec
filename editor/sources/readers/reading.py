"""Tells what kind of document some bytes are, and reads them as that kind."""

import codecs
import re
import threading
from collections.abc import Callable
from typing import TypeAlias

from editor.sources.document import SAVED_TEXT, Document, UnreadableSource
from editor.sources.readers.atom import read_atom
from editor.sources.readers.data import read_csv, read_json, read_json_lines, read_yaml
from editor.sources.readers.html import read_html
from editor.sources.readers.markdown import read_markdown
from editor.sources.readers.obstacles import refusal_in
from editor.sources.readers.outline import Outline, TextLimitReached
from editor.sources.readers.pdf import read_pdf
from editor.sources.readers.plain import read_code, read_text

Reader: TypeAlias = Callable[[Outline, str], None]

MAX_TEXT_BYTES = 12 * 1024 * 1024

_BY_SUFFIX: dict[str, Reader] = {
    **dict.fromkeys(("md", "markdown", "mdx"), read_markdown),
    **dict.fromkeys(("yaml", "yml", "cff"), read_yaml),
    **dict.fromkeys(("csv", "tsv"), read_csv),
    **dict.fromkeys(("txt", "rst", "tex", "license", "licence", "copying"), read_text),
    **dict.fromkeys(("py", "sh", "js", "ts", "toml", "cfg", "conf", "ini", "bib"), read_code),
    **dict.fromkeys(("html", "htm"), read_html),
    "json": read_json,
    "jsonl": read_json_lines,
}
_BY_TYPE: dict[str, Reader] = {
    "markdown": read_markdown,
    "json": read_json,
    "yaml": read_yaml,
    "csv": read_csv,
    "tab-separated-values": read_csv,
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
_AROUND_PATH = re.compile(r"^\w+://[^/]*|[?#].*")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w-]{1,40})""", re.IGNORECASE)
_DECLARED = re.compile(rb"""<(?:meta[^<>]*charset|\?xml[^<>]*encoding)=["']?([\w-]{1,40})""", re.I)
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_NOT_CHARSETS = {"punycode", "unicode-escape", "raw-unicode-escape"}
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")
_MISREAD_UTF8 = re.compile("[ÂÃ][\x80-\xbf]|â[€\x80]")
_OPENING = 4096
_ONE_AT_A_TIME = threading.Lock()  # PDFium must not be entered by two threads, even for two files


def read_source(data: bytes, *, url: str, content_type: str = "") -> Document:
    """Return a source's passages, or why it has none. No content makes this raise."""
    outline = Outline()
    try:
        with _ONE_AT_A_TIME:
            if data[:_OPENING].lstrip().startswith(b"%PDF-"):
                read_pdf(outline, data)
            else:
                text = _decode(data, content_type)
                _reader(text[:_OPENING], url, content_type.lower())(outline, text)
    except TextLimitReached:
        outline.truncated = True
    except UnreadableSource as error:
        return Document(unreadable=str(error))
    return outline.document() if outline.passages else Document(unreadable="it is empty")


def _decode(data: bytes, content_type: str) -> str:
    if len(data) > MAX_TEXT_BYTES:
        raise UnreadableSource(f"it is over {MAX_TEXT_BYTES >> 20} MiB of text")
    charset = _declared_charset(data, content_type)
    try:
        if codecs.lookup(charset).name in _NOT_CHARSETS:
            raise LookupError
        text = data.decode(charset, errors="replace")
    except (LookupError, UnicodeError):
        raise UnreadableSource(f"its encoding, {charset}, is not known") from None
    if len(_CONTROL.findall(text, 0, _OPENING)) > max(3, len(text[:_OPENING]) // 50):
        raise UnreadableSource("it is not text")
    # A stray byte shows as U+FFFD and spoils one word; more than that spoils the document.
    is_misread = not charset.lower().startswith("utf") and _MISREAD_UTF8.search(text)
    if is_misread or text.count("\ufffd") * 100 > len(text):
        raise UnreadableSource(f"it is not text in the encoding {charset}")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _declared_charset(data: bytes, content_type: str) -> str:
    for mark, charset in _MARKS.items():
        if data.startswith(mark):
            return charset
    if in_header := _CHARSET.search(content_type):
        return in_header[1]
    in_markup = data[:_OPENING].lstrip().startswith(b"<") and _DECLARED.search(data, 0, _OPENING)
    return in_markup[1].decode() if in_markup else "utf-8"


def _reader(opening: str, url: str, content_type: str) -> Reader:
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
    return named or typed or _reader_by_marks(opening)


def _reader_by_marks(opening: str) -> Reader:
    """Choose a reader for text of no known kind. Servers call all of these `text/plain`."""
    if _YAML.match(opening):
        return read_yaml
    return read_markdown if _MARKDOWN.search(opening) else read_text
