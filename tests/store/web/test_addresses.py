"""The rule is judged as a function. Nothing here opens a connection."""

import pytest

from editor.store.web.addresses import is_loopback, is_public, why_refused
from tests.support.network import guarded

PRIVATE = """
    127.0.0.1 127.8.8.8 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1
    255.255.255.255 192.0.0.9 198.18.0.1 127.1 2130706433 0x7f000001 0x7F.1 0177.0.0.1 010.8.8.8
    127.0.0.1. 0 [::1] [::] [fe80::1] [fe80::1%25eth0] [fc00::1] [fec0::1] [ff0e::1] [2001:db8::1]
    [::ffff:127.0.0.1] [::ffff:a00:1] [::10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::] [2001::1]
    localhost LOCALHOST. app.localhost printer.local wiki.internal intranet
"""
PUBLIC = """
    example.org example.org.:8080 1.example.org 0x.org 93.184.216.34 [2606:2800:220:1::1]
    [::ffff:93.184.216.34] [64:ff9b::5db8:d822]
"""


@pytest.mark.parametrize("host", PRIVATE.split())
def test_a_private_host_needs_the_flag(host):
    assert "--allow-private" in why_refused(f"http://{host}/a")
    assert not why_refused(f"http://{host}/a", allow_private=True)


@pytest.mark.parametrize("host", PUBLIC.split())
def test_a_public_host_passes(host):
    assert not why_refused(f"https://{host}/a")


@pytest.mark.parametrize(
    "url",
    [
        "file:///a",
        "ftp://example.org/a",
        "http://",
        "example.org",
        "http://[::1",
        "http://example.org:99999/",
        "https://name:word@example.org/",
    ],
)
def test_no_flag_allows_what_is_not_a_plain_web_address(url):
    assert why_refused(url, allow_private=True)


def test_a_name_is_not_an_address():
    assert not is_public("example.org")
    assert is_loopback("::ffff:127.0.0.1") and not is_loopback("localhost.example.org")


def test_the_suites_guard_turns_other_machines_away():
    called, reached = [], []
    look_up = guarded(called.append, lambda host: host, reached)
    look_up("127.0.0.1")
    with pytest.raises(OSError, match="may not reach"):
        look_up(b"elsewhere.test")
    assert (called, reached) == (["127.0.0.1"], ["elsewhere.test"])
