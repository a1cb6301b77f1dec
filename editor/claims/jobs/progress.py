"""Keeps a reviewer's agreements in Git's own folder until they are committed as checks."""

import json
from contextlib import suppress

from editor.claims.batch import Backing
from editor.store.cache import content_key
from editor.store.files import exclusively, read_if_present, write_whole
from editor.wiki.view import View


class Progress:
    """The statements of one page that one person has agreed with, and not yet committed."""

    def __init__(self, view: View, page_id: str, name: str) -> None:
        key = content_key(
            f"{view.snapshot.prefix}{page_id}".encode(), view.policy.people.key(name).encode()
        )
        self._repo = view.snapshot.repo
        self._file = self._repo.state_dir / "progress" / f"{key[:32]}.json"

    def read(self) -> dict[str, Backing | None]:
        """Map the version of each such statement to the proposal that was taken for it, if any."""
        with suppress(OSError, ValueError, AttributeError):
            saved = json.loads(read_if_present(self._file) or b"{}")
            return {key: value and Backing.model_validate(value) for key, value in saved.items()}
        return {}

    def add(self, version: str, backing: Backing | None) -> None:
        """Save an agreement."""
        with exclusively(self._repo, "progress"):
            self._save(self.read() | {version: backing})

    def remove(self, *statements: str) -> None:
        """Forget the agreements with these statements, each named by its id or a version."""
        ids = {each.partition(":")[0] for each in statements}
        with exclusively(self._repo, "progress"):
            saved = self.read().items()
            self._save({key: value for key, value in saved if key.partition(":")[0] not in ids})

    def _save(self, agreed: dict[str, Backing | None]) -> None:
        saved = {key: value and value.model_dump(mode="json") for key, value in agreed.items()}
        if saved:
            write_whole(self._file, json.dumps(saved).encode())
        else:
            self._file.unlink(missing_ok=True)
