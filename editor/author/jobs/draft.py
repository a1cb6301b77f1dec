"""Collects the answers for a new page, from flags, files, the backlog and its family."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from editor.author.jobs.prefilling import (
    Given,
    backing_edits,
    empty_fields,
    is_unknown,
    read_given,
    value_at,
    values_of,
)
from editor.author.template import Template
from editor.backlog.jobs.wanted import Backlog
from editor.backlog.records import Entry
from editor.errors import Code, Refused, UsageError
from editor.page.document import has_front_matter
from editor.page.reader import FrontMatter, Page, read_front_matter, read_page, read_sound_page
from editor.page.schema.answers import Answers
from editor.page.schema.standard import PageKind
from editor.page.schema.values import is_page_id
from editor.page.yamltext.scalars import is_empty
from editor.rules.content import once_for_each_section
from editor.rules.copies import copy_path, sound_copy
from editor.rules.state import Assessment, assess
from editor.rules.summary import summarize
from editor.sources.prefill.links import arxiv_id, arxiv_url
from editor.sources.prefill.sheet import id_from_name
from editor.store.templates import built_in_templates
from editor.team.jobs.elsewhere import Elsewhere, others_at_work
from editor.text import did_you_mean, listed, quoted
from editor.wiki.copy_edits import copy_edit
from editor.wiki.signing import signer_name
from editor.wiki.transaction import Edit, Transaction, transaction
from editor.wiki.wiki import Wiki, today

_LEADS = "# Leads from the backlog. Open one before you cite it, and then delete these lines.\n"
_EXPLAINED = {"dataset.size_note": "dataset.size", "metric.baseline_note": "metric.human_baseline"}
_OF_THE_PAPER = ("paper.", "publisher.authors")


class Created(NamedTuple):
    """A new page, with its findings and the notes for its author."""

    id: str
    path: str
    page: Page
    assessment: Assessment
    notes: list[str]
    leads: Sequence[str] = ()  # the backlog's addresses that the page does not cite
    backed: Sequence[str] = ()  # the fields that arrived with a quote
    filled: Sequence[str] | None = None  # the fields that an existing draft gained
    elsewhere: Sequence[Elsewhere] = ()  # other branches' work on a page of its names

    @property
    def empty(self) -> list[str]:
        """List the fields that could state a fact, and state none."""
        return list(empty_fields(self.page.data))


class Draft:
    """Collects the answers for a new page. Nothing is written until `save`."""

    def __init__(self, wiki: Wiki, name: str | None = None) -> None:
        self._wiki, self._name = wiki, name
        self.view = wiki.working()
        self.today = today()
        self.answers = Answers(self.today, self.view.schema)
        self.notes: list[str] = []
        self.template: str | None = None
        self.body: str | None = None
        self.existing: Page | None = None  # a draft that is being filled in
        self.entry: Entry | None = None  # of the backlog
        self._backlog, self._given = Backlog(self.view), list[Given]()
        own = self.view.snapshot.files(self.view.settings.templates, ".md")
        self._own_templates = {PurePosixPath(path).stem: path for path in own}
        self._own_templates.pop("README", None)

    @property
    def templates(self) -> list[str]:
        """List the names of the built-in templates and the wiki's own."""
        return list(dict.fromkeys([*map(str, PageKind), *self._own_templates]))

    def start(
        self,
        page_id: str | None,
        template: str | None,
        values: Iterable[tuple[str, object]],
        body: str | None,
        prefill_from: Iterable[str | os.PathLike[str]],
    ) -> None:
        """Take in all that is known before any question is asked."""
        for field, value in values:
            self.answers.add(field, value)
        self.answers.require_whole_items()
        if page_id is not None:
            if page_id not in self.view.paths and (entry := self._backlog.find(page_id)):
                page_id = page_id if is_page_id(page_id) else entry.id
            if self.answers.get("id") not in (None, page_id):
                raise UsageError(
                    "two different ids are given", "Leave out --set id.", code=Code.INVALID_ARGUMENT
                )
            self.answers.add("id", page_id)
        if body is not None and has_front_matter(body):
            raise UsageError(
                "the body starts with front matter",
                "Give its fields with --set.",
                code=Code.INVALID_ARGUMENT,
            )
        self.body = body and "\n" + body.replace("\r\n", "\n").strip("\n") + "\n"
        self.template = template or self.answers.get("page_kind")
        if self.template and self.template not in self.templates:
            fix = f"The templates are: {', '.join(self.templates)}."
            fix = did_you_mean(self.template, self.templates, fix)
            raise UsageError(
                f"there is no template {quoted(self.template)}", fix, code=Code.INVALID_ARGUMENT
            )
        files, page_id = list(prefill_from), self.answers.get("id")
        if files and page_id in self.view.paths and not (template or body):
            self._open(page_id)
        elif page_id:
            self.require_free(page_id)
        self.derive()
        for file in files:
            self._given.append(given := read_given(self._wiki, file))
            self._take(f"{given.name} ({given.found.kind})", given.found.values)
            self.notes += given.found.notes
        self.look_up()

    def look_up(self) -> None:
        """Take what the backlog has under the draft's id, or else under its name."""
        page_id = self.answers.get("id") or (self.existing and self.value("id"))
        name = page_id or self.answers.get("name")
        if self.entry or not (entry := self._backlog.find(name) if name else None):
            return
        self.entry = entry
        if self.existing:
            return
        self._take("The backlog", values_of(entry))
        if entry.dropped:
            self.notes.append(f"{entry.id} was dropped from the backlog: {entry.why_dropped}")
        elif entry.assignee and not self.view.policy.people.alike(entry.assignee, self._person):
            self.notes.append(f"{entry.id} is assigned to {entry.assignee}.")

    def next_assigned(self) -> str | None:
        """Return the id of the page that the backlog has for this person to write next."""
        return next((entry.id for entry in self._backlog.assigned_to(self._person)), None)

    @property
    def leads(self) -> list[str]:
        """List the backlog's addresses that are not among the sources."""
        urls = self.entry.urls if self.entry else ()
        cited = {source["url"] for source in (self.value("sources") or ())} if urls else set()
        return [url for url in urls if url not in cited and url.isprintable()]

    def derive(self) -> None:
        """Work out the paper's address from its arXiv id, or the id from the address."""
        arxiv, url = self._stated("paper.arxiv"), self._stated("paper.url")
        if not url and (address := arxiv_url(arxiv or "")):
            self.answers.add("paper.url", address)
        elif not arxiv and (found := arxiv_id(url or "")):
            self.answers.add("paper.arxiv", found)

    def require_free(self, page_id: str) -> None:
        """Refuse an id that a page has, in any letter case, or had before."""
        if any(page_id == other.lower() for other in self.view.paths):
            message = f"{self.view.path_of(page_id)} exists, and is never overwritten"
            fix = "Edit that page, or choose another id."
            fix += f" To fill a draft's empty fields: benchwiki new-page {page_id} --from FILE"
            raise Refused(message, fix, code=Code.ALREADY_EXISTS)
        if heir := self.view.neighbours.heir_of(page_id):
            message = f"{page_id} is an earlier id of the page {heir}, and still leads there"
            fix = "Choose another id, or take it out of that page's former_ids or merged_ids."
            raise Refused(message, fix, code=Code.ALREADY_EXISTS)

    def lookalikes(self, *names: str) -> dict[str, str]:
        """Return a sentence for each existing page that has one of these names."""
        called = {
            page: name for name in reversed(names) for page in self.view.neighbours.called(name)
        }
        return {
            page: f"{quoted(name)} already names the page {page}" for page, name in called.items()
        }

    def elsewhere(self, *names: str) -> list[Elsewhere]:
        """List the work that other branches have on a page of one of these names."""
        return others_at_work(self._wiki, names)

    def suggested_id(self) -> str:
        """Make an id from the name, or return an empty string if it gives none."""
        return id_from_name(self.answers.get("name") or "")

    def from_family(self) -> dict[str, Any]:
        """Offer the category, publisher and paper of a subset's family, if the draft lacks them."""
        with suppress(Refused):
            if (
                self.is_subset
                and not self.existing
                and (family := self.value("lineage.family")) in self.view.paths
            ):
                data = self.view.page(family).data
                offer = {key: data[key] for key in ("category", "publisher", "paper")}
                return {k: v for k, v in offer.items() if not self.answers.has(k) and _says(v)}
        return {}

    @property
    def is_subset(self) -> bool:
        """Tell whether the page is to be a subset of a family."""
        return bool(self.value("page_kind") == PageKind.SUBSET)

    def value(self, field: str) -> Any:
        """Return the answer so far, or else the template's value, or else None."""
        if (answer := self.answers.get(field)) is not None:
            return answer
        front = self._front_matter()
        if any(flaw.field == field for flaw in front.flaws):
            return None
        return None if is_empty(value := value_at(front.data, field)) else value

    def missing(self) -> list[str]:
        """List the required fields that have no value yet."""
        needed = ["id", "name", "category", *(["lineage.family"] if self.is_subset else [])]
        return [field for field in needed if not self.value(field)]

    def preview(self) -> Created:
        """Build and check the page without writing it."""
        page_id = self.value("id")
        path = self.existing.path if self.existing else self.view.path_of(page_id)
        text = self._text(self.leads)
        page = read_page(text.encode(), path, self.view.schema)
        assessment = assess(summarize(page), self.view.context(self.today))
        assessment = assessment._replace(findings=once_for_each_section(assessment.findings))
        filled = [".".join(each) for each in self.answers.by_path] if self.existing else None
        return Created(page_id, path, page, assessment, self.notes, self.leads, filled=filled)

    def save(self) -> Created:
        """Write the page, unless its id has been taken meanwhile."""
        with transaction(self._wiki) as tx:
            return self.write(tx)

    def write(self, tx: Transaction) -> Created:
        """Write the page in a transaction that is under way."""
        created, self.view = self.preview(), tx.working()
        old, orphans = self.existing.document.text.encode() if self.existing else None, []
        if not self.existing:
            self.require_free(created.id)
            left = sound_copy(self.view.snapshot.read(copy_path(created.id)))  # by a deleted page
            orphans = [copy_edit(self.view, created.id, left.emptied)] if left else []
        backed, backings = backing_edits(tx, self.view, created.page, self._given)
        tx.write(
            [Edit(created.path, old, created.page.document.text.encode()), *orphans, *backings]
        )
        names = (mark.value for mark in created.assessment.summary.names)
        return created._replace(backed=backed, elsewhere=self.elsewhere(created.id, *names))

    def _text(self, leads: Sequence[str] = ()) -> str:
        if self.existing:
            splicer = self.existing.splicer()
            for field, value in self.answers.by_path.items():
                splicer.set(field, value)
            return self.existing.document._replace(front=splicer.text).text
        name = self.template or PageKind.BENCHMARK
        path = self._own_templates.get(name)
        data = self.view.snapshot.read(path) if path else built_in_templates()[name]
        template = Template(data or b"", path or f"{name}.md", self.view.schema)
        text = template.fill(self.answers.by_path, self.today.isoformat(), self.body)
        comment = _LEADS + "".join(f"#   {url}\n" for url in leads) if leads else ""
        return text.replace("---\n", f"---\n{comment}", 1)

    def _front_matter(self) -> FrontMatter:
        return read_front_matter(self._text().encode(), "the new page", self.view.schema)

    @property
    def _person(self) -> str:
        with suppress(UsageError):  # a draft needs no name yet
            return self._name or signer_name(self._wiki, None)
        return ""

    def _open(self, page_id: str) -> None:
        """Go on from an existing draft, and keep only the answers for its empty fields."""
        page = read_sound_page(
            self.view.content(page_id), self.view.path_of(page_id), self.view.schema
        )
        if self.view.summary(page_id).signoffs.research.is_present:
            message = f"{page.path} is signed, and --from fills in only a draft"
            fix = f"To change it: benchwiki edit {page_id} --set FIELD=VALUE"
            raise Refused(message, fix, code=Code.ALREADY_EXISTS)
        self.existing = page
        for field in map(".".join, list(self.answers.by_path)):
            held = self._held(field)
            if held is not None and self.answers.by_path.pop(tuple(field.split("."))) != held:
                self.notes.append(f"{field} is not empty, so it is kept as it is.")

    def _held(self, field: str) -> Any:
        """Return what the existing draft says in a field, or None."""
        if not (self.existing and self.existing.is_written(tuple(field.split(".")))):
            return None
        return None if is_unknown(value := value_at(self.existing.data, field)) else value

    def _stated(self, field: str) -> Any:
        return self.answers.get(field) if self.answers.has(field) else self._held(field)

    def _take(self, giver: str, values: Mapping[str, object]) -> None:
        """Take the values for the fields that have none, and note where they came from."""
        ours = arxiv_id(arxiv_url(self._stated("paper.arxiv") or ""))
        if ours and (theirs := values.get("paper.arxiv", ours)) != ours:
            self.notes.append(f"{giver} names another paper, arXiv {theirs}, which is left out.")
            values = {f: value for f, value in values.items() if not f.startswith(_OF_THE_PAPER)}
        # A note explains the value beside it, so both come from one file.
        known = (f for f in (*values, *_EXPLAINED, *_EXPLAINED.values()) if self._has(f))
        taken = {_EXPLAINED.get(field, field) for field in known}
        fields = [field for field in values if _EXPLAINED.get(field, field) not in taken]
        for field in fields:
            self.answers.add(field, values[field])
        self.derive()
        self.notes.append(f"{giver} gave: {listed(fields, 30) or 'nothing new'}.")

    def _has(self, field: str) -> bool:
        return self.answers.has(field) or self._held(field) is not None


def _says(value: Any) -> bool:
    """Tell whether a value, or any value of a group, is filled in."""
    return any(map(_says, value.values())) if isinstance(value, dict) else not is_empty(value)
