"""This module gives the results of `sources record` and `sources watch` as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from editor.report.json.paging import extent_json

if TYPE_CHECKING:
    from editor.claims.watching.standing import Move, WatchedSource
    from editor.workflow.sources.record import Recording
    from editor.workflow.sources.watch import Watched


def watched_json(result: Watched) -> dict[str, Any]:
    """Return each page's status, each source's, and the facts that moved."""
    return {
        "pages": [
            {"id": page.id, "status": page.status, "sources": list(map(_source, page.sources))}
            for page in result.pages
        ],
        **extent_json(result.extent),
    }


def recording_json(result: Recording) -> dict[str, Any]:
    """Return what each page's record holds, and the moved facts that it no longer shows."""
    pages = [
        {
            "id": page.id,
            "path": page.path,
            "written": page.is_written,
            "sources": page.sources,
            "passages": page.passages,
            "without_copy": page.without_copy,
            "moved": [_move(move) for source in page.before.sources for move in source.moved],
        }
        for page in result.pages
    ]
    findings = [finding._asdict() for finding in result.findings]
    return {"pages": pages, "findings": findings, "commit": result.commit}


def _source(source: WatchedSource) -> dict[str, Any]:
    return {"url": source.url, "status": source.status, "moved": list(map(_move, source.moved))}


def _move(move: Move) -> dict[str, str]:
    fact = move.citation
    return {"path": fact.path, "value": fact.value, "was": move.was, "now": move.now}
