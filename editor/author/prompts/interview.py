"""Asks the questions of `new-page`, which all come from the schema."""

from typing import Any

from editor.author.jobs.draft import Created, Draft
from editor.author.views import preview_text
from editor.errors import Refused, Unreadable
from editor.page.schema.answers import read_answer
from editor.page.schema.schema import Schema
from editor.page.schema.spec import FieldSpec
from editor.page.schema.traits import Trait
from editor.page.yamltext.emit import inline_yaml
from editor.page.yamltext.scalars import is_empty
from editor.team.views import overlap_warnings
from editor.text import listed
from editor.ui import asking, terminal
from editor.ui.errors import note_lines, warning_line
from editor.ui.lines import Span

_KINDS = {
    "benchmark": "one benchmark",
    "family": "a group of benchmarks, such as MMLU",
    "subset": "one part of a family",
}
_ESSENTIALS = ("category", "summary", "measures")
_LOOSE = ("subcategory", "status", "task_format", "tags", "released", "last_updated")


def _optional_questions(schema: Schema) -> dict[str, tuple[str, ...]]:
    """Return the fields that can be filled in after the essentials, under a title for each set."""
    own = tuple(field.name for field in schema.own_fields)
    questions = {f"this wiki's own: {listed(own, 4)}.": own} if own else {}
    questions |= {
        "details: Status, task format, tags and dates.": _LOOSE,
        "links: Its leaderboard and its code.": ("leaderboard_url", "repo_url"),
    }
    groups = (schema.fields[name] for name in schema.open_groups)
    return questions | {
        f"{group.name}: {group.help}": tuple(
            member.name for member in group.members.values() if not member.has(Trait.OPTIONAL)
        )
        for group in groups
    }


class Interview:
    """Fills in a draft by asking for what it does not have yet."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._answers = draft, draft.answers
        self._schema = draft.view.schema
        self._pointed_out: set[str] = set()
        self._notes_shown = 0
        self._derived: set[str] = set()

    def run(self) -> Created:
        """Ask until the draft is written, and raise `Refused` if the user quits."""
        self._show_notes()
        terminal.show(
            [
                Span(
                    "Enter leaves an optional field unknown. Ctrl-C stops, and writes nothing.",
                    "dim",
                )
            ]
        )
        self._names()
        self._kind()
        for field in _ESSENTIALS:
            self._unless_answered(field)
        self._sources()
        while True:
            for fields in asking.check("Fill in more now?", _optional_questions(self._schema)):
                for field in fields:
                    if field not in self._derived:
                        self._field(field)
            terminal.show(preview_text(preview := self._draft.preview(), terminal.width()))
            choices = {
                "w": f"Write {preview.path}",
                "m": "Fill in more",
                "e": "Change the essentials",
                "q": "Quit without writing",
            }
            while (choice := asking.menu("Ready?", choices, "w")) == "e":
                for field in ("name", "aliases", *_ESSENTIALS):
                    self._field(field)
                terminal.show(preview_text(self._draft.preview(), terminal.width()))
            if choice == "w":
                return self._draft.save()
            if choice == "q":
                raise Refused("nothing was written")

    def _show_notes(self) -> None:
        terminal.show(note_lines(self._draft.notes[self._notes_shown :]))
        self._notes_shown = len(self._draft.notes)

    def _look_up(self) -> None:
        self._draft.look_up()
        self._show_notes()

    def _names(self) -> None:
        is_open = not (self._answers.has("id") or self._answers.has("name"))
        assigned = self._draft.next_assigned() if is_open else None
        if assigned and asking.confirm(f"Start {assigned}, your next assignment?", default=True):
            self._answers.add("id", assigned)
            self._look_up()
        self._point_out(self._answers.get("id"), self._answers.get("name"))
        self._unless_answered("name")
        self._point_out(self._answers.get("name"))
        self._look_up()
        if not self._answers.has("id") or self._id_problem(self._answers.get("id")):
            default = self._draft.suggested_id()
            typed = asking.text(
                "id", self._schema.by_name["id"].help, default=default, problem=self._id_problem
            )
            self._answers.add("id", typed)
            self._point_out(typed)
            self._look_up()
        if not self._draft.entry:
            self._unless_answered("aliases")
        self._point_out(*self._answers.get("aliases") or ())

    def _point_out(self, *names: str | None) -> None:
        found = self._draft.lookalikes(*filter(None, names))
        if fresh := [sentence for page, sentence in found.items() if page not in self._pointed_out]:
            self._pointed_out |= found.keys()
            terminal.show(map(warning_line, fresh))
            if not asking.confirm("Is yours a different benchmark?", default=False):
                page = self._draft.view.path_of(next(iter(found)))
                raise Refused("nothing was written", f"Edit {page} instead.")
        begun = self._draft.elsewhere(*filter(None, names))
        if rows := [row for row in begun if row.id not in self._pointed_out]:
            self._pointed_out |= {row.id for row in rows}
            terminal.show(map(warning_line, overlap_warnings(rows)))
            if not asking.confirm("Start yours all the same?", default=False):
                raise Refused("nothing was written")

    def _id_problem(self, typed: str) -> str | None:
        try:
            self._draft.require_free(read_answer(self._schema.by_name["id"], typed))
        except Refused as error:
            return f"{error.message}. {error.fix}"
        return None

    def _kind(self) -> None:
        draft = self._draft
        if not draft.template:
            titles = {
                f"{name} ({_KINDS.get(name, 'a template of this wiki')})": name
                for name in draft.templates
            }
            draft.template = asking.select("template", "What kind of page is it?", titles)
        if draft.is_subset and not draft.value("lineage.family"):
            self._field("lineage.family", required=True)
        if offer := draft.from_family():
            question = f"Take these from {draft.value('lineage.family')}: {', '.join(offer)}?"
            if asking.confirm(question, default=True):
                for field, value in offer.items():
                    self._answers.add(field, value)

    def _sources(self) -> None:
        members = self._schema.fields["sources"].members
        if leads := {url: url for url in self._draft.leads}:
            for url in asking.check("Which of these leads have you opened?", leads):
                self._answers.add("sources", {"url": url})
        while True:
            count = len(self._answers.get("sources") or ())
            hint = f"{members['url'].help} Enter if there are no more."
            if not (url := self._typed(f"source {count + 1}", members["url"], hint, "")):
                return
            title = self._typed("  title", members["title"], members["title"].help, "")
            day = self._typed(
                "  accessed", members["accessed"], members["accessed"].help, str(self._draft.today)
            )
            self._answers.add("sources", {"url": url, "title": title, "accessed": day})

    def _unless_answered(self, field: str) -> None:
        if not self._answers.has(field):
            self._field(field)

    def _field(self, field: str, *, required: bool = False) -> None:
        spec, current = self._schema.by_name[field], self._draft.value(field)
        value = read_answer(spec, self._ask(spec, current, required=required))
        # An own field that is written, even empty, is in the record.
        if not (spec.has(Trait.OWN) and is_empty(value) and current is None):
            self._answers.by_path[spec.path] = value
        before = self._answers.get("paper.url")
        self._draft.derive()
        self._derived = {"paper.url"} if self._answers.get("paper.url") != before else set()

    def _ask(self, spec: FieldSpec, current: Any, *, required: bool) -> str:
        assert spec.kind
        choices = {name: name for name in spec.kind.choices}
        if spec.kind.label == "boolean" and not spec.is_list:
            choices = {"unknown": "", "yes": "true", "no": "false"}
            current = "" if current is None else inline_yaml(current)
        elif spec.is_list or not choices:
            among = f" Any of: {', '.join(choices)}." if choices else ""
            hint = spec.help + (f"{among} Put commas between them." if spec.is_list else "")
            return self._typed(spec.name, spec, hint.strip(), _as_typed(current), required=required)
        elif spec.has(Trait.OWN):
            choices = {"(unknown)": "", **choices}
        elif spec.required and not current:
            choices = {"(choose one)": "", **choices}  # Enter on the first choice would be a guess
        hint = f"{spec.help} Type or use the arrow keys.".lstrip()
        while not (value := asking.select(spec.name, hint, choices, current)) and spec.required:
            pass
        return str(value)

    def _typed(
        self, label: str, spec: FieldSpec, hint: str, default: str, *, required: bool = False
    ) -> str:
        def problem(typed: str) -> str | None:
            try:
                is_missing = is_empty(read_answer(spec, typed)) and required
            except Unreadable as error:
                return f"{spec.name} {error.message}. {error.fix}"
            return f"{spec.name} is needed here." if is_missing else None

        ids = list(self._draft.view.paths) if spec.path[0] == "lineage" else []
        return asking.text(label, hint, default=default, problem=problem, words=ids).strip()


def _as_typed(value: Any) -> str:
    if isinstance(value, list):
        items = list(map(_as_typed, value))
        return inline_yaml(value) if any("," in item for item in items) else ", ".join(items)
    return "" if value is None else " ".join(str(value).split())
