"""Prepares a claim's value for looking up, with its label and the values beside it."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from editor.claims.agreement import Fit, fit
from editor.claims.claim import Claim, Kind
from editor.claims.labels import (
    BACKGROUND,
    Label,
    label_of,
    labels_in,
    merged,
    thing_counted,
    words_in,
)
from editor.claims.values import Value, values_in

# A field that holds a bare value has no sentence. These are the words that sources put beside it,
# and the field in which the page explains it.
FIELDS = {
    "dataset.size": ("items tasks total size", "dataset.size_note"),
    "metric.min_score": ("minimum lowest", ""),
    "metric.max_score": ("maximum perfect", ""),
    "metric.random_baseline": ("random chance guess", "metric.baseline_note"),
    "metric.human_baseline": ("human expert people", "metric.baseline_note"),
    "saturation.top_score": ("best score", "saturation.note"),
    "saturation.as_of": ("results leaderboard", "saturation.note"),
    "paper.year": ("year arxiv", ""),
    "paper.arxiv": ("arxiv eprint", "paper.title"),
    "publisher.org": ("authors university institute lab team developed copyright", ""),
    "metric.name": ("metric score", ""),
    "released": ("released", ""),
    "last_updated": ("updated changelog", ""),
}
_SCORES = ("metric.", "saturation.")


class Query(NamedTuple):
    """Asks whether a source states this value of this thing."""

    value: Value
    label: Label
    field: str = ""  # its path, if the value is all that a field holds
    neighbours: tuple[tuple[Value, Label], ...] = ()  # the other values of its sentence
    explained: frozenset[str] = frozenset()  # the forms of the parts that the page gives for it
    unrelated: frozenset[str] = frozenset()  # the sources that never name the benchmark
    counts: frozenset[str] = frozenset()  # names for the things that the value counts


def query_of(claim: Claim, fields: Mapping[str, Any]) -> Query | None:
    """Return the query for a claim, or None for a name, which is looked up as text."""
    values = values_in(claim.text)
    labels = (_adjusted(label, fields) for label in labels_in(claim.text, values))
    labelled = list(zip(values, labels, strict=True))
    for value, label in labelled:
        if (value.start, value.written) != (claim.start, claim.value):
            continue
        if claim.value == claim.text and not claim.path.startswith("body"):
            return _field_query(claim, value, fields)
        field = claim.path if claim.path == "dataset.license" and len(values) == 1 else ""
        others = tuple(pair for pair in labelled if pair[0] != value)
        counts = thing_counted(claim.text, value)
        return Query(value, label, field, others, counts=counts)
    return None


def _field_query(claim: Claim, value: Value, fields: Mapping[str, Any]) -> Query:
    words, note_path = FIELDS.get(claim.path, (claim.path.rpartition(".")[2], ""))
    if claim.kind is Kind.NUMBER:
        is_percent = claim.path.startswith(_SCORES) and "%" in _text_at(fields, "metric.unit")
        value = value._replace(kind=Kind.NUMBER, is_percent=is_percent)
        if claim.path.startswith(_SCORES) and value.step == 1 and not is_percent:
            value = value._replace(step=Decimal("0.1"))  # a field's 85.0 is read as 85
    note = _text_at(fields, note_path)
    noted = values_in(note)
    labelled = zip(noted, labels_in(note, noted), strict=True)
    same = (pair for pair in labelled if fit(value, pair[0]) > Fit.VAGUE)
    in_note, explained = next(same, (value, {}))
    if value.kind is Kind.DATE:
        value = in_note  # which may give the day of a field's month
    metric = _text_at(fields, "metric.name") if claim.path == "saturation.top_score" else ""
    if claim.path == "paper.arxiv":  # any paper's id stands beside "arXiv"
        words, explained = "", label_of(note)
    label = merged((label_of(words), explained, label_of(f"{note} {metric}", BACKGROUND)))
    # A harness mostly counts one split, which does not contradict the size of the whole.
    splits = values_in(_text_at(fields, "dataset.splits")) if claim.path == "dataset.size" else ()
    forms = frozenset(split.form for split in splits if len(splits) > 1)
    return Query(value, _adjusted(label, fields), claim.path, explained=forms)


def _adjusted(label: Label, fields: Mapping[str, Any]) -> Label:
    """Mute the benchmark's name, which stands beside all its values alike."""
    name = set(words_in(fields.get("name", "").partition(" (")[0]))
    most = 2 * BACKGROUND / max(len(name), 1)
    return label | {word: min(label[word], most) for word in name if word in label}


def _text_at(fields: Mapping[str, Any], path: str) -> str:
    group, _, name = path.partition(".")
    return str(fields.get(group, {}).get(name, ""))
