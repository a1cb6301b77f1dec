"""Checks of statements in a wiki that requires signatures."""

import pytest

from editor import api
from editor.claims.batch import Batch, read_batch
from tests.support.statements import SIZE, back, check_by_hand, checkers, statement

pytestmark = pytest.mark.long


@pytest.fixture
def size(upgraded):
    """The id of an approved page's size, which has a quote."""
    upgraded.approved("sums")
    back(upgraded, name := statement(upgraded, "dataset.size")["id"], passage=SIZE)
    return name


def require(wiki, *lines):
    wiki.write("benchwiki.toml", 'format = 2\nsigners = "signers"\n')
    wiki.write("signers", "".join(lines))
    wiki.ok("keep-unsigned")
    return wiki.commit("Require signatures")


def sign(wiki, keys, command, name, key=None):
    wiki.git("config", "user.signingKey", str(keys.file(key or name)))
    wiki.ok(f"{command} --as {name}")


def is_published(wiki):
    wiki.release()
    return (wiki.out / "citations/sums.json").exists()


def test_a_check_counts_while_its_key_is_listed(upgraded, keys, size):
    require(upgraded, keys.line("third"))
    sign(upgraded, keys, f"review sums --checked {size}", "third")
    assert (upgraded.status()["statements"]["checked"], is_published(upgraded)) == (1, True)
    require(upgraded, keys.line("other"))
    assert (upgraded.status()["statements"]["checked"], is_published(upgraded)) == (0, False)
    assert "no valid key" in upgraded.ok("check").stdout


def test_only_the_unsigned_checks_from_before_are_kept(upgraded, keys, size):
    upgraded.ok(f"review sums --checked {size} --as reviewer")
    require(upgraded, keys.line("third"))
    check_by_hand(upgraded, "dataset.size", "third")
    upgraded.commit()
    upgraded.ok("keep-unsigned")
    assert checkers(upgraded) == {"dataset.size": ["reviewer"]}
    assert "there is no signature" in upgraded.ok("check").stdout


def test_a_writers_key_checks_nothing_under_another_name(upgraded, keys, size):
    require(upgraded, keys.line("second"), keys.line("second", "third"))
    upgraded.edit("sums", "license: MIT", "license: Apache-2.0")
    sign(upgraded, keys, "research sums", "second")
    upgraded.run(f"review sums --checked {size} --as third")
    assert checkers(upgraded) == {}


def test_a_branch_cannot_bring_a_check_of_a_retired_key(upgraded, keys, size):
    upgraded.calendar.advance(1)
    tomorrow = f"{upgraded.calendar.now():%Y%m%d}"
    upgraded.calendar.advance(-1)
    base = require(upgraded, keys.line("third", "", f'valid-before="{tomorrow}"'))
    sign(upgraded, keys, f"review sums --checked {size}", "third")
    upgraded.calendar.advance(5)
    assert checkers(upgraded) == {"dataset.size": ["third"]}
    assert upgraded.rules_broken(f"--since {base}") == ["void-check"]
    assert upgraded.rules_broken("--since HEAD") == []


def test_a_check_with_a_borrowed_signature_is_walked_again(upgraded, keys, size):
    require(upgraded, keys.line("third"))
    sign(upgraded, keys, f"review sums --checked {size}", "third")
    (path,) = (path for path, data in upgraded.files().items() if b'"checks"' in data)
    (signed,) = read_batch(upgraded.read(path).encode(), path).checks
    forged = signed.model_copy(update={"agent": True})
    forged = forged.model_copy(update={"digest": forged.expected_digest})
    upgraded.write(path, Batch(turn=9, checks=(forged,)).content)
    upgraded.commit()
    with api.Wiki.open(upgraded.root) as opened:
        assert size in api.walk(opened, "sums", "third").steps
        api.agree(opened, "sums", size, name="third")
        api.check_statements(opened, "sums", name="third")
    assert checkers(upgraded) == {"dataset.size": ["third"]}


def test_progress_is_kept_when_its_checks_cannot_be_signed(upgraded, keys, size):
    require(upgraded, keys.line("third"))
    upgraded.git("config", "user.signingKey", str(keys.file("stranger")))
    with api.Wiki.open(upgraded.root) as opened:
        api.agree(opened, "sums", size, name="third")
        with pytest.raises(api.BenchwikiError):
            api.check_statements(opened, "sums", name="third")
        assert api.walk(opened, "sums", "third").agreed == {size}
    assert checkers(upgraded) == {}
