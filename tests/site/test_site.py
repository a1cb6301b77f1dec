import hashlib
import json
import shutil
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from editor import api
from editor.site.views.charts import chart
from tests.support.wiki import PROJECT, files_below, run_in

OLD = PROJECT / "tests/compatibility/879b341"
BASE = "https://example.org/wiki/"
MARKUP = "<img src=x onerror=alert(1)> & [x](y)"


@pytest.fixture
def release(tmp_path):
    return shutil.copytree(OLD / "second", tmp_path / "release")


@pytest.fixture
def no_pagefind(monkeypatch):
    monkeypatch.setattr("editor.site.jobs.has_pagefind", lambda: False)


def build(release, **options):
    return api.site(release, **{"out": release.with_name("site")} | options).out


def html(site, page_id):
    return LexborHTMLParser((site / f"benchmarks/{page_id}/index.html").read_text())


def rewrite(release, name, change):
    """Change a file of a release, and its manifest to match."""
    data = json.loads((release / name).read_text())
    change(data)
    (release / name).write_text(json.dumps(data))
    manifest = json.loads((release / "manifest.json").read_text())
    manifest["files"][name] = hashlib.sha256((release / name).read_bytes()).hexdigest()
    (release / "manifest.json").write_text(json.dumps(manifest))


def edit_manifest(release, change):
    manifest = json.loads((release / "manifest.json").read_text())
    change(manifest)
    (release / "manifest.json").write_text(json.dumps(manifest))


def misstate(page_id, **standing):
    return lambda release: edit_manifest(release, lambda m: m["pages"][page_id].update(standing))


def dead_links(site):
    dead = []
    for file in site.rglob("*.html"):
        page = LexborHTMLParser(file.read_text())
        ids = {"", *(node.id for node in page.css("[id]"))}
        for node in page.css("[href], [src]"):
            url = node.attributes.get("href") or node.attributes["src"]
            folder, parts = site if BASE in url else file.parent, urlsplit(url.removeprefix(BASE))
            lands = (folder / parts.path).is_file() if parts.path else parts.fragment in ids
            if not (parts.scheme or lands or node.attributes.get("rel") == "canonical"):
                dead.append((file, url))
    return dead


@pytest.mark.parametrize("name", ["first", "second"])
def test_an_old_release_becomes_a_site_with_its_records_and_no_dead_link(tmp_path, name):
    site = api.site(OLD / name, out=tmp_path / "site", base_url=BASE).out
    released, served = files_below(OLD / name), files_below(site)
    whole, public = (json.loads(each.pop("manifest.json")) for each in (released, served))
    assert released.items() <= served.items()
    assert whole["left_out"] and public == whole | {"left_out": []}
    assert dead_links(site) == []
    listed = [node.text for node in ElementTree.parse(site / "sitemap.xml").findall(".//{*}loc")]
    assert len(listed) == 1 + len(list((OLD / name).glob("benchmarks/*")))
    assert all((site / url.removeprefix(BASE) / "index.html").is_file() for url in listed)


def test_the_same_release_gives_the_same_bytes_in_its_search_index_too(release, tmp_path):
    first = files_below(build(release))
    assert "pagefind/0/pagefind.js" in first
    assert files_below(build(release)) == first
    assert files_below(build(release, out=tmp_path / "elsewhere")) == first


def test_a_stale_or_unreviewed_page_says_so_at_the_top(release, no_pagefind):
    site = build(release)

    def warnings(page_id):
        found = html(site, page_id).css("main > .notice, main > :not([hidden]) > .notice")
        return [notice.css_first("strong").text() for notice in found]

    assert warnings("expired") == ["Stale."]
    assert warnings("unreviewed") == ["Not reviewed."]
    assert warnings("sums") == []
    assert "benchmarks/sums/" in (site / "feed.xml").read_text()
    assert "benchmarks/unreviewed/" not in (site / "feed.xml").read_text()


@pytest.mark.long
def test_renames_amendments_own_fields_and_awkward_ids(wiki, no_pagefind):
    wiki.write("benchwiki.toml", 'extra_fields = ["funder"]\n')
    wiki.commit()
    wiki.approved("index", "404", "old")
    wiki.draft("unpublished")
    wiki.approved("sums", front="funder: A trust\nlineage:\n  variants: [index, unpublished]\n")
    wiki.edit("sums", "1319", "1320")
    wiki.ok("amend sums --reason Recounted --as amender")
    wiki.ok("review sums --approve --as reviewer")
    wiki.commit()
    wiki.ok("rename old new --as amender")
    wiki.ok("review new --approve --as reviewer")
    wiki.release()
    site = build(wiki.out)
    sums = html(site, "sums")
    assert "amender: Recounted" in sums.css_first(".amendment").text()
    assert "A trust" in sums.css_first(".facts").text()
    variants = sums.css_first('[data-path="lineage.variants"]')
    assert "unpublished" in variants.text()
    assert [link.text() for link in variants.css("a")] == ["index"]
    assert html(site, "404").css_first("h1").text() == "The 404 test"
    assert "benchmarks/new/" in html(site, "old").css_first("#moved").html
    assert json.loads((site / "benchmarks/old.json").read_text())["page"]["id"] == "new"
    assert dead_links(site) == []


def test_markup_in_a_page_stays_text_everywhere(release, no_pagefind):
    def spoil(record):
        record["page"] |= {"name": MARKUP, "summary": f"{MARKUP}\n# \x01\uffff", "category": MARKUP}
        record["page"]["freshness"]["reviewed_by"] = record["body"] = MARKUP
        row = {"display_name": MARKUP, "provider_display": "", "score": 1, "as_of": None}
        record["models_covered"] = [row | {"source": "javascript:alert(1)"}]

    rewrite(release, "benchmarks/sums.json", spoil)
    site = build(release)
    for page in (html(site, "sums"), LexborHTMLParser((site / "index.html").read_text())):
        assert not page.css('img, [href^="javascript"]')
        assert MARKUP in page.text()
    assert MARKUP in [n.text for n in ElementTree.parse(site / "feed.xml").findall(".//{*}title")]
    shown = LexborHTMLParser(MarkdownIt().render((site / "llms.txt").read_text()))
    assert MARKUP in [link.text() for link in shown.css("a")]
    assert (len(shown.css("h1")), shown.css("img")) == (1, [])


def test_scores_from_cards_are_marked_and_follow_the_metric(release, no_pagefind):
    def score(record):
        record["page"]["metric"] |= {"direction": "lower_is_better", "unit": "ms"}
        row = {"provider_display": "", "as_of": None, "source": None}
        record["models_covered"] = [row | {"display_name": f"m{n}", "score": n} for n in (9, 2.5)]

    rewrite(release, "benchmarks/sums.json", score)
    scores = html(build(release), "sums").css_first("#scores")
    assert [bar.text() for bar in scores.css(".chart b")] == ["2.5 ms", "9 ms"]
    assert scores.css_first("td.number").text() == "2.5 ms unverified"


@pytest.mark.parametrize(
    ("scores", "ceiling", "bars"),
    [([50], 100, [(0, 50)]), ([80], 1, [(0, 100)]), ([3, -1], None, [(25, 75), (0, 25)])],
)
def test_bars_start_at_zero_and_stay_on_their_axis(scores, ceiling, bars):
    assert [bar[2:] for bar in chart([("m", each) for each in scores], ceiling).bars] == bars


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda r: (r / "benchmarks/sums.json").write_text("{}"), "sums.json has changed"),
        (lambda r: (r / "catalogue.json").unlink(), "lacks catalogue.json"),
        (lambda r: (r / "benchmarks/new.json").write_text("{}"), "also holds benchmarks/new.json"),
        (lambda r: (r / "manifest.json").unlink(), "is not a release"),
        (lambda r: rewrite(r, "benchmarks/sums.json", lambda d: d.pop("disposition")), "at dispo"),
        (
            lambda r: rewrite(r, "benchmarks/sums.json", lambda d: d["page"].update(sources=5)),
            "at page.sources",
        ),
        (misstate("expired", stale=False), "contradicts benchmarks/expired.json"),
        (misstate("unreviewed", state="approved"), "contradicts benchmarks/unreviewed.json"),
        (lambda r: edit_manifest(r, lambda m: m["pages"].pop("sums")), "also holds benchmarks/s"),
        (lambda r: edit_manifest(r, lambda m: m["files"].pop("catalogue.json")), "lacks catalogue"),
    ],
)
def test_a_spoilt_release_is_refused_and_the_earlier_site_stays(release, no_pagefind, spoil, words):
    before = files_below(build(release))
    spoil(release)
    with pytest.raises(api.BenchwikiError, match=words):
        build(release)
    assert files_below(release.with_name("site")) == before
    assert sorted(path.name for path in release.parent.iterdir()) == ["release", "site"]


@pytest.mark.parametrize("out", ["release", "release/site", ".", "mine", "mine/a.txt", "site"])
def test_only_an_earlier_site_is_replaced(release, tmp_path, no_pagefind, out):
    (build(release) / "notes.txt").write_text("Mine too.")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/a.txt").write_text("Mine.")
    before = files_below(tmp_path)
    assert run_in(tmp_path, ["site", "release", "--out", out]).exit_code == 2
    assert files_below(tmp_path) == before


def test_the_files_of_a_host_are_kept_by_the_first_build_and_the_next(release, no_pagefind):
    (site := release.with_name("site")).mkdir()
    (site / "CNAME").write_text("example.org")
    (build(release) / ".nojekyll").touch()
    kept = files_below(build(release))
    assert (kept["CNAME"], kept[".nojekyll"]) == (b"example.org", b"")
    assert b"CNAME" not in kept["site.json"]


def test_a_hosts_file_keeps_its_permissions_and_a_link_stays_a_link(release, no_pagefind):
    site = build(release)
    (site / ".htaccess").touch(0o600)
    (site / "robots.txt").symlink_to("../only-on-the-host.txt")
    build(release)
    assert (site / ".htaccess").stat().st_mode & 0o777 == 0o600
    assert str((site / "robots.txt").readlink()) == "../only-on-the-host.txt"


def test_a_site_replaces_neither_the_working_folder_nor_a_release_in_its_way(release, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "from inside" in run_in(tmp_path / "empty", ["site", release, "--out", "."]).stderr
    release.rename(tmp_path / ".site.earlier")
    assert "would overwrite" in run_in(tmp_path, "site .site.earlier").stderr


@pytest.mark.parametrize(
    "address", ["https://:", "https://a:9x/", "https://a/%zz", "http://a/../b"]
)
def test_a_base_url_has_to_be_an_address(release, address):
    with pytest.raises(api.UsageError, match="cannot be a base URL"):
        build(release, base_url=address)


def test_without_the_extra_the_site_is_built_with_a_hint(release, tmp_path, no_pagefind):
    result = run_in(tmp_path, f"site release --base-url {BASE} --format json").json
    assert (result["search"], len(result["pages"])) == (False, 12)
    assert ["extra `site`" in hint for hint in result["hints"]] == [True]
    assert "cannot be a base URL" in run_in(tmp_path, "site release --base-url wiki/").stderr


def test_a_reader_searches_and_filters_under_a_sub_path_and_from_disk(
    release, server, chromium, monkeypatch
):
    monkeypatch.setattr("editor.site.jobs._PAGES_IN_AN_INDEX", 6)  # `sums` is in the second
    change = {"name": MARKUP, "category": "coding", "measures": f"Zebras {MARKUP}."}
    rewrite(release, "benchmarks/sums.json", lambda record: record["page"].update(change))
    site = build(release)
    for name, data in files_below(site).items():
        server.serve(f"/wiki/{name}", data)
    with chromium.new_context(viewport={"width": 375, "height": 700}) as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(server.url("/wiki/index.html"))
        page.fill("[name=q]", "zebra")
        assert page.inner_text("#mentions mark") == "Zebras"
        assert MARKUP in page.inner_text("#mentions p")
        page.click("#mentions a")
        assert page.inner_text("h1") == MARKUP
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        page.goto((site / "index.html").as_uri())
        page.fill("[name=q]", "sums")  # the page of that id comes first
        assert page.locator("#catalogue a").all_text_contents() == [MARKUP, "The sums_easy test"]
        page.select_option("[name=category]", "coding")
        assert page.locator("#catalogue a:visible").all_text_contents() == [MARKUP]
        assert errors == []
    with chromium.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / "index.html").as_uri())
        assert page.locator("#catalogue > li:visible").count() == 12


def test_what_expires_after_the_build_says_so_from_the_next_day(release, no_pagefind, chromium):
    site = build(release)  # `sums` is eligible until 2026-09-30, and fresh until 2027-03-02
    with chromium.new_context() as context:
        page = context.new_page()

        def shown(day, path, selector):
            page.clock.set_fixed_time(f"{day}T12:00:00Z")
            page.goto((site / path).as_uri())
            return page.locator(f":is({selector}):visible").all_inner_texts()

        sums = "benchmarks/sums/index.html"
        marks = sums, ".notice strong, .opening .badge, #eligibility .badge"
        assert shown("2026-09-30", *marks) == ["reviewed 2026-09-03", "active"]
        assert shown("2027-03-02", *marks) == ["reviewed 2026-09-03", "was active"]
        assert shown("2027-03-03", *marks) == ["Stale.", "stale", "was active"]
        assert "Held until" in page.inner_text(".provenance")
        assert shown("2027-03-03", "index.html", "[data-id=sums] .badge") == ["stale"]
        assert "eligibility: was active ·" in page.inner_text("[data-id=sums]")
