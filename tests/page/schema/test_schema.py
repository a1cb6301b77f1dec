def test_a_wiki_keeps_its_own_key_when_an_optional_field_has_that_name(wiki):
    wiki.write("benchwiki.toml", 'extra_fields = ["domains", "metric.min_score"]')
    wiki.commit()
    wiki.approved("sums", front="domains: {school: 3}\nmetric: {min_score: none at all}\n")
    wiki.approved("riddles")
    sums, riddles = (wiki.release()[name]["page"] for name in ("sums", "riddles"))
    assert (sums["domains"], sums["metric"]["min_score"]) == ({"school": 3}, "none at all")
    assert "domains" not in riddles
    assert "min_score" not in riddles["metric"]
