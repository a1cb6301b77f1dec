import pytest

from editor.page.repairs import repaired
from editor.page.schema.schema import STANDARD

CUT = "saturation: {note: public, but old}\n"


def text(front, newline="\n"):
    whole = f"---\nid: sums\nname: Sums\ncategory: math\n{front}\n---\nBody.\n"
    return whole.replace("\n", newline).encode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("paper: {title: A, b, b, year: 2020} # c", 'paper: {title: "A, b, b", year: 2020} # c'),
        ('paper: {title: A "é" \\n,\n  more}', 'paper: {title: "A \\"é\\" \\\\n,\n  more"}'),
        ("contamination: {risk: low, note: a, b}", 'contamination: {risk: low, note: "a, b"}'),
        ("tags: [a, b]\nstatus: active\ntags: [b, c]", "tags: [a, b, c]\nstatus: active"),
        ("tags:\n- a # x\ntags:\n  # y\n  - 'b' # z\n  - a", "tags:\n- a # x\n# y\n- 'b' # z"),
        ("tags:\ntags: [a]\ntags: b", "tags:\n  - a\n  - b"),
        ("dataset: {languages: [en], languages: [no]}", 'dataset: {languages: [en, "no"]}'),
        (
            "sources:\n  - url: https://a.org\nsources:\n  - {url: https://b.org, title: B, too}",
            'sources:\n  - url: https://a.org\n  - {url: https://b.org, title: "B, too"}',
        ),
    ],
)
def test_a_repair_changes_nothing_else(old, new, newline):
    assert repaired(text(old, newline), "sums.md", STANDARD)[0] == text(new, newline)


@pytest.mark.parametrize(
    "front",
    [
        "paper: {title: A, year 2020}",
        "paper: {title: A, yaer}",
        "paper: {title: A, b, see: c}",
        "paper: {title: A, https://example.org}",
        "paper: {title: A, # c\n  b}",
        "publisher: {authors: A, B}",
        "dataset: {size: 100, 200}",
        "saturation: {top_score: 1,319}",
        "saturation: {status: open, maybe}",
        "metric: {name: error rate, lower_is_better}",
        "metric: {name: error rate, percent}",
        "dataset: {license: MIT, English}",
        "harness: {lm_eval: sums, sums_easy}",
        "paper: {title: A, 2110.14168}",
        "paper: {title: A, example.org/a}",
        "saturation: {note: old, 95%}",
        "saturation: {note: old, Saturatd}",
        "saturation: {status: open, note: old, saturated}",
        "contamination: {note: public, probably rather high}",
        "sources: [{url: https://a.org, title: A, 2026-09-01}]",
        "freshness: {researched_by: researcher, reviewer}",
        "...\ntop_5: More fields.",
        "tags:\n- a\n...\n- b",
        "summary: A\n...\n  and more",
        "summary: A\nsummary: B",
        "tags: [a]\ntags: [b] # why",
        "tags: [a]\ntags: b, c",
        "tags: [a]\ntags: &t [b]\naliases: *t",
        "publisher:\n  authors: [A]\n  authors: [B]",
        "...\nsummary: More fields.",
        "paper: {title: A, b}\ntags: [",
    ],
)
def test_what_could_be_meant_otherwise_is_left(front):
    assert repaired(text(front), "sums.md", STANDARD) == (text(front), [])


def test_findings_offer_the_repair_which_is_made_told_and_not_committed(wiki):
    wiki.draft(front=CUT + "name: Other\n")
    head, before = wiki.commit(), wiki.files()
    findings = wiki.run("check --format json").json["findings"]
    offers = {found["rule"]: "check --fix" in found["fix"] for found in findings}
    assert offers == {"unknown-key": True, "duplicate-key": False}
    (planned,) = wiki.run("check --fix --dry-run --format json").json["fixed"]
    assert "not the file that you expected" in wiki.run("check --fix --expect other").stderr
    assert wiki.files() == before
    result = wiki.run(f"check --fix --expect {planned['digest']}")
    assert "pages/sums.md: put the whole of saturation.note in quotes" in result.stdout
    assert (result.exit_code, wiki.rules_broken(), wiki.head) == (1, ["duplicate-key"], head)


def test_a_sign_off_holds_after_a_repair_only_for_the_words_that_were_signed(wiki):
    wiki.approved("sums")
    approved = wiki.text("sums")
    wiki.edit("sums", "\n---\n", "\n...\n")
    wiki.ok("check --fix")
    assert wiki.text("sums") == approved
    wiki.edit("sums", "sources:", "tags: [more]\nsources:")
    assert wiki.run("check --fix").exit_code == 1
    assert wiki.state() == "changed"


def test_the_real_page_with_unquoted_commas_gains_six_quotes(wiki, shared_data):
    old = (shared_data / "pages/obqa.md").read_text()
    wiki.write("pages/obqa.md", old)
    wiki.run("check --fix")
    new = wiki.text("obqa")
    assert (new.replace('"', ""), len(new)) == (old.replace('"', ""), len(old) + 6)
    assert "unknown-key" not in wiki.rules_broken()


def test_a_choice_without_its_key_is_not_advised_into_quotes(wiki):
    wiki.draft(front="metric: {name: error rate, lower_is_better}\n")
    assert "Write `direction: lower_is_better`." in wiki.run("check --fix").stdout


def test_errors_are_printed_last(wiki):
    wiki.draft("aa", front=CUT)
    wiki.draft("zz", front="aliases: a, b\n")
    shown = wiki.run("check").stdout
    assert shown.index("warning[") < shown.index("error[") < shown.index("Checked 2 pages")


@pytest.mark.parametrize(
    ("ignore", "rule"),
    [
        ([], "empty-section"),
        (["template-guidance"], "empty-section"),
        (["empty-section"], "template-guidance"),
    ],
)
def test_an_unwritten_section_is_one_finding(wiki, ignore, rule):
    wiki.write("benchwiki.toml", f"ignore = {ignore}\n")
    wiki.draft()
    wiki.edit("sums", "About lineage, the sources on sums say little.", "<!-- guide: Kin. -->")
    assert wiki.rules_broken() == [rule]
