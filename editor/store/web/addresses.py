"""Which addresses may be fetched. Cited URLs come from pull requests, so only public ones are."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

_NUMBER = re.compile(r"0x[0-9a-f]*|[0-9]+")
_LOCAL_NAMES = (".localhost", ".local", ".internal", ".home.arpa")
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Some versions of Python call these global: protocol assignments, relays and documentation.
_SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "3fff::/20")))


def why_refused(url: str, *, allow_private: bool = False) -> str:
    """Say why a URL is not to be fetched, judging by its text alone, or return an empty string."""
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port
    except ValueError:
        return "it is not a web address"
    if parts.scheme not in ("http", "https") or not host:
        return "it is not an http or https address"
    if parts.username is not None:
        return "it holds a user name or password"
    return "" if allow_private or may_be_public(host) else not_public(host)


def not_public(host: str) -> str:
    """Word the refusal of a private host."""
    return f"{host} is not a public address; if you trust it, use --allow-private"


def may_be_public(host: str) -> bool:
    """Tell whether a host is a public address, or a name that could lead to one."""
    name = host.lower().rstrip(".")
    # Resolvers read 127.1, 0x7f000001 and 0177.0.0.1 as addresses, and not all alike.
    if ":" in name or _NUMBER.fullmatch(name.rpartition(".")[2]):
        return is_public(name)
    return "." in name and not name.endswith(_LOCAL_NAMES)


def is_public(address: str) -> bool:
    """Tell whether this is an IP address, in its usual form, of one machine on the internet."""
    ip = _parsed(address)
    if ip is None or (ip.version == 6 and ip not in _GLOBAL_UNICAST):
        return False
    return ip.is_global and not ip.is_multicast and not any(ip in each for each in _SPECIAL)


def is_loopback(host: str) -> bool:
    """Tell whether a host is this very machine."""
    ip = _parsed(host)
    return ip.is_loopback if ip else host.lower() == "localhost"


def _parsed(address: str) -> IPv4Address | IPv6Address | None:
    """Read an address. For an IPv6 address that stands for an IPv4 one, return that one."""
    with suppress(ValueError):
        ip = ip_address(address)
        if isinstance(ip, IPv4Address):
            return ip
        return IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour or ip
    return None
