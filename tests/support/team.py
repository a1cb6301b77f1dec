"""A bare remote, and a clone of it for each member of a team."""

import pytest

from tests.support.wiki import Wiki


class Team:
    def __init__(self, first, folder):
        self.folder, self.calendar = folder, first.calendar
        first.git("clone", "--quiet", "--bare", ".", str(folder / "remote.git"))
        self.remote = Wiki(folder / "remote.git", first.calendar)

    def member(self, name, *options):
        clone = self.remote.clone(self.folder / name, *options)
        clone.git("config", "user.name", name)
        clone.git("config", "user.email", f"{name}@example.org")
        clone.git("config", "maintenance.auto", "false")
        return clone

    def tip(self, branch):
        return self.remote.git(
            "rev-parse", "--verify", "--quiet", f"refs/heads/{branch}", check=False
        )


def hand_in(author, branch, *page_ids):
    """Start a branch from main, research pages on it, and sync."""
    author.git("update-ref", f"refs/heads/{branch}", "main")  # `git branch` refuses some names
    author.git("switch", "--quiet", "--", branch)
    for page_id in page_ids:
        author.draft(page_id)
    author.ok(["research", *page_ids])
    return author.ok("sync --format json").json


def away(wiki, command="status"):
    rows = wiki.ok(f"{command} --format json").json["elsewhere"]
    return [(row["id"], row["branch"], row["state"]) for row in rows]


def checkout_of(wiki):
    """All that `--branch` has to leave alone."""
    return (
        wiki.files(),
        wiki.git("status", "--porcelain", "--branch", "--no-ahead-behind"),
        wiki.head,
    )


@pytest.fixture
def team(upgraded, tmp_path):
    """A remote whose main branch has the approved page `sums`."""
    upgraded.write(
        ".gitattributes", "/pages/*.md merge=benchwiki\n/.approved/*.jsonl merge=benchwiki\n"
    )
    upgraded.commit("Merge pages by meaning")
    upgraded.approved("sums")
    return Team(upgraded, tmp_path)


@pytest.fixture
def author(team):
    return team.member("author")


@pytest.fixture
def checker(team):
    return team.member("checker")
