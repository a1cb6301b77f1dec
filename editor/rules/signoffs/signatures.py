"""Decides which signatures count, and explains refusals. `store/ssh.py` runs OpenSSH."""

import re
from collections.abc import Callable
from typing import NamedTuple

from editor.errors import Refused
from editor.page.schema.freshness import Stamp
from editor.text import quoted

NAMESPACE = "benchwiki-signoff"
_UNSIGNED_HEADER = (
    "# Written by `benchwiki keep-unsigned`: the sign-offs that count without a signature.\n"
    "# Guard this file as you guard the signers file.\n"
)


class SignaturePolicy(NamedTuple):
    """Which sign-offs count in a wiki that requires signatures."""

    # The fingerprint of the key that signed a stamp's digest, if it is listed for the stamp's name.
    key_of: Callable[[Stamp], str | None]
    unsigned: frozenset[str]

    def accepts(self, stamp: Stamp) -> bool:
        """Tell whether a stamp is validly signed, or is listed as needing no signature."""
        return stamp.digest in self.unsigned or self.key_of(stamp) is not None


def require_listable(name: str) -> None:
    """Refuse a name that an allowed-signers file cannot hold."""
    if name.startswith("!") or any(char in name for char in ',"*?'):
        raise Refused(
            f"an allowed-signers file cannot hold the name {quoted(name)}",
            "Sign with --as NAME, without a comma, a double quote, * or ?, or a leading !.",
        )


def key_refusal(name: str, key: str, complaint: str, path: str, signers: str) -> tuple[str, str]:
    """Turn OpenSSH's complaint about a key into a message and its fix.

    `signers` is the text of the allowed-signers file at `path`.
    """
    causes = re.findall(r"[/\\]signers:(\d+): ([^\r\n]+)", complaint)
    if not causes:
        is_certificate = "-cert-" in key
        entry = "cert-authority <the public key of its authority>" if is_certificate else key
        return (
            f"your {'certificate' if is_certificate else 'signing key'} is not listed for "
            f"{quoted(name)}",
            f"Sign under the name that {path} gives it, or ask a maintainer to add the line:\n"
            f'"{name}" {entry}',
        )
    number, cause = causes[-1]
    place = f"{path}:{number}"
    if "signature namespace" in cause:
        line = signers.split("\n")[int(number) - 1]
        widened = re.sub(r'(?i)(namespaces="[^"]*)', rf"\1,{NAMESPACE}", line, count=1)
        message = f"{place} limits your key to namespaces other than {NAMESPACE}"
        return message, f"Ask a maintainer to change that line to:\n{widened}"
    fix = "Sign with a key that is valid, or ask a maintainer to mend that line."
    if cause.startswith("certificate"):
        fix = (
            f"Get a certificate that is valid at present, and names {quoted(name)} as a principal."
        )
    return f"{place} does not accept your key for {quoted(name)}: {cause}", fix


def read_unsigned(text: str) -> frozenset[str]:
    """Read the digests from the file of sign-offs that need no signature."""
    return frozenset(word for line in text.splitlines() for word in line.split("#")[0].split())


def unsigned_text(labels_by_digest: dict[str, str]) -> str:
    """Write the file of sign-offs that need no signature."""
    lines = (f"{digest}  # {label}\n" for digest, label in labels_by_digest.items())
    return _UNSIGNED_HEADER + "".join(lines)
