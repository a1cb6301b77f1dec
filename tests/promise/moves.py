"""What people do to a wiki. A move is a function of the game, and leaves its work committed."""

import re
import shutil

from editor import api
from editor.release.jobs.editions import build_edition
from editor.release.manifest import Build
from editor.upgrade.releases import earlier_editions
from tests.promise.game import published_by, release_of
from tests.promise.judge import DUPLICATE, PAGE, PAGES, Words, has_rivals, page_of, person
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
from tests.support.wiki import Wiki

EDITS, MERGES, REWRITES = [], [], []
REFORMATS = (("lineage, the", "lineage,\nthe"), ("size: ", "size:  "), ("[arith", "[ arith"))
STRATEGIES = ((), (), ("-Xours",), ("-Xtheirs",))


def among(moves, weight=1):
    return lambda move: moves.extend([move] * weight) or move


@among(EDITS, 2)
def edit(game):
    game.edit(game.any_page(), game.anyone())


@among(EDITS)
def reformat(game):
    page = game.any_page()
    game.write(page, game.text(page).replace(*game.pick(*REFORMATS)), game.anyone())


@among(EDITS)
def edit_a_signoff_by_hand(game):
    page, role = game.any_page(), game.pick("researched", "reviewed")
    pattern, new = game.pick(
        (rf"(?m)^  {role}_by:.*", f"  {role}_by: {game.anyone()}"),
        (r"(?m)^  reviewed.*\n(    .*\n)*", ""),
        (r"freshness:\n(  .*\n)*", ""),
    )
    game.write(page, re.sub(pattern, new, game.text(page)), game.anyone())
    game.record("meddle", page)
    game.is_rewritten = True


@among(EDITS, 2)
def correct(game):
    game.correct(game.any_page(), game.anyone())


@among(EDITS, 4)
def correct_and_approve(game):
    page, name = game.any_page(), game.anyone()
    if game.correct(page, name):
        game.approve(page, game.anyone(but=name))


@among(EDITS, 2)
def review(game):
    page = game.any_page()
    game.approve(page, game.anyone())


@among(EDITS, 2)
def sign_for_another(game):
    """Whoever wrote an edit tries to approve it, once someone else has signed it."""
    page, writer = game.any_page(), game.anyone()
    if game.pick(True, False):
        game.edit(page, writer)
    else:
        game.correct(page, writer, "size")
        game.edit(page, game.anyone(), "prose")
    if game.sign(page, game.anyone(but=writer), game.pick(api.research, api.amend)):
        game.approve(page, writer)


@among(EDITS, 2)
def let_a_writer_approve(game):
    """Sign whatever the page holds, and let the writer of its newest value try to approve it."""
    page = game.any_page()
    values = [each for each in game.words(page).values if game.writers.get(each)]
    newest = max(values, key=lambda value: value.removeprefix("v"), default="")
    name = game.name_of(newest)
    if game.sign(page, game.anyone(but=name), game.pick(api.research, api.amend)):
        game.approve(page, name)


@among(EDITS)
def apply_a_suggestion(game):
    page, suggester, applier = game.any_page(), game.anyone(), game.anyone()
    terms = {"on": "dataset.size", "suggest": game.new_value(applier), "name": suggester}
    made = game.run(api.comment, game.id(page), "It has grown.", **terms)
    is_applied = made and game.run(api.apply_suggestion, made.thread.id, name=applier)
    if is_applied and game.sign(page, game.anyone(), game.pick(api.research, api.amend)):
        game.approve(page, game.pick(suggester, applier))


@among(EDITS)
def approve_jointly(game):
    page, first = game.any_page(), game.anyone()
    second = game.anyone(but=first)
    game.edit(page, first, "size")
    if game.correct(page, second, "prose"):
        assert not game.approve(page, first, jointly=True), "half an approval counts"
        game.judge()
        game.approve(page, game.pick(first, second, second), first, jointly=True)


@among(EDITS)
def renew(game):
    page = game.any_page()
    game.wiki.calendar.advance(game.pick(1, 170, 200))
    accessed = f"accessed: {game.wiki.calendar.today}"
    if game.pick(True, False):
        game.write(page, re.sub(r"accessed: .*", accessed, game.text(page)), game.anyone())
    if game.sign(page, game.anyone()):
        game.pick(game.approve, game.approve, game.object)(page, game.anyone())


@among(EDITS, 2)
def send_back(game):
    page, name = game.any_page(), game.anyone()
    if game.pick(True, False):
        game.correct(page, name)
    game.object(page, game.anyone(but=name))


@among(EDITS)
def rename(game):
    page, name = game.any_page(), game.anyone()
    old = game.id(page)
    if game.run(api.rename, old, page if old != page else f"{page}_2", name=name):
        game.judge()
        if game.pick(True, False):
            game.approve(page, game.anyone(but=name))


@among(EDITS)
def rename_into(game):
    if all(map(game.ids, PAGES)):
        name = game.anyone()
        if game.run(api.rename, game.id(DUPLICATE), into=game.id(PAGE), name=name):
            game.judge()
            if game.pick(True, False) and game.approve(PAGE, game.anyone(but=name)):
                assert not game.published(DUPLICATE), "a duplicate outlives its approved merge"


@among(EDITS)
def retract(game):
    page = game.any_page()
    words = game.published(page)
    if game.run(api.retract, game.id(page), f"Wrong {len(game.story)}", name=game.anyone()):
        game.record("retract", page, words=words)
        if game.words(page).has_merged:  # the duplicate goes with it
            game.record("meddle", DUPLICATE)
        if game.pick(True, False) and game.sign(page, "volunteer"):
            game.approve(page, "checker")


@among(EDITS)
def work_on_evidence(game):
    """Edit a score twice, and let anyone try to approve it. Only one branch has evidence."""
    if game.branch != "main":
        return
    game.wiki.write(REFERENCE, MODELS)
    for _ in range(2):
        writer, reviewer = game.anyone(), game.anyone()
        score = game.new_value(writer, "71.") + "1"
        text = game.wiki.read(EVIDENCE) if (game.wiki.root / EVIDENCE).exists() else EXAMPLE
        game.wiki.write(EVIDENCE, re.sub(r"71\.\d+", score, text, count=1))
        game.git("add", "--all")
        game.commit(writer)
        if game.pick(True, True, False) and game.run(api.approve_evidence, [PAGE], name=reviewer):
            assert person(reviewer) != person(writer), "evidence is approved by its writer"
            game.scores.add(float(score))


@among(REWRITES)
def restore_an_earlier_file(game):
    page = game.any_page()
    path = f"pages/{game.id(page)}.md"
    commits = game.wiki.git("log", "--format=%H", "--diff-filter=AM", "-4", "--", path).split()
    if commits:
        game.write(
            page, game.wiki.git("show", f"{game.pick(*commits)}:{path}") + "\n", "maintainer"
        )
        game.record("meddle", page)
        game.is_rewritten = True


@among(REWRITES)
def approve_and_revert(game):
    page = game.any_page()
    game.correct(page, "volunteer")
    before, had = game.judge(), game.deeds[game.branch]
    if game.approve(page, "checker"):
        game.git("revert", "HEAD")
        game.deeds[game.branch], game.is_rewritten = had, True
        assert release_of(game.wiki) == before, "a revert does not undo an approval"


@among(MERGES, 2)
def disagree_across_branches(game):
    page = game.any_page()
    game.correct(page, "lead editor")
    game.switch()
    game.bring("merge", "--no-commit", game.other_branch)
    if game.ids(page):
        game.approve(page, "checker")
    game.switch()
    game.object(page, "volunteer")
    game.pick(merge, merge_by_a_strategy, squash, rebase)(game)


@among(MERGES, 2)
def merge(game):
    game.bring("merge", game.pick("--ff", "--no-ff"), "--no-commit", game.other_branch)
    ask_the_old_reader(game)


@among(REWRITES, 2)
def merge_by_a_strategy(game):
    game.bring("merge", game.pick("-Xours", "-Xtheirs"), "--no-commit", game.other_branch)


@among(REWRITES, 3)
def squash(game):
    """Squash the other branch into this one, and start it again from here or carry on with it."""
    _forget_unsigned_writers(game, game.other_branch)
    game.bring("merge", "--squash", *game.pick(*STRATEGIES), game.other_branch)
    if game.pick(True, False):
        game.git("branch", "--force", game.other_branch)
        game.deeds[game.other_branch] = game.deeds[game.branch]


@among(REWRITES)
def rebase(game):
    game.bring("rebase", *game.pick(*STRATEGIES), game.other_branch)


@among(REWRITES)
def cherry_pick(game):
    """Do one thing on the other branch, and bring only its commit."""
    game.switch()
    page = game.any_page()
    game.correct(page, "volunteer")
    had, ids = game.deeds[game.branch], game.ids(page)
    game.pick(game.approve, game.approve, game.object)(page, "checker")
    deeds = game.deeds[game.branch] - had
    game.switch()
    # An approval under an id that this branch has never seen is that of another page.
    if deeds and (game.ids(page) == ids or ids == [page]):
        if game.ids(page) != ids:  # the other branch lacks the rename
            game.record("meddle", page)
        _forget_unsigned_writers(game, game.other_branch)
        game.bring(
            "cherry-pick", "--no-commit", *game.pick(*STRATEGIES), game.other_branch, deeds=deeds
        )


@among(REWRITES)
def clone_shallowly(game):
    other = game.wiki.clone(game.wiki.root.with_name("other"), "--depth=1")
    assert release_of(other) == game.judge(), "a shallow clone publishes something else"
    shutil.rmtree(other.root)


@among(REWRITES)
def commit_an_archive(game):
    other = Wiki.create(game.wiki.root.with_name("other"), game.wiki.calendar)
    archive = other.root.with_name("archive.tar")
    game.git("archive", f"--output={archive}", "HEAD")
    shutil.unpack_archive(archive, other.root, filter="data")
    other.commit()
    assert release_of(other) == game.judge(), "an archive publishes something else"
    shutil.rmtree(other.root)


def upgrade(game):
    game.switch("main")
    before = [*map(game.published, PAGES)]
    game.wiki.ok("init")
    game.wiki.commit("Upgrade")
    assert [*map(game.published, PAGES)] == before, "the upgrade changes published words"
    game.switch()
    game.bring("merge", "--no-commit", "main")


def ask_the_old_reader(game):
    """Where history tells all that happened, reading it gives what the copies give."""
    deeds = game.deeds[game.branch]
    if game.is_rewritten or any(deed.verb == "object" or len(deed.people) > 1 for deed in deeds):
        return  # it knows neither objections in files nor joint approvals
    wiki, today = api.Wiki.open(game.wiki.root), game.wiki.calendar.today
    build = Build(game.wiki.head, game.wiki.calendar.now(), today)
    old = published_by(next(earlier_editions(build_edition(wiki, build, "publish"))))
    then, now = ({*map(Words.in_record, each[0].values())} for each in (old, game.judge()))
    # Of rival approvals it publishes the side that a merge picked. Copies leave the page out.
    then = {words for words in then if words in now or not has_rivals(page_of(words.id), deeds)}
    game.seen["held against the old reader"] += 1
    assert then == now, f"the old reader publishes {then}"


def _forget_unsigned_writers(game, branch):
    """A squash erases the authors of edits, so only a sign-off can still name them."""
    signed = {value for deed in game.deeds[branch] if deed.words for value in deed.words.values}
    for value in game.writers.keys() - signed:
        game.writers[value] = None
