import pytest

from editor.errors import Refused
from editor.rules.signoffs.signatures import (
    key_refusal,
    read_unsigned,
    require_listable,
    unsigned_text,
)


def test_the_list_of_unsigned_digests_reads_back_without_its_labels():
    text = unsigned_text({"sha256-v1:aa": "sample research", "sha256-v1:bb": "sample review"})
    assert read_unsigned(text) == {"sha256-v1:aa", "sha256-v1:bb"}


@pytest.mark.parametrize("name", ["model, batch 7", 'the "model"', "model*", "!model"])
def test_a_name_that_openssh_would_read_as_a_pattern_cannot_sign(name):
    with pytest.raises(Refused, match="allowed-signers"):
        require_listable(name)


@pytest.mark.parametrize("file", ["/scratch/signers", "C:\\scratch\\signers"])
def test_a_refusal_names_the_line_on_any_system(file):
    complaint = f"{file}:2: key has expired\r\n"
    message, _ = key_refusal("reviewer", "ssh-ed25519 AAAA", complaint, "allowed_signers", "")
    assert message == 'allowed_signers:2 does not accept your key for "reviewer": key has expired'
