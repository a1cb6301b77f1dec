"""One quick test each with real OpenSSH and a real `git merge`. Their other tests are long."""


def test_only_the_reviewers_own_key_signs_an_approval(wiki, keys):
    def run(command, key):
        wiki.git("config", "user.signingKey", str(keys.file(key)))
        return wiki.run(command)

    wiki.write("benchwiki.toml", 'signers = "signers"\n')
    wiki.write("signers", keys.line("researcher") + keys.line("reviewer"))
    wiki.commit()
    wiki.draft("sums")
    assert run("research sums --as researcher", key="researcher").exit_code == 0
    assert run("review sums --approve --as reviewer", key="researcher").exit_code != 0
    assert wiki.state() == "researched"
    assert run("review sums --approve --as reviewer", key="reviewer").exit_code == 0
    assert wiki.state() == "approved"


def test_git_merges_two_edits_of_one_line_through_the_driver(wiki):
    wiki.ok("init")
    wiki.draft("sums", front="aliases: [old]\n")
    wiki.commit()
    wiki.git("branch", "topic")
    for branch in ("main", "topic"):
        wiki.git("switch", "--quiet", branch)
        wiki.edit("sums", "[old]", f"[old, {branch}]")
        wiki.commit()
    wiki.git("merge", "main")
    assert "aliases: [old, topic, main]\n" in wiki.text("sums")
