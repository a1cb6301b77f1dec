"""Writes a new page from a template and answers, which the interview or the caller gives."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from editor.author.template import Template
from editor.errors import Code, Refused, UsageError
from editor.findings import errors_in
from editor.page.document import has_front_matter
from editor.page.reader import FrontMatter, Page, read_front_matter, read_page
from editor.page.schema.answers import Answers
from editor.page.schema.standard import PageKind
from editor.page.yamltext.scalars import is_empty
from editor.rules.content import once_for_each_section
from editor.rules.copies import copy_path, sound_copy
from editor.rules.state import Assessment, assess
from editor.rules.summary import summarize
from editor.sources.prefill.sheet import id_from_name
from editor.store.files import read_file
from editor.store.templates import built_in_templates
from editor.text import did_you_mean, listed, quoted
from editor.wiki.arguments import job
from editor.wiki.copy_edits import copy_edit
from editor.wiki.transaction import Edit, Transaction, transaction
from editor.wiki.wiki import Wiki, today


class Created(NamedTuple):
    """A new page, with its findings and the notes for its author."""

    id: str
    path: str
    page: Page
    assessment: Assessment
    notes: list[str]


class Draft:
    """Collects the answers for a new page. Nothing is written until `save`."""

    def __init__(self, wiki: Wiki) -> None:
        self._wiki = wiki
        self.view = wiki.working()
        self.today = today()
        self.answers = Answers(self.today, self.view.schema)
        self.notes: list[str] = []
        self.template: str | None = None
        self.body: str | None = None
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
        if self.answers.get("id"):
            self.require_free(self.answers.get("id"))
        for path in prefill_from:
            if re.match(r"https?:/", os.fspath(path)):
                raise UsageError(
                    "--from reads files, not addresses",
                    "Download the file first.",
                    code=Code.INVALID_ARGUMENT,
                )
            self._prefill(self._wiki.start / path)

    def require_free(self, page_id: str) -> None:
        """Refuse an id that a page has, in any letter case, or had before."""
        if any(page_id == other.lower() for other in self.view.paths):
            message = f"{self.view.path_of(page_id)} exists, and is never overwritten"
            raise Refused(
                message, "Edit that page, or choose another id.", code=Code.ALREADY_EXISTS
            )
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

    def suggested_id(self) -> str:
        """Make an id from the name, or return an empty string if it gives none."""
        return id_from_name(self.answers.get("name") or "")

    def from_family(self) -> dict[str, Any]:
        """Offer the category, publisher and paper of a subset's family, if the draft lacks them."""
        with suppress(Refused):
            if self.is_subset and (family := self.value("lineage.family")) in self.view.paths:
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
        value: Any = front.data
        for step in field.split("."):
            value = value.get(step)  # a wiki's own field is there only if it is written
        return None if is_empty(value) else value

    def missing(self) -> list[str]:
        """List the required fields that have no value yet."""
        needed = ["id", "name", "category", *(["lineage.family"] if self.is_subset else [])]
        return [field for field in needed if not self.value(field)]

    def preview(self) -> Created:
        """Build and check the page without writing it."""
        page_id = self.value("id")
        path, text = self.view.path_of(page_id), self._text()
        page = read_page(text.encode(), path, self.view.schema)
        assessment = assess(summarize(page), self.view.context(self.today))
        assessment = assessment._replace(findings=once_for_each_section(assessment.findings))
        return Created(page_id, path, page, assessment, self.notes)

    def save(self) -> Created:
        """Write the page, unless its id has been taken meanwhile."""
        with transaction(self._wiki) as tx:
            return self.write(tx)

    def write(self, tx: Transaction) -> Created:
        """Write the page in a transaction that is under way."""
        created, self.view = self.preview(), tx.working()
        self.require_free(created.id)
        left = sound_copy(self.view.snapshot.read(copy_path(created.id)))  # by a deleted page
        orphans = [copy_edit(self.view, created.id, left.emptied)] if left else []
        tx.write([Edit(created.path, None, created.page.document.text.encode()), *orphans])
        return created

    def _text(self) -> str:
        name = self.template or PageKind.BENCHMARK
        path = self._own_templates.get(name)
        data = self.view.snapshot.read(path) if path else built_in_templates()[name]
        template = Template(data or b"", path or f"{name}.md", self.view.schema)
        return template.fill(self.answers.by_path, self.today.isoformat(), self.body)

    def _front_matter(self) -> FrontMatter:
        return read_front_matter(self._text().encode(), "the new page", self.view.schema)

    def _prefill(self, path: Path) -> None:
        from editor.sources.prefill.reading import read_prefill

        found = read_prefill(path, lambda each: read_file(Path(each)))
        # A note explains the values beside it, so both come from one file.
        taken = {_unit(".".join(known)) for known in self.answers.by_path}
        fields = [f for f in found.values if not self.answers.has(f) and _unit(f) not in taken]
        for field in fields:
            self.answers.add(field, found.values[field])
        self.notes.append(
            f"{path.name} ({found.kind}) gave: {listed(fields, 30) or 'nothing new'}."
        )
        self.notes += found.notes


def _unit(field: str) -> str:
    """Return the field that a note explains, and any other field as it is."""
    return {
        "dataset.size_note": "dataset.size",
        "metric.baseline_note": "metric.human_baseline",
    }.get(field, field)


def _says(value: Any) -> bool:
    """Tell whether a value, or any value of a group, is filled in."""
    return any(map(_says, value.values())) if isinstance(value, dict) else not is_empty(value)


@job
def new_page(
    wiki: Wiki,
    page_id: str | None = None,
    values: Mapping[str, object] | Iterable[tuple[str, object]] = (),
    *,
    template: str | None = None,
    body: str | None = None,
    prefill_from: Iterable[str | os.PathLike[str]] = (),
) -> Created:
    """Write a draft, asking nothing. `values` goes by dotted field name."""
    with transaction(wiki) as tx:
        draft = Draft(tx)
        pairs = values.items() if isinstance(values, Mapping) else values
        draft.start(page_id, template, pairs, body, prefill_from)
        if offer := draft.from_family():
            for field, value in offer.items():
                draft.answers.add(field, value)
            draft.notes.append(f"Taken from its family: {', '.join(offer)}.")
        if missing := draft.missing():
            example = f"ID (such as {draft.suggested_id()})" if draft.suggested_id() else "ID"
            flags = (example if field == "id" else f"--set {field}=VALUE" for field in missing)
            message = f"the new page has no {', '.join(missing)}"
            raise UsageError(message, f"Give: {' '.join(flags)}", code=Code.INVALID_ARGUMENT)
        findings = draft.preview().assessment.findings
        draft.notes += [
            f"{f.field}: {f.message}. {f.fix}" for f in findings if f.rule == "missing-page"
        ]
        if errors := errors_in(findings):
            raise Refused("the new page would have errors, so it was not written", findings=errors)
        names = [draft.value("id"), draft.value("name"), *(draft.value("aliases") or [])]
        draft.notes[:0] = [f"{sentence}." for sentence in draft.lookalikes(*names).values()]
        return draft.write(tx)
