"""What people do to a wiki. A move is a function of the game, and leaves its work committed."""

import re

from tests.promise.ledger import EVIDENCE_FACTS, MAX_AGE
from tests.support.evidence import EVIDENCE

MOVES = []
REFORMATS = (("lineage, the", "lineage,\nthe"), ("size: ", "size:  "), ("[arith", "[ arith"))


def move(function):
    MOVES.append(function)
    return function


@move
def edit(game):
    page = game.any_page()
    game.rewrite(page, game.changed(page, game.pick(1, 2, 3)))


@move
def edit_without_committing(game):
    page = game.any_page()
    text = game.text(page)
    game.wiki.write(game.path(page), game.changed(page, 999))
    game.release_and_judge()
    game.wiki.write(game.path(page), text)


@move
def reformat(game):
    page = game.any_page()
    game.rewrite(page, game.text(page).replace(*game.pick(*REFORMATS)))


@move
def type_signoffs(game):
    page = game.any_page()
    typed = (
        f"freshness:\n  researched: {game.today}\n  researched_by: {game.anyone()}\n"
        f"  reviewed: {game.today}\n  reviewed_by: {game.anyone()}\n"
    )
    text = re.sub(r"freshness:\n(  .*\n)*", "", game.text(page))
    game.rewrite(page, text.replace("\n---\n", f"\n{typed}---\n", 1))
    game.unsettle(page)


@move
def edit_a_signoff_by_hand(game):
    page, role = game.any_page(), game.pick("researched", "reviewed")
    key, value = game.pick((f"{role}_by", game.anyone()), (role, game.today))
    game.rewrite(page, re.sub(rf"(?m)^  {key}:.*", f"  {key}: {value}", game.text(page)))


@move
def research(game):
    game.attempt("research", game.any_page(), game.anyone())


@move
def review(game):
    game.attempt("review", game.any_page(), game.anyone(), "--approve")


@move
def sign_off(game):
    game.sign_off(game.any_page(), game.anyone(), game.anyone())


@move
def request_changes(game):
    game.attempt("send back", game.any_page(), game.anyone(), "--request-changes", "Look again")


@move
def amend(game):
    game.amend(game.any_page(), game.anyone())


@move
def amend_and_approve(game):
    page = game.any_page()
    for _ in range(game.pick(1, 1, 2)):
        game.edit_anew(page)
        game.amend(page, game.anyone())
        game.release_and_judge()
    game.approve_amendments(page, game.anyone())


@move
def send_an_amendment_back(game):
    page = game.any_page()
    game.edit_anew(page)
    if game.amend(page, "volunteer"):
        game.attempt("send back", page, "checker", "--request-changes", "Look again")


@move
def amend_after_a_merge(game):
    page = game.any_page()
    for fact in ("size", "prose"):
        game.switch(game.other_branch)
        game.edit_anew(page, fact)
        if game.pick(True, False) and game.amend(page, "volunteer"):
            game.approve_amendments(page, "checker")
        else:
            game.sign_off(page, "lead editor", "checker")
    game.merge("--no-ff")
    game.release_and_judge()
    if game.amend(page, game.anyone()):
        game.approve_amendments(page, game.anyone())


@move
def rename(game):
    page = game.any_page()
    if game.rename(page, game.anyone()) and game.pick(True, True, False):
        game.release_and_judge()
        game.approve_amendments(page, game.anyone())


@move
def rename_into(game):
    page, twin = game.any_page(), game.approved_duplicate()
    is_merged = game.merge_duplicate(twin, page, game.anyone())
    game.release_and_judge()
    if is_merged and game.pick(True, True, False) and game.approve_amendments(page, game.anyone()):
        game.unsettle(twin)
        assert twin not in game.release_and_judge(), f"{twin} outlives its approved merge"
    game.release_and_judge()
    game.unsettle(twin)  # a later move may withdraw the page's approval


@move
def edit_evidence(game):
    text = game.wiki.read(EVIDENCE)
    start, end = re.search(game.pick(*EVIDENCE_FACTS.values()), text).span(1)
    game.wiki.write(EVIDENCE, f"{text[:start]}{game.random.randrange(50, 99)}{text[end:]}")
    game.wiki.commit()


@move
def sign_evidence(game):
    game.sign_evidence(game.pick("researcher", "checker", "volunteer"))
    if game.pick(True, False):
        edit_evidence(game)


@move
def retract(game):
    # On main, and at once copied to the topic: an unmerged retraction binds nobody.
    page, branch = game.any_page(), game.branch
    game.switch("main")
    if game.attempt("retract", page, game.anyone(), "--reason", "It is wrong"):
        game.switch("topic")
        game.wiki.git("restore", "--source=main", "retractions.yaml")
        game.wiki.commit()
        game.unsettle(page)
    game.switch(branch)


@move
def restore_an_earlier_file(game):
    page = game.any_page()
    path, count = game.path(page), game.random.randint(2, 6)
    commits = game.wiki.git("log", "--format=%H", f"--max-count={count}", "--", path).split()
    commits = [commit for commit in commits if game.wiki.git("ls-tree", commit, path)]
    game.rewrite(page, game.wiki.git("show", f"{commits[-1]}:{path}") + "\n")
    game.unsettle(page)


@move
def approve_and_revert(game):
    page = game.any_page()
    game.edit_anew(page)
    if game.sign_off(page, "lead editor", "checker"):
        approved = game.said(page)
        game.wiki.git("revert", "HEAD")
        game.record("revert", page, "checker", approved)


@move
def disagree_across_branches(game):
    page = game.any_page()
    game.edit_anew(page)
    game.attempt("research", page, "lead editor")
    game.switch(game.other_branch)
    game.merge("--ff")
    game.attempt("review", page, "checker", "--approve")
    game.switch(game.other_branch)
    game.attempt("send back", page, "volunteer", "--request-changes", "Look again")


@move
def switch(game):
    game.switch(game.other_branch)


@move
def work_on_the_other_branch(game):
    page = game.any_page()
    game.switch(game.other_branch)
    game.edit_anew(page)
    game.sign_off(page, game.anyone(), game.anyone())
    game.switch(game.other_branch)


@move
def fix_a_typo_beside_a_correction(game):
    page = game.any_page()
    game.edit_anew(page, "size")
    game.sign_off(page, "lead editor", "checker")
    game.switch(game.other_branch)
    game.edit_anew(page, "prose")
    merge_both_ways(game)


@move
def merge(game):
    game.merge(*game.pick(["--no-ff"], ["--ff"], ["--squash"], ["--no-ff", "--strategy=ours"]))


@move
def merge_both_ways(game):
    game.merge("--no-ff")
    game.switch(game.other_branch)
    game.merge(game.pick("--no-ff", "--ff"))


@move
def rebase(game):
    game.rebase()


@move
def let_time_pass(game):
    game.wiki.calendar.advance(game.pick(1, 1, 30, MAX_AGE))
