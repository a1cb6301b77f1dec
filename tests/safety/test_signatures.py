"""Signed sign-offs, with throwaway keys."""

import re
import shutil
import subprocess
import unicodedata

import pytest

from editor.rules.copies import read_copy
from tests.support.branches import COPY
from tests.support.wiki import typed_signoffs

pytestmark = pytest.mark.long

SETTINGS = 'signers = "signers"\n'


class Desk:
    """A wiki that requires signatures, and the people who take turns at it."""

    def __init__(self, wiki, keys):
        self.wiki, self.keys = wiki, keys

    def admit(self, *lines):
        self.wiki.write("benchwiki.toml", SETTINGS)
        self.wiki.write("signers", "".join(lines))

    def staff(self, reviewer_options=""):
        self.admit(self.keys.line("researcher"), self.keys.line("reviewer", "", reviewer_options))
        return self.wiki.commit("Admit the staff")

    def run(self, command, name, key=None):
        self.wiki.git("config", "user.signingKey", str(self.keys.file(key or name)))
        return self.wiki.run([*command.split(), f"--as={name}"])

    def research(self, page_id="sums", name="researcher", key=None):
        return self.run(f"research {page_id}", name, key)

    def approve(self, page_id="sums", name="reviewer", key=None):
        return self.run(f"review {page_id} --approve", name, key)

    def approved(self, page_id="sums"):
        self.wiki.draft(page_id)
        for result in (self.research(page_id), self.approve(page_id)):
            assert result.exit_code == 0, result.stderr

    def forge(self, *commands):
        """Sign with the setting off: the digests are right, and there are no signatures."""
        self.wiki.write("benchwiki.toml", "")
        for command in commands:
            self.wiki.ok(command)
        self.wiki.write("benchwiki.toml", SETTINGS)


@pytest.fixture
def desk(wiki, keys):
    desk = Desk(wiki, keys)
    desk.staff()
    return desk


@pytest.fixture
def approved(desk, wiki, tmp_path_factory):
    """The page `sums` is signed and approved. The first test does that, and the others copy it."""
    kept = tmp_path_factory.getbasetemp() / "approved-with-signatures"
    if kept.exists():
        shutil.rmtree(wiki.root)
        shutil.copytree(kept, wiki.root)
        wiki.git("update-index", "--refresh")
    else:
        desk.approved()
        shutil.copytree(wiki.root, kept)


def value(wiki, page_id, key):
    return re.search(rf"{key}: ['\"]?([^'\"\n]+)", wiki.text(page_id))[1]


def add_signature(wiki, page_id, role, signature):
    wiki.edit(page_id, f"  {role}_digest:", f"  {role}_signature: {signature}\n  {role}_digest:")


def gate(wiki, base):
    return wiki.run(f"check --since {base} --require approved")


@pytest.mark.usefixtures("approved")
def test_signed_pages_are_published_without_their_signatures(desk, wiki):
    assert wiki.state() == "approved"
    assert "signature" not in str(wiki.release())
    wiki.ok(["verify", wiki.out])


@pytest.mark.usefixtures("approved")
def test_openssh_alone_can_check_a_signature(desk, wiki):
    signature = value(wiki, "sums", "reviewed_signature")
    wiki.write("sig", f"-----BEGIN SSH SIGNATURE-----\n{signature}\n-----END SSH SIGNATURE-----\n")
    digest = value(wiki, "sums", "reviewed_digest").encode()
    for namespace, status in (("benchwiki-signoff", 0), ("git", 255)):
        command = f"ssh-keygen -Y verify -f signers -I reviewer -s sig -n {namespace}".split()
        assert subprocess.run(command, cwd=wiki.root, input=digest).returncode == status


@pytest.mark.parametrize("spelling", ["{file}.pub", "key::{public}", "{public}"])
def test_a_key_that_only_the_agent_holds(desk, wiki, keys, spelling):
    keys.move_to_agent("researcher")
    key = spelling.format(file=keys.file("researcher"), public=keys.public("researcher"))
    wiki.git("config", "user.signingKey", key)
    wiki.draft("sums")
    wiki.ok("research sums --as researcher")
    assert wiki.state() == "researched"


@pytest.mark.parametrize(
    ("key", "advice"), [("", "git config benchwiki.signingkey"), ("0123ABCD", "is an SSH key")]
)
def test_without_a_usable_key_nothing_is_signed(desk, wiki, key, advice):
    wiki.git("config", "user.signingKey", key)
    wiki.draft("sums")
    result = wiki.run("research sums --as researcher")
    assert result.exit_code == 2 and advice in result.stderr
    assert wiki.state() == "draft"


def test_signatures_survive_rebase_squash_reformatting_and_a_shallow_clone(desk, wiki, tmp_path):
    wiki.git("checkout", "--quiet", "-b", "work")
    desk.approved()
    wiki.edit("sums", "tags: [arithmetic]", "tags:\n- 'arithmetic'")
    wiki.commit()
    wiki.git("checkout", "--quiet", "main")
    wiki.commit("Meanwhile")
    wiki.git("rebase", "--quiet", "main", "work")
    assert set(wiki.release()) == {"sums"}
    wiki.git("checkout", "--quiet", "main")
    wiki.git("merge", "--squash", "work")
    wiki.commit("Squash")
    assert set(wiki.clone(tmp_path / "clone", "--depth=1").release()) == {"sums"}


@pytest.mark.parametrize("key", ["researcher", "stranger"])
def test_a_key_does_not_sign_for_a_name_that_it_is_not_listed_for(desk, wiki, key):
    wiki.draft("sums")
    desk.research()
    result = desk.approve(key=key)
    assert result.exit_code == 1 and 'not listed for "reviewer"' in result.stderr
    assert wiki.state() == "researched"


def test_one_key_under_two_names_cannot_review_its_own_research(desk, wiki, keys):
    desk.admit(keys.line("researcher", "researcher,reviewer"))
    wiki.draft("sums")
    desk.research()
    result = desk.approve(key="researcher")
    assert result.exit_code == 1 and "same-key" in result.stderr

    desk.forge("review sums --approve --as reviewer")
    signed = subprocess.run(
        ["ssh-keygen", "-Y", "sign", "-n", "benchwiki-signoff", "-f", keys.file("researcher")],
        input=value(wiki, "sums", "reviewed_digest"),
        capture_output=True,
        text=True,
    )
    add_signature(wiki, "sums", "reviewed", "".join(signed.stdout.splitlines()[1:-1]))
    copy = read_copy(wiki.read(COPY).encode(), COPY)
    wiki.write(COPY, copy._replace(text=wiki.text("sums")).content)
    wiki.commit()
    assert (wiki.rules_broken(), wiki.state()) == (["same-key"], "researched")
    assert "same-key" in wiki.run("release").stderr


@pytest.mark.parametrize("name", ["researcher, second", "research*", 'the "researcher"', "!x"])
def test_a_name_that_the_signers_file_cannot_hold_is_refused(desk, wiki, name):
    wiki.draft("sums")
    result = desk.research(name=name, key="researcher")
    assert result.exit_code == 1 and "cannot hold the name" in result.stderr


@pytest.mark.parametrize("name", ["Équipe de rédaction", "job-7 (batch #2)", "-f"])
def test_names_with_spaces_and_accents_in_a_file_as_other_systems_save_it(desk, wiki, keys, name):
    line = unicodedata.normalize("NFD", keys.line("researcher", name))
    desk.admit("\ufeff", line.replace("\n", "\r\n"))
    wiki.draft("sums")
    assert desk.research(name=name, key="researcher").exit_code == 0
    assert wiki.state() == "researched"


@pytest.mark.parametrize("target", ["page", "role", "date", "words"])
@pytest.mark.usefixtures("approved")
def test_a_signature_cannot_be_moved(desk, wiki, target):
    assert wiki.state() == "approved"  # so that the cache knows the signature
    signature, page_id = value(wiki, "sums", "reviewed_signature"), "sums"
    if target == "role":
        desk.forge("research sums --as reviewer")
    else:
        if target == "page":
            wiki.draft(page_id := "quiz")
        elif target == "words":
            wiki.edit("sums", "1319", "1320")
        desk.research(page_id)
        wiki.calendar.advance(target == "date")
        desk.forge(f"review {page_id} --approve --as reviewer")
    add_signature(wiki, page_id, "researched" if target == "role" else "reviewed", signature)
    assert wiki.state(page_id) == "unbound"


def test_a_forged_approval_is_not_published(desk, wiki):
    desk.approved("quiz")
    wiki.draft("sums")
    desk.forge("research sums --as researcher", "review sums --approve --as reviewer")
    assert set(wiki.release()) == {"quiz"}
    assert "lack a valid signature" in str(wiki.manifest)
    assert "not validly signed" in desk.approve().stderr


def test_verify_refuses_a_record_that_was_built_with_signatures_off(desk, wiki):
    desk.approved("quiz")
    wiki.draft("sums")
    desk.forge("research sums --as researcher", "review sums --approve --as reviewer")
    honest = wiki.head
    wiki.write("benchwiki.toml", "")
    loosened = wiki.commit()
    assert set(wiki.release()) == {"quiz", "sums"}
    for file in wiki.out.rglob("*.json"):
        file.write_text(file.read_text().replace(loosened, honest))
    result = wiki.run(["verify", wiki.out])
    assert result.exit_code == 1 and "benchmarks/sums.json" in result.stdout


@pytest.mark.parametrize("is_researched_already", [False, True])
def test_a_branch_cannot_admit_its_own_key(desk, wiki, keys, is_researched_already):
    base = wiki.head
    wiki.draft("sums")
    desk.research()
    base = wiki.head if is_researched_already else base
    desk.admit(wiki.read("signers"), keys.line("stranger"))
    desk.approve(name="stranger")
    assert wiki.state() == "approved"
    result = gate(wiki, base)
    assert result.exit_code == 1
    assert "the signers change" in result.stdout and "the state is unbound" in result.stdout


@pytest.mark.parametrize("trick", ["settings", "unsigned list"])
def test_a_branch_cannot_excuse_its_own_sign_offs(desk, wiki, trick):
    base = wiki.head
    wiki.draft("sums")
    desk.forge("research sums --as researcher", "review sums --approve --as reviewer")
    if trick == "settings":
        wiki.write("benchwiki.toml", 'ignore = ["unbound", "rules-changed"]\n')
    else:
        wiki.ok("keep-unsigned")
    assert wiki.state() == "approved"
    rules = wiki.rules_broken(f"--since {base} --require approved")
    assert sorted(rules) == ["required-state", "rules-changed", "unbound"]


def test_a_branch_cannot_make_two_people_of_one(desk, wiki):
    wiki.write(".mailmap", "researcher <one@example.org> reviewer <two@example.org>\n")
    base = wiki.commit()
    wiki.write(".mailmap", "")
    desk.approved()
    result = gate(wiki, base)
    assert result.exit_code == 1 and "self-review" in result.stdout


def test_a_branch_cannot_leave_the_rules_behind_by_moving_the_settings(wiki, keys):
    wiki.write("wiki/benchwiki.toml", SETTINGS)
    wiki.write("wiki/signers", keys.line("researcher"))
    base = wiki.commit()
    wiki.git("rm", "--quiet", "wiki/benchwiki.toml")
    wiki.write("benchwiki.toml", "")
    wiki.approved("sums")
    result = wiki.run(f"-C wiki check --since {base} --require approved")
    assert result.exit_code == 2 and "the wiki has moved" in result.stderr


def test_switching_on_keeps_earlier_approvals_and_no_later_ones(wiki, keys):
    wiki.approved("sums", "quiz")
    wiki.edit("quiz", "1319", "1320")
    wiki.commit()
    desk = Desk(wiki, keys)
    desk.admit(keys.line("researcher"), keys.line("reviewer"))
    assert wiki.state() == "unbound"
    wiki.ok("keep-unsigned")
    wiki.commit()
    assert (wiki.state(), set(wiki.release())) == ("approved", {"sums", "quiz"})

    wiki.draft("late")
    desk.forge("research late --as researcher", "review late --approve --as reviewer")
    desk.approved("quiz")
    wiki.ok("keep-unsigned")
    wiki.commit()
    assert set(wiki.release()) == {"sums", "quiz"}
    assert "quiz" not in wiki.read("unsigned-signoffs.txt")


def test_a_retired_key_keeps_its_earlier_sign_offs_and_makes_no_new_ones(desk, wiki):
    desk.approved("sums")
    base = desk.staff('valid-before="20260910"')
    wiki.calendar.advance(1)
    wiki.draft("quiz")
    desk.research("quiz")
    assert "key has expired" in desk.approve("quiz").stderr
    assert set(wiki.release()) == {"sums"}
    wiki.edit("sums", "category: math", "category: 'math'")
    assert wiki.rules_broken(f"sums --since {base} --require approved") == []


def test_a_branch_cannot_back_date_a_sign_off_to_before_its_key_was_retired(desk, wiki):
    base = desk.staff('valid-before="20260910"')
    desk.approved()
    assert gate(wiki, base).exit_code == 0
    wiki.calendar.advance(5)
    assert gate(wiki, base).exit_code == 1
    assert wiki.state() == "approved"  # the page alone cannot tell


@pytest.mark.usefixtures("approved")
def test_deleting_a_key_voids_all_that_it_signed(desk, wiki, keys):
    assert wiki.rules_broken() == []
    desk.admit(keys.line("researcher"))
    wiki.commit()
    assert (wiki.rules_broken(), wiki.state()) == (["unbound"], "unbound")
    assert "nothing to publish" in wiki.run("release").stderr


@pytest.mark.usefixtures("approved")
def test_a_fault_of_openssh_is_not_remembered_as_a_bad_signature(desk, wiki, installed, tmp_path):
    wiki.hook("ssh-keygen", "exit 255", "../bin")
    assert wiki.rules_broken() == ["unbound"]
    wiki.hook("ssh-keygen", "kill -KILL $$", "../bin")
    assert "ssh-keygen was ended" in wiki.run("release").stderr
    (tmp_path / "bin/ssh-keygen").unlink()
    assert wiki.rules_broken() == []


@pytest.mark.usefixtures("approved")
def test_a_missing_signers_file_does_not_switch_signatures_off(desk, wiki):
    wiki.git("rm", "--quiet", "signers")
    wiki.commit()
    result = wiki.run("release")
    assert result.exit_code == 2 and "signers file signers is missing" in result.stderr


@pytest.mark.usefixtures("approved")
def test_import_and_adopt_are_refused(desk, wiki):
    wiki.release()
    wiki.git("rm", "--quiet", "pages/sums.md")
    wiki.draft("quiz", freshness=typed_signoffs())
    wiki.commit()
    before = wiki.files()
    for command in (["adopt"], ["import", wiki.out / "benchmarks/sums.json"]):
        result = wiki.run(command)
        assert result.exit_code == 2 and "requires signatures" in result.stderr
    assert wiki.files() == before


@pytest.mark.usefixtures("approved")
def test_amendments_are_signed_and_approved_with_two_listed_keys(desk, wiki):
    wiki.edit("sums", "MIT", "BSD")
    desk.forge("amend sums --reason Forged --as reviewer")
    assert wiki.state() == "unbound"
    assert desk.run("amend sums --reason Respell", "reviewer").exit_code == 0
    assert [each["reason"] for each in wiki.status()["amendments"]] == ["Respell"]
    assert desk.approve(name="researcher", key="reviewer").exit_code != 0
    assert desk.approve(name="researcher").exit_code == 0
    record = wiki.release()["sums"]
    assert record["page"]["dataset"]["license"] == "BSD"
    assert "signature" not in str(record)


def test_unsigned_amendments_can_be_kept(wiki, keys):
    wiki.approved("sums")
    wiki.edit("sums", "MIT", "BSD")
    wiki.ok("amend sums --reason Respell --as amender")
    wiki.ok("review sums --approve --as researcher")
    Desk(wiki, keys).admit(keys.line("researcher"))
    assert wiki.state() == "unbound"
    wiki.ok("keep-unsigned")
    assert wiki.state() == "approved"
