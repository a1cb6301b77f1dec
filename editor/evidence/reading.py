"""Reads a wiki's evidence and reference set, and reports every error in one run."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from pydantic import ValidationError

from editor.errors import Refused, Unreadable
from editor.evidence.model import Evidence, ReferenceSet
from editor.findings import Finding
from editor.page.schema.explain import explain
from editor.page.schema.kinds import Group
from editor.page.yamltext.jsonfile import JsonFile
from editor.page.yamltext.tree import Path
from editor.text import did_you_mean, quoted, tidy

Model = TypeVar("Model", bound=Group)
File = tuple[str, bytes]


class EvidenceSet(NamedTuple):
    """Holds all of a wiki's evidence, and its reference set."""

    evidence: dict[str, Evidence]  # by candidate id
    reference: ReferenceSet | None
    files: dict[str, JsonFile]  # the file of each piece of evidence


def read_evidence_set(evidence_files: Iterable[File], reference_file: File | None) -> EvidenceSet:
    """Read every file, or raise `Refused` with the findings of all of them."""
    findings: list[Finding] = []
    evidence: dict[str, Evidence] = {}
    files: dict[str, JsonFile] = {}
    for file, item in _read_each(Evidence, evidence_files, findings):
        if earlier := files.get(item.candidate_id):
            message = f"{earlier.path} is evidence for {item.candidate_id} too"
            findings.append(file.finding(("candidate_id",), message, "Keep one file for each id."))
        else:
            evidence[item.candidate_id], files[item.candidate_id] = item, file
    for item in evidence.values():
        target = evidence.get(item.canonical_id)
        if item.is_alias and target and target.is_alias:
            message = f"{target.candidate_id} is itself an alias, of {target.canonical_id}"
            fix = "Point canonical_id at the benchmark itself."
            findings.append(files[item.candidate_id].finding(("canonical_id",), message, fix))
    reference = None
    for file, reference in _read_each(ReferenceSet, filter(None, [reference_file]), findings):
        findings += _repeated_models(file, reference)
    if findings:
        raise Refused("the eligibility evidence has errors", findings=sorted(findings))
    return EvidenceSet(evidence, reference, files)


def evidence_in(data: bytes) -> Evidence | None:
    """Read one revision of an evidence file, or return None if it has errors."""
    return next((evidence for _, evidence in _read_each(Evidence, [("", data)], [])), None)


def _read_each(
    model: type[Model], files: Iterable[File], findings: list[Finding]
) -> Iterator[tuple[JsonFile, Model]]:
    for path, data in files:
        try:
            file = JsonFile(data, path, "evidence")
            if isinstance(file.data, dict):
                file.data.pop("$schema", None)  # text editors add it
            yield file, model.model_validate(file.data)
        except Unreadable as error:
            findings.append(error.finding)
        except ValidationError as error:
            found = explain(error, "the file", partial(_fix_for_unknown_key, model))
            findings += (file.finding(at, finding.message, finding.fix) for at, finding in found)


def _fix_for_unknown_key(model: type[Group], path: Path) -> str:
    schema = model.model_json_schema()
    keys = {key for part in (schema, *schema["$defs"].values()) for key in part["properties"]}
    return did_you_mean(str(path[-1]), sorted(keys - {path[-1]}), "Delete it.")


def _repeated_models(file: JsonFile, reference: ReferenceSet) -> Iterator[Finding]:
    seen = set()
    for index, model in enumerate(reference.models):
        if (key := (tidy(model.model_id), tidy(model.domain))) in seen:
            message = f"{quoted(model.model_id)} is listed twice for {quoted(model.domain)}"
            yield file.finding(("models", index, "model_id"), message, "Keep one of the two.")
        seen.add(key)
