"""The two lists in docs/reference/digests.md: what is not a change, and what is."""

import copy

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from editor.page.reader import read_sound_page
from editor.page.schema.schema import Schema
from tests.support.strategies import PATH, pages, render, seeds

HEAD = "---\nid: sample\nname: Sample\ncategory: math\n"
TABLE = "| a | b |\n|---|---|\n"


def meaning(text):
    return read_sound_page(text.encode(), PATH, Schema(frozenset({"own"}))).meaning


def of_fields(fields):
    return meaning(f"{HEAD}{fields}\n---\n")


def of_body(body):
    return meaning(f"{HEAD}---\n{body}\n")


def cases(pairs):
    return pytest.mark.parametrize(("one", "other"), pairs.values(), ids=list(pairs))


@cases(
    {
        "key order": ("summary: a\nmeasures: b", "measures: b\nsummary: a"),
        "quoting": ("released: 2021", "'released': \"2021\""),
        "flow or block": ("dataset: {languages: [en]}", "dataset:\n  languages:\n  - en"),
        "a comment": ("summary: a", "# above\nsummary: a  # beside"),
        "NFC or NFD": ("summary: caf\u00e9", "summary: cafe\u0301"),
        "wrapping": ("summary: a b c", "summary: >\n  a  b\n  c"),
        "1 or 1.0": ("metric: {max_score: 1}", "metric: {max_score: 1.0}"),
        "empty values": ("", "summary: ''\ntags: []\ndataset: {size: null}\nown: {}"),
        "default values": ("", "status: unknown\nmetric: {direction: higher_is_better}"),
        "a default in an item": ("domains: [law]", "domains: [{id: law, directness: direct}]"),
        "list order": ("tags: [a, b]", "tags: [b, a]"),
        "a repeated item": ("tags: [a, b]", "tags: [a, b, a]"),
        "source order": ("sources: [http://a, http://b]", "sources: [http://b, http://a]"),
        "spacing in an own list": ("own: [a  b, 1.0]", "own:\n- a b\n- 1"),
        "freshness": ("", "freshness: {researched: 2026-09-08, researched_by: researcher}"),
    }
)
def test_in_the_fields_this_is_not_a_change(one, other):
    assert of_fields(one) == of_fields(other)


@cases(
    {
        "a word": ("summary: a test", "summary: a set"),
        "letter case": ("summary: a test", "summary: A test"),
        "punctuation": ("summary: a test", "summary: a test."),
        "a space inside a word": ("summary: data set", "summary: dataset"),
        "a superscript": ("summary: 10\u00b2", "summary: '102'"),
        "a number": ("dataset: {size: 1319}", "dataset: {size: 1320}"),
        "a last zero in text": ("paper: {arxiv: 2310.06770}", "paper: {arxiv: 2310.0677}"),
        "a URL": ("repo_url: https://example.org/a", "repo_url: https://example.org/a/"),
        "0 or null": ("dataset: {size: 0}", "dataset: {size: null}"),
        "0.0 or null": ("metric: {min_score: 0.0}", "metric: {min_score: null}"),
        "false or null": ("dataset: {public_test_set: false}", "dataset: {public_test_set: }"),
        "a repeat in an own list": ("own: [100, 100, 500]", "own: [100, 500, 500]"),
        "the order of an own list": ("own: {a: [1, 2]}", "own: {a: [2, 1]}"),
        "a gap in an own list": ("own: [1, null, 2]", "own: [1, 2, null]"),
        "true or 1": ("own: true", "own: 1"),
        "an empty key inside an own field": ("own: {a: 1}", "own: {a: 1, published words: []}"),
        "author order": ("publisher: {authors: [a, b]}", "publisher: {authors: [b, a]}"),
        "a private field": ("owner_id: a", "owner_id: b"),
    }
)
def test_in_the_fields_this_is_a_change(one, other):
    assert of_fields(one) != of_fields(other)


@cases(
    {
        "wrapping and spacing": ("a b c", "a   b \nc"),
        "a bare URL in brackets": ("See https://a.org/b_c.", "See <https://a.org/b_c>."),
        "a bare address in brackets": ("Ask role@a.org.", "Ask <role@a.org>."),
        "one tilde or two": ("~a~", "~~a~~"),
        "the kind of hard break": ("a  \nb", "a\\\nb"),
        "wrapping in inline code": ("`a b`", "`a\n   b`"),
        "a footnote's place": ("[^a]: A b.\n[^B]: C d.\n\nx", "x\n\n[^b]: C d.\n\n[^a]: A b."),
        "the case of a tick": ("- [x] a", "- [X] a"),
        "bullets": ("* a\n* b", "- a\n\n- b"),
        "emphasis marks": ("_a_ __b__", "*a* **b**"),
        "escapes": ("a_b & c", "a\\_b &amp; c"),
        "table padding": (TABLE + "| 1 | 2 |", "| a   | b   |\n| --- | --- |\n|1|2|"),
        "a table's outer pipes": (TABLE + "| 1 | 2 |", "a | b\n-|-\n1 | 2"),
        "a short row filled up": (TABLE + "| 1 |", TABLE + "| 1 |   |"),
        "renumbering": ("1. a\n2. b\n3. c", "1) a\n1) b\n1) c"),
        "a skipped number": ("1. a\n2. b\n4. c", "1. a\n2. b\n3. c"),
        "renumbering from a late start": ("41. a\n42. b", "41. a\n01. b"),
        "heading style": ("## A", "A\n---"),
        "an underline in a quote": ("> # A", "> A\n> = \t"),
        "a standard heading's spelling": ("## Dataset and licence", "##  dataset and License"),
        "fence style": ("```\na\n```", "    a"),
        "a definition's place": ("[a]: /x\n\n[A]", "[A]\n\n[A]: /x"),
        "an encoded link": ("[a](http://bücher.org/é)", "[a](http://xn--bcher-kva.org/%C3%A9)"),
    }
)
def test_in_the_body_this_is_not_a_change(one, other):
    assert of_body(one) == of_body(other)


@cases(
    {
        "a word": ("It is hard.", "It is easy."),
        "punctuation": ("It is hard.", "It is hard?"),
        "a space in inline code": ("` A`", "`A`"),
        "a hard break": ("a\nb", "a  \nb"),
        "a no-break space": ("a b", "a&nbsp;b"),
        "tildes that strike": ("(5)\\~10 to 20\\~", "(5)~10 to 20~"),
        "tildes in ranges": ("5\\~10 to 20\\~30", "5~10 to 20~30"),
        "strikethrough": ("~~x~~", "\\~\\~x\\~\\~"),
        "a footnote or text": ("[^a]: Two words.", "\\[^a\\]: Two words."),
        "a footnote's mark or text": ("[^a]\n\n[^a]: A b.", "\\[^a]\n\n[^a]: A b."),
        "which footnote wins": ("[^a]: x\n\n> [^a]: y", "> [^a]: y\n\n[^a]: x"),
        "an alert or a quote": ("> [!WARNING]\n> a", "> [!WARNING] a"),
        "a task or text": ("- [x] a", "- \\[x] a"),
        "marks in a bare URL": ("https://a.org/__init__/x", "https://a.org/**init**/x"),
        "maths or text": ("$x$", "\\$x\\$"),
        "marks in maths": ("$a *b* c$", "$a _b_ c$"),
        "a list that starts again": ("1. a\n1. b", "1. a\n1) b"),
        "a quoted definition that wins": ("[a]: /x\n\n> [a]: /y", "> [a]: /y\n\n[a]: /x"),
        "a line below a quoted definition": ("> [a]: /x\nb", "> [a]: /x\n\nb"),
        "an indent below a definition": ("[a]: /x\n    b", "[a]: /x\n\n    b"),
        "a number below a definition": ("[a]: /x\n2. b", "[a]: /x\n\n2. b"),
        "a box below its bullet": ("- [ ] a", "-\n  [ ] a"),
        "a URL after a backslash": ("\\https://a.org", "\\https\\://a.org"),
        "a curly quote": ("it's", "it\u2019s"),
        "an invisible character": ("ab", "a\u200bb"),
        "emphasis": ("a", "*a*"),
        "emphasis or strong": ("*a*", "**a**"),
        "code or text": ("`a`", "a"),
        "a space beside emphasis": ("*a* b", "*a*b"),
        "a link's target": ("[a](/x)", "[a](/y)"),
        "a link's extent": ("[a](/x) b", "[a b](/x)"),
        "a link's title": ('[a](/x "1")', '[a](/x "2")'),
        "hosts that IDNA folds": ("[a](http://straße.de)", "[a](http://strasse.de)"),
        "an image's text": ("![1](/x)", "![2](/x)"),
        "white space in code": ("```\na b\n```", "```\na  b\n```"),
        "a blank line in code": ("```\na\n```", "```\na\n\n```"),
        "white space in pre": ("<div><pre>a b</pre></div>", "<div><pre>a  b</pre></div>"),
        "white space in tt": ("a <tt>b c</tt>", "a <tt>b  c</tt>"),
        "a no-break space in HTML": ("<div>a b</div>", "<div>a\u00a0b</div>"),
        "a fence's info": ("```py a\nx\n```", "```py b\nx\n```"),
        "a heading's level": ("## A", "### A"),
        "another heading's case": ("## Notes", "## notes"),
        "section order": ("## A\n\n## B", "## B\n\n## A"),
        "paragraph order": ("a\n\nb", "b\n\na"),
        "a paragraph break": ("a\nb", "a\n\nb"),
        "item order": ("- a\n- b", "- b\n- a"),
        "item depth": ("- a\n- b", "- a\n  - b"),
        "bullets or numbers": ("- a", "1. a"),
        "a fact as a first number": ("1319. That is all.", "1320. That is all."),
        "a fact as a later number": ("1. The size is\n1319. So", "1. The size is\n1320. So"),
        "a year as a later number": ("2019. a\n2020. b", "2019. a\n2021. b"),
        "a tick": ("- [ ] a", "- [x] a"),
        "a comment": ("<!-- a -->", "<!-- b -->"),
        "a comment in a line": ("a <!-- b -->", "a <!-- c -->"),
        "an attribute": ('a <b title="1">', 'a <b title="2">'),
        "an unused definition": ("[a]: /x", "[a]: /y"),
        "a definition as a comment": ("[//]: # (one)", "[//]: # (two)"),
        "a shadowed definition": ("[a]: /x\n[a]: /y", "[a]: /x\n[a]: /z"),
        "which definition wins": ("[a]: /x\n[a]: /y", "[a]: /y\n[a]: /x"),
        "a definition in a list": ("- [a]: /x", "- [a]: /y"),
        "a surplus cell": (TABLE + "| 1 | 2 | 3 |", TABLE + "| 1 | 2 | 4 |"),
        "a surplus cell in a quote": ("> |a|\n> |-|\n> |1|2", "> |a|\n> |-|\n> |1|3"),
        "a cell's column": (TABLE + "| 1 | |", TABLE + "| | 1 |"),
        "deeply nested text": ("> " * 32 + "a", "> " * 32 + "b"),
        "deeply bracketed text": ("[" * 99 + "a" + "]" * 99, "[" * 99 + "b" + "]" * 99),
    }
)
def test_in_the_body_this_is_a_change(one, other):
    assert of_body(one) != of_body(other)


@given(pages(), seeds)
def test_no_layout_changes_the_meaning(page, seed):
    assert meaning(render(page, seed)) == meaning(render(page))


def leaves(value, path=()):
    if isinstance(value, dict | list | tuple):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, step))
    else:
        yield path, value


def replaced(value, path, new):
    if not path:
        return new
    items = list(value) if isinstance(value, tuple) else copy.copy(value)
    items[path[0]] = replaced(value[path[0]], path[1:], new)
    return tuple(items) if isinstance(value, tuple) else items


def edited(key, value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    if key in ("released", "as_of", "accessed"):
        return "1999" + value[4:].replace("02-29", "02-28")
    choices = {"category": "safety", "status": "proposed"}
    return choices.get(key) or {"direct": "proxy", "proxy": "direct"}.get(value, value + "x")


@given(pages(), seeds, st.data())
def test_editing_any_one_field_changes_the_meaning(page, seed, data):
    path, value = data.draw(st.sampled_from(list(leaves(page.fields))[::-1]))
    other = page._replace(fields=replaced(page.fields, path, edited(path[-1], value)))
    assert meaning(render(other, seed)) != meaning(render(page))


KINDS = {"heading", "paragraph", "quote", "comment", "bullets", "numbers", "table", "code"}


@given(pages().filter(lambda page: page.blocks), seeds, st.data())
def test_editing_any_one_word_link_or_level_changes_the_meaning(page, seed, data):
    marks = KINDS | {"em", "strong", "span", "link"}
    places = [(path, value) for path, value in leaves(page.blocks) if value not in marks]
    path, value = data.draw(st.sampled_from(places))
    other = page._replace(blocks=replaced(page.blocks, path, edited(None, value)))
    assert meaning(render(other, seed)) != meaning(render(page))


@given(pages(), seeds, st.data())
def test_moving_a_paragraph_changes_the_meaning(page, seed, data):
    assume(page.blocks)
    moved, at = ("paragraph", ["Moved."]), data.draw(st.integers(1, len(page.blocks)))
    first = page._replace(blocks=[moved, *page.blocks])
    later = page._replace(blocks=[*page.blocks[:at], moved, *page.blocks[at:]])
    assert meaning(render(later, seed)) != meaning(render(first))
