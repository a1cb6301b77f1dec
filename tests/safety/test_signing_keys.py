"""Keys as people really hold them: locked, certified, limited, or beside a GPG key."""

import pytest

from tests.safety.test_signatures import Desk, gate
from tests.support.terminal import Terminal
from tests.support.variants import mostly_long


@pytest.fixture
def desk(wiki, keys):
    desk = Desk(wiki, keys)
    desk.staff()
    wiki.draft("sums")
    return desk


@pytest.mark.long
@pytest.mark.parametrize("display", mostly_long([":99", ""], every=2))
def test_a_passphrase_is_asked_once_for_many_pages(desk, wiki, keys, display):
    keys.lock("researcher", "open sesame")
    wiki.git("config", "benchwiki.signingkey", str(keys.file("researcher")))
    wiki.draft("quiz")
    terminal = Terminal(wiki, "research sums quiz --as researcher --no-input", DISPLAY=display)
    terminal.answers("Enter passphrase", "open sesame")
    assert terminal.exit_code() == 0 and terminal.raw.count("Enter passphrase") == 1
    assert wiki.state("sums") == wiki.state("quiz") == "researched"


def test_a_gpg_key_for_commits_stays_where_it_is(desk, wiki, keys):
    wiki.git("config", "user.signingkey", "0123ABCD")
    wiki.git("config", "benchwiki.signingkey", str(keys.file("researcher")))
    wiki.ok("research sums --as researcher")


def certified(desk, end, options="cert-authority"):
    keys = desk.keys
    desk.admit(keys.line("researcher"), keys.line("authority", "reviewer", options))
    base = desk.wiki.commit()
    desk.research()
    certificate = keys.certificate("reviewer", "202609090800", end)
    desk.wiki.git("config", "benchwiki.signingkey", certificate)
    return base


@pytest.mark.long
def test_a_certificate_for_eight_hours_signs_and_verifies_years_later(desk, wiki):
    base = certified(desk, "202609091600")
    assert desk.approve().exit_code == 0
    assert set(wiki.release()) == {"sums"}
    wiki.calendar.advance(14)
    assert gate(wiki, base).exit_code == 0
    wiki.calendar.advance(1)
    assert gate(wiki, base).exit_code == 1
    wiki.calendar.advance(2000)
    wiki.ok(["verify", wiki.out])


def test_a_certificate_has_no_grace_once_its_authority_is_retired(desk, wiki):
    base = certified(desk, "202609091600", 'cert-authority,valid-before="20260910"')
    assert desk.approve().exit_code == 0
    wiki.calendar.advance(1)
    assert gate(wiki, base).exit_code == 1


def test_a_certificate_that_ended_this_morning_does_not_sign(desk):
    certified(desk, "202609091100")
    result = desk.approve()
    assert result.exit_code == 1 and "expired" in result.stderr and "Get a cert" in result.stderr


@pytest.mark.parametrize(
    ("end", "state"), [("202609091300", "approved"), ("20260909", "unbound"), ("x", "unbound")]
)
def test_a_key_counts_on_a_day_if_it_was_valid_for_part_of_it(desk, wiki, end, state):
    desk.approved()
    desk.staff(f'valid-before="{end}"')
    assert wiki.state() == state


@pytest.mark.parametrize(
    ("options", "cause"),
    [('valid-before="202609091100"', "has expired"), ('valid-after="20270101"', "not yet valid")],
)
def test_a_key_outside_its_time_is_refused_with_its_line(desk, options, cause):
    desk.staff(options)
    desk.research()
    said = desk.approve().stderr
    assert "signers:2 does not accept your key" in said and cause in said


@pytest.mark.parametrize(
    ("name", "cause"), [("reviewer", "signers:2 limits your key"), ("stranger", "not listed")]
)
def test_the_line_that_a_refusal_gives_admits_the_key(desk, wiki, name, cause):
    desk.staff('namespaces="git"')
    desk.research()
    said = desk.approve(name=name).stderr
    assert cause in said
    desk.admit(wiki.read("signers"), said.splitlines()[-1].strip() + "\n")
    assert desk.approve(name=name).exit_code == 0
