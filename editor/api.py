"""The Python API, for batch jobs and servers. These names keep working; other modules may change.

See docs/reference/api.md.
"""

import json
import os
import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import editor
from editor.author.jobs.amend import amend
from editor.author.jobs.draft import Created
from editor.author.jobs.fields import Edited, EditedPage, edit, read_fields, update_page
from editor.author.jobs.new_page import new_page
from editor.author.jobs.rename import Renamed, rename
from editor.author.jobs.renew import renew
from editor.author.jobs.research import research
from editor.author.jobs.sections import SectionText, read_section, replace_section
from editor.backlog.jobs.changes import (
    Added,
    Assigned,
    Dropped,
    backlog_add,
    backlog_assign,
    backlog_drop,
    take_assignment,
)
from editor.backlog.jobs.wanted import Wanted, backlog
from editor.check.jobs.check import Checked, check
from editor.check.jobs.fix import Fixed, FixedPage, fix
from editor.claims.claim import Verdict
from editor.claims.jobs.cite import CitedClaim, cite, cite_many
from editor.claims.jobs.claims import Claims, claims
from editor.claims.tally import Tally
from editor.diff.jobs import diff as diff_jobs
from editor.diff.jobs.comparison import PageDiff
from editor.diff.jobs.diff import Diff, diff, diff_files, diff_since_review
from editor.diff.jobs.log import Story, log
from editor.diff.views.html import diff_html
from editor.diff.views.markdown import diff_markdown
from editor.errors import BenchwikiError, Code, Refused, UsageError
from editor.evidence.jobs.eligibility import Eligibility, eligibility
from editor.evidence.jobs.review import (
    EvidenceBriefing,
    SignedEvidence,
    approve_evidence,
    brief_evidence,
    evidence_queue,
    request_evidence_changes,
)
from editor.findings import Finding
from editor.merge.jobs import MergeOutcome, merge_files
from editor.page.changes.change import Change
from editor.page.repairs import Repair
from editor.release.jobs.release import Released, release, save_notes
from editor.release.jobs.retract import Retracted, retract
from editor.release.jobs.verify import Verified, verify
from editor.release.views import notes_markdown
from editor.review.jobs.briefing import Briefing, ReviewKind
from editor.review.jobs.decisions import approve, check_statements, request_changes
from editor.review.jobs.groups import Agenda, Group, review_groups
from editor.review.jobs.queue import Queue, brief, list_queue, review_queue
from editor.review.jobs.show import ApprovedWords, Shown, show, show_approved
from editor.review.jobs.signing import Signed
from editor.review.jobs.walk import Walk, agree, disagree, walk, withdraw
from editor.rules.state import Assessment, State
from editor.setup import views as setup_views
from editor.setup.jobs.adopt import Adopted, adopt
from editor.setup.jobs.import_records import ImportedPage, import_records
from editor.setup.jobs.init import Initialized, init
from editor.setup.jobs.keep_unsigned import KeptUnsigned, keep_unsigned
from editor.setup.jobs.schema import json_schema
from editor.site import jobs as site_jobs
from editor.site.jobs import BuiltSite
from editor.site.views import lists as site_views
from editor.sources.jobs.copies import (
    AddedSource,
    Fetched,
    ShownSource,
    add_source,
    fetch_sources,
    show_source,
)
from editor.status.jobs.next_steps import NextSteps, Task, next_steps
from editor.status.jobs.search import Found, Hit, search
from editor.status.jobs.status import Overview, status
from editor.status.views.html import dashboard
from editor.status.views.status import status_markdown
from editor.team.jobs.elsewhere import Elsewhere, branch_to_review, elsewhere
from editor.team.jobs.sync import Synced, Transfer, sync
from editor.threads.jobs.comment import Commented, comment
from editor.threads.jobs.threads import (
    Applied,
    Discussion,
    apply_suggestion,
    apply_suggestions,
    threads,
)
from editor.threads.thread import Thread, ThreadState
from editor.ui import json as json_forms
from editor.ui import page_text
from editor.watch.jobs.record import Recording, record_sources
from editor.watch.jobs.watch import Watched, watch_sources
from editor.watch.standing import SourceStatus
from editor.watch.views import watch_markdown
from editor.wiki.paging import Extent, Window
from editor.wiki.publishable import Publishable
from editor.wiki.wiki import Wiki


def site(
    release: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] = "site",
    base_url: str | None = None,
) -> BuiltSite:
    """Turn a release's folder into a static site for readers. It needs no wiki."""
    return site_jobs.build_site(release, site_views.RENDERER, out=out, base_url=base_url)


def textconv(path: Path, folder: Path = Path()) -> bytes:
    """Return a page's meaning as `git diff` is shown it, and any other file as it is."""
    page = diff_jobs.page_or_bytes(path, folder)
    return page if isinstance(page, bytes) else page_text.semantic_form(page).encode()


def to_json(result: object) -> dict[str, Any]:
    """Return what `--format json` prints for a result or an error, as plain dicts and lists."""
    _import_views()
    if isinstance(result, list) and all(isinstance(each, ImportedPage) for each in result):
        return dict(json.loads(json.dumps(setup_views.import_json(result))))
    return dict(json.loads(json.dumps(json_forms.json_form(result))))


@cache
def _import_views() -> None:
    """Import every feature's views, which then register their JSON forms."""
    for module in pkgutil.walk_packages(editor.__path__, "editor."):
        if "views" in module.name.split("."):
            import_module(module.name)


# Each class and function of ours that is imported above is public.
__all__ = sorted(
    name
    for name, value in globals().items()
    if name[0] != "_" and getattr(value, "__module__", "").startswith("editor.")
)
