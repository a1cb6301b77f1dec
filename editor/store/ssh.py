"""Makes and checks signatures with OpenSSH's `ssh-keygen -Y`."""

import base64
import os
import re
import subprocess
import tempfile
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import date, datetime, timedelta
from pathlib import Path

from editor.errors import Refused, UsageError
from editor.page.schema.freshness import Stamp
from editor.rules.signoffs.signatures import NAMESPACE, key_refusal
from editor.store.cache import Cache, content_key
from editor.store.git import Repository

_NAME_A_KEY = "git config benchwiki.signingkey ~/.ssh/id_ed25519.pub"
_MOMENT = "%Y%m%d%H%M%S"
_VALID_BEFORE = re.compile(r'valid-before="(\d{8,14})', re.IGNORECASE)
# A short-lived certificate is expected to end while its pull request is still open.
_CERTIFICATE_GRACE = timedelta(days=14)
_Done = subprocess.CompletedProcess[bytes]


def _ssh_keygen(*args: str, stdin: str | None = None, folder: str | None = None) -> _Done:
    """Run `ssh-keygen`. Without `stdin` it gets ours, and so can ask for a passphrase."""
    try:
        done = subprocess.run(
            ["ssh-keygen", *args],
            input=None if stdin is None else stdin.encode(),
            capture_output=True,
            cwd=folder,
            env=os.environ | {"TZ": "UTC"},  # for the dates in an allowed-signers file
        )
    except OSError:
        fix = "Install OpenSSH 8.7 or later: this wiki's sign-offs carry signatures."
        raise UsageError("ssh-keygen cannot be run", fix) from None
    if done.returncode < 0:  # no verdict, and a release must not take it for one
        raise UsageError(f"ssh-keygen was ended by signal {-done.returncode}", "Try again.")
    return done


@contextmanager
def without_terminal_prompts() -> Iterator[None]:
    """Make OpenSSH ask for a passphrase through the user's `SSH_ASKPASS`, or else fail at once.

    A server needs this, as nobody watches its terminal. It holds for Git's signed commits too.
    """
    wanted = {"SSH_ASKPASS_REQUIRE": "force", "SSH_ASKPASS": os.getenv("SSH_ASKPASS") or "false"}
    before = {name: os.environ[name] for name in wanted if name in os.environ}
    os.environ.update(wanted)
    try:
        yield
    finally:
        for name in wanted:
            os.environ.pop(name, None)
        os.environ.update(before)


def _signing_key(repo: Repository) -> tuple[str, str]:
    """Return the Git setting that names the user's key, and its value."""
    for setting in ("benchwiki.signingkey", "user.signingkey"):
        if key := repo.config(setting, "path"):
            return setting, key
    message = "this wiki's sign-offs need a signature, and you have no signing key"
    raise UsageError(message, f"Name your SSH key: {_NAME_A_KEY}")


def _key_advice(setting: str) -> str:
    unlocked = "you can type its passphrase or `ssh-add -l` lists it"
    if os.getenv("SSH_ASKPASS_REQUIRE") == "force":
        unlocked = "`ssh-add -l` lists it. No passphrase can be typed here: run `ssh-add` first"
    return (
        f"Check that {setting} is an SSH key, and that {unlocked}.\n"
        f"To name another key, for sign-offs alone: {_NAME_A_KEY}"
    )


def sign(repo: Repository, digests: Sequence[str]) -> dict[str, str]:
    """Sign each digest with the user's key, asking for its passphrase at most once.

    The key is a file or, as Git allows, the text of a public key that the agent holds.
    """
    setting, key = _signing_key(repo)
    with tempfile.TemporaryDirectory() as scratch:
        key_file = repo.top / key
        if key.startswith(("key::", "ssh-")) and " " in key:
            key_file = Path(scratch, "agent-key.pub")
            key_file.write_bytes(key.removeprefix("key::").encode() + b"\n")
        files = {digest: Path(scratch, str(number)) for number, digest in enumerate(digests)}
        for digest, file in files.items():
            file.write_bytes(digest.encode())
        options = ("-q", "-Y", "sign", "-n", NAMESPACE, "-f", str(key_file))
        # By their names alone, as a command line on Windows ends at 32,767 characters.
        done = _ssh_keygen(*options, *(file.name for file in files.values()), folder=scratch)
        if done.returncode:
            complaint = done.stderr.decode(errors="replace").strip()
            fix = f"{complaint}\n{_key_advice(setting)}"
            raise UsageError("the signature could not be made", fix)
        return {
            digest: "".join(file.with_suffix(".sig").read_text("ascii").splitlines()[1:-1])
            for digest, file in files.items()
        }


def _public_key(signature: str) -> str:
    """Read the key or certificate out of a signature. It is empty if that is damaged."""

    def first_string(data: bytes) -> bytes:
        return data[4 : 4 + int.from_bytes(data[:4])]

    try:
        key = first_string(base64.b64decode(signature)[10:])  # after "SSHSIG" and a version
        return f"{first_string(key).decode('ascii')} {base64.b64encode(key).decode()}"
    except ValueError:
        return ""


def _certificate_end(signature: str) -> str | None:
    """Return when the certificate that signed expires, if one did and it does."""
    if "-cert-" not in (key := _public_key(signature)):
        return None
    listing = _ssh_keygen("-L", "-f", "-", stdin=key).stdout.decode(errors="replace")
    end = re.search(r"^ +Valid: .*(?:to|before) ([-\d]+T[:\d]+)", listing, re.MULTILINE)
    return re.sub(r"\D", "", end[1]) if end else None


class Verifier:
    """Checks signatures against one allowed-signers file, and caches the good ones."""

    def __init__(self, allowed_signers: str, cache_file: Path | None) -> None:
        # OpenSSH compares names byte by byte, and those in sign-offs are in NFC.
        self._signers = unicodedata.normalize("NFC", allowed_signers).replace("\r\n", "\n")
        self._refused: set[Stamp] = set()  # not in the cache: the fault may be this machine's
        self._cache = Cache(cache_file, self._signers.encode())

    def key_of(self, stamp: Stamp) -> str | None:
        """Return the fingerprint of the key that signed, if it was listed for the name that day."""
        fingerprint: str | None = self._cache.find(_cache_key(stamp))
        if fingerprint is None and stamp not in self._refused:
            if fingerprint := self._verify(stamp):
                self._cache.put(_cache_key(stamp), fingerprint)
            else:
                self._refused.add(stamp)
        return fingerprint

    def check_ahead(self, stamps: Iterable[Stamp]) -> None:
        """Check a whole wiki's stamps side by side: each one is a process of its own."""
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            try:
                list(pool.map(self.key_of, stamps))
            finally:
                pool.shutdown(cancel_futures=True)
        self._cache.save()

    def is_current(self, stamp: Stamp, day: date) -> bool:
        """Tell whether the key behind a stamp may still sign on a later day.

        A certificate may have expired since, if the stamp is recent and its authority still listed.
        """
        if self.key_of(stamp._replace(date=day.isoformat())):
            return True
        if stamp.date < str(day - _CERTIFICATE_GRACE) or not _certificate_end(stamp.signature):
            return False
        still_listed = (
            line
            for line in self._signers.split("\n")
            if all(end.ljust(14, "0") > f"{day:{_MOMENT}}" for end in _VALID_BEFORE.findall(line))
        )
        return Verifier("\n".join(still_listed), None).key_of(stamp) is not None

    def require_valid_at(self, moment: datetime, stamp: Stamp, signers_path: str) -> None:
        """Refuse a new signature whose key is not accepted at this moment, and say why."""
        done = self._run(stamp, f"{moment:{_MOMENT}}")
        if done.returncode:
            complaint, key = done.stderr.decode(errors="replace"), _public_key(stamp.signature)
            raise Refused(*key_refusal(stamp.name, key, complaint, signers_path, self._signers))

    def _verify(self, stamp: Stamp) -> str | None:
        if not re.fullmatch(r"[A-Za-z0-9+/=]+", stamp.signature) or "\0" in stamp.name:
            return None
        for moment in self._moments_to_try(stamp):
            if not (done := self._run(stamp, moment)).returncode:
                return done.stdout.split()[-1].decode()
        return None

    def _moments_to_try(self, stamp: Stamp) -> Iterator[str]:
        """Yield the end of the stamp's day, then the last second of each validity that ends in it.

        A stamp has no time of day. If its key was valid at all that day, it was at one of these.
        """
        day = stamp.date.replace("-", "")
        yield f"{day}235959"
        for end in {*_VALID_BEFORE.findall(self._signers), _certificate_end(stamp.signature)}:
            with suppress(ValueError):
                if end and end[:8] == day and int(end[8:] or 0):
                    moment = datetime.fromisoformat(f"{day}T{end[8:]}Z") - timedelta(seconds=1)
                    yield f"{moment:{_MOMENT}}"

    def _run(self, stamp: Stamp, moment: str) -> _Done:
        lines = textwrap.wrap(stamp.signature, 70)
        armoured = ["-----BEGIN SSH SIGNATURE-----", *lines, "-----END SSH SIGNATURE-----", ""]
        with tempfile.TemporaryDirectory() as scratch:
            signers, signature = Path(scratch, "signers"), Path(scratch, "signature")
            signers.write_bytes(self._signers.encode())
            signature.write_bytes("\n".join(armoured).encode())
            return _ssh_keygen(
                *("-Y", "verify", "-n", NAMESPACE, "-f", str(signers), "-s", str(signature)),
                *("-I", stamp.name, f"-Overify-time={moment}"),
                stdin=stamp.digest,
            )


def _cache_key(stamp: Stamp) -> str:
    return content_key(*(part.encode() for part in (*stamp.typed, stamp.digest, stamp.signature)))
