"""What GitHub Actions is given."""


def test_errors_come_before_warnings_and_each_message_names_its_place(wiki):
    wiki.draft("a_warned", freshness="freshness: {researched: 2026-09-01, researched_by: lead}\n")
    wiki.draft("z_broken")
    wiki.edit("z_broken", "category: math", "category: sums")
    first, *_, last, _ = wiki.run("check --format github").stdout.splitlines()
    assert first.startswith("::error ") and "::pages/z_broken.md:4: category" in first
    assert last.startswith("::warning ")


def test_a_markdown_diff_fills_the_bytes_that_it_is_given_and_no_more(wiki):
    wiki.approved("sums")
    wiki.edit("sums", "## Lineage\n", "## Lineage\n" + "".join(f"\n段落 {n}\n" for n in range(99)))
    whole = wiki.ok("diff --format markdown").stdout
    size = len(whole.encode())
    assert wiki.ok(f"diff --format markdown --max-bytes {size}").stdout == whole
    cut = wiki.ok(f"diff --format markdown --max-bytes {size - 1}").stdout
    assert "Cut off here" in cut and size - 200 < len(cut.encode()) < size
