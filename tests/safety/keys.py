"""Throwaway SSH keys, and an agent of the test's own."""

import os
import subprocess

_pairs = {}  # by owner, so that what one test signed holds in the next


class Keys:
    def __init__(self, folder, monkeypatch):
        self.folder, self._monkeypatch, self._agent = folder, monkeypatch, None
        folder.mkdir()

    def file(self, owner):
        path = self.folder / owner
        if not path.with_suffix(".pub").exists():
            pair = path, path.with_suffix(".pub")
            if owner not in _pairs:
                command = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "key", "-f", path]
                subprocess.run(command, check=True)
                _pairs[owner] = [file.read_bytes() for file in pair]
            for file, content in zip(pair, _pairs[owner], strict=True):
                file.write_bytes(content)
            path.chmod(0o600)
        return path

    def public(self, owner):
        return self.file(owner).with_suffix(".pub").read_text().strip()

    def line(self, owner, name=None, options=""):
        """The key's line in an allowed-signers file."""
        return f'"{name or owner}" {options} {self.public(owner)}\n'

    def certificate(self, owner, start, end):
        """The owner's key, certified by `authority` between two moments in UTC."""
        command = ["ssh-keygen", "-q", "-s", self.file("authority"), "-I", owner, "-n", owner]
        command += ["-V", f"{start}:{end}", f"{self.file(owner)}.pub"]
        subprocess.run(command, check=True, env=os.environ | {"TZ": "UTC"})
        return f"{self.file(owner)}-cert.pub"

    def lock(self, owner, passphrase):
        command = ["ssh-keygen", "-q", "-p", "-a", "1", "-P", "", "-N", passphrase]
        subprocess.run([*command, "-f", self.file(owner)], check=True)

    def move_to_agent(self, owner):
        # The agent picks its socket's path, which may have little over 100 bytes.
        self._agent = subprocess.Popen(["ssh-agent", "-D", "-s"], stdout=subprocess.PIPE, text=True)
        name, _, socket = self._agent.stdout.readline().partition(";")[0].partition("=")
        self._monkeypatch.setenv(name, socket)
        subprocess.run(["ssh-add", "-q", self.file(owner)], cwd=self.folder, check=True)
        self.file(owner).unlink()

    def close(self):
        if self._agent:
            self._agent.terminate()
            self._agent.communicate()
