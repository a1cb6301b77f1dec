"""Leads the earlier ids of pages, with their scores and evidence, to today's pages."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from editor.evidence.coverage import Coverage
    from editor.evidence.gate import Verdict


class Redirects:
    """Maps each id that no page has any more to the page that took its place."""

    def __init__(self, earlier_ids: Mapping[str, Iterable[str]] | None = None) -> None:
        """Start from each page's earlier ids. An id in use, or claimed already, is passed over."""
        pages = earlier_ids or {}
        self.targets: dict[str, str] = {}
        self._sources: dict[str, list[str]] = {}
        for page_id, ids in pages.items():
            for earlier in ids:
                if earlier not in pages and earlier not in self.targets:
                    self.targets[earlier] = page_id
                    self._sources.setdefault(page_id, []).append(earlier)

    def ids_of(self, page_id: str) -> list[str]:
        """List the ids that mean this page, its own first."""
        return [page_id, *self._sources.get(page_id, ())]

    def models_covered(self, page_id: str, coverage: "Coverage") -> list[dict[str, Any]]:
        """Return a page's rows. A model with scores under several ids has that of the first."""
        rows: list[dict[str, Any]] = []
        for each in self.ids_of(page_id):
            known = {row["model_id"] for row in rows}
            rows += [row for row in coverage.rows(each) if row.get("model_id") not in known]
        return sorted(rows, key=lambda row: (-row["score"], row["display_name"].lower()))

    def verdict(self, page_id: str, verdicts: Mapping[str, "Verdict"]) -> "Verdict | None":
        """Return the verdict under the first of a page's ids that has one, in today's ids."""
        for each in self.ids_of(page_id):
            if found := verdicts.get(each):
                canonical = self.targets.get(found.canonical_id, found.canonical_id)
                # That a duplicate was an alias of this page says nothing of the page itself.
                if canonical != page_id or found.canonical_id == found.id:
                    return found._replace(id=page_id, canonical_id=canonical)
        return None
