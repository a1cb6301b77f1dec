"""Releases awkward histories. It runs in a checkout of 879b341, like `make_879b341.py`."""

import sys
import tempfile
from pathlib import Path

from editor.store import clock
from tests.support.wiki import Calendar, Wiki, page_text


def edit(wiki, old="say little", new="say less"):
    wiki.edit("sums", old, new)
    wiki.commit()


def correct(wiki):
    edit(wiki, "1319", "8500")
    wiki.sign("sums")


def squashed(wiki):
    wiki.git("switch", "--create", "topic")
    correct(wiki)
    edit(wiki)
    wiki.git("switch", "-")
    wiki.git("merge", "--squash", "topic")
    wiki.commit()


def restored(wiki):
    edit(wiki)
    wiki.git("rm", "pages/sums.md")
    wiki.git("revert", wiki.commit())


def renamed_back(wiki):
    edit(wiki)
    wiki.git("mv", "pages/sums.md", "pages/totals.md")
    wiki.git("revert", wiki.commit())


def reverted(wiki):
    wiki.git("revert", "HEAD")


def retracted(wiki):
    wiki.ok("retract sums --reason Wrong")
    wiki.git("revert", "HEAD~1")


def escaped(wiki):
    wiki.write("pages/dd.md", page_text("dd").replace("The dd test", '"dd \\uD83E\\uDDEE"', 1))
    wiki.commit()


def superseded(wiki):
    old = wiki.text("sums")
    correct(wiki)
    wiki.write("pages/sums.md", old.replace("say little", "say less"))
    wiki.commit()


def main(target):
    calendar = Calendar()
    clock.now = calendar.now
    with tempfile.TemporaryDirectory() as folder:
        wiki = Wiki.create(Path(folder, "wiki"), calendar)
        wiki.approved("other")
        wiki.approved("sums")
        start = wiki.head
        for story in (squashed, restored, renamed_back, reverted, retracted, escaped, superseded):
            name = story.__name__
            wiki.git("switch", "--create", f"of_{name}", start)
            story(wiki)
            wiki.ok(["release", "--tag", name, "--out", str(target / "histories" / name)])
        wiki.git("bundle", "create", str(target / "histories.bundle"), "--tags")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
