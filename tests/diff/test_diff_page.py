from selectolax.lexbor import LexborHTMLParser


def test_each_page_is_in_the_index_and_shows_or_points_to_a_shared_change(wiki):
    ids = ("one", "three", "two")
    wiki.approved(*ids)
    for page_id in ids:
        wiki.edit(page_id, "license: MIT", "license: Unlicense")
    wiki.edit("one", "1319", "1320")
    tree = LexborHTMLParser(wiki.ok("diff --format html").stdout)
    index = [a.attributes["href"] for a in tree.css("#index a")]
    assert index == ["#shared-1", "#p-one", "#p-three", "#p-two"]
    assert all(len(tree.css(target)) == 1 for target in index)
    assert [ins.text() for ins in tree.css("#p-one ins")] == ["1320", "Unlicense"]
    assert all(tree.css(f'#p-{page_id} a[href="#shared-1"]') for page_id in ids)
