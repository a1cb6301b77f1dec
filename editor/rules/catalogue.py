"""Lists every rule by name, with those that the readers and `check --since` apply themselves."""

from editor.rules import consistency, content, relations
from editor.rules.registry import Level, Rule
from editor.rules.signoffs import checks as signoffs

_READING = {
    "file": "A page is a regular file that can be opened, not a symbolic link.",
    "encoding": "A file is UTF-8.",
    "limit": "A file has at most 1 MiB, 32 levels of nesting and 50,000 YAML values.",
    "conflict-marker": "No merge conflict is left in the page.",
    "front-matter": "A page starts with its fields, between two `---` lines.",
    "yaml": "The front matter is valid YAML.",
    "duplicate-key": "No key is written twice.",
    "unknown-key": "Every key is in the schema, or in the settings `fields` or `extra_fields`.",
    "derived-key": "`models_covered` is not written in a page: model cards supply it.",
    "required": "`id`, `name` and `category` are given.",
    "id": "An id is 2 to 81 of `a-z`, `0-9` and `_`, and does not start with `_`.",
    "type": "A value has its field's type.",
    "choice": "A choice is one of those listed for its field.",
    "date": "A date is a real one, in a form that its field takes.",
    "url": "An address starts with `http://` or `https://` and holds no spaces.",
    "not-finite": "A number is finite.",
    "ambiguous": "A value has one reading: not `08/09/2026`, nor `1,319` as a score.",
    "too-long": "A summary has at most 220 characters.",
    "settings": "The settings are valid TOML, with known keys and values.",
    "retractions": "Each retraction can be read.",
    "evidence": "Evidence and the reference set follow their schemas; no `candidate_id` repeats, "
    "and no alias points to an alias.",
    "thread": "A file of a thread can be read.",
    "approved-copy": "An approved copy is just as benchwiki wrote it.",
    "citations": "A file of citations can be read.",
    "backlog": "Each line of the backlog, or of a list that is added to it, can be read.",
    "record": "A record is JSON with a `page` and a `body`.",
    "template": "A page template can be filled in.",
    "unknown-kind": "A file given to `new-page --from` is of a kind that it can read.",
    "model-card": "A model card's front matter can be read. `release` checks all cards, "
    "`check --since` those that changed.",
}
REQUIRED_STATE = Rule(
    "required-state", Level.ERROR, "With `check --require`, a page has reached that state."
)
RULES_CHANGED = Rule(
    "rules-changed",
    Level.WARNING,
    "With `check --since`, the settings, signers, mailmap and retractions are those of REV.",
)
UNSEEN_EDIT = Rule(
    "unseen-edit",
    Level.WARNING,
    "With `check --since`, no page with v1 sign-offs is edited in a way that only digest v2 sees. "
    "With `--require` it is an error.",
)
ORPHAN_COPY = Rule(
    "orphan-copy",
    Level.WARNING,
    "An approved copy holds only words of something that the wiki still has.",
)
MISSING_COPY = Rule(
    "missing-copy", Level.WARNING, "An approved page or evidence file has an approved copy."
)
RIVAL_APPROVAL = Rule(
    "rival-approval",
    Level.ERROR,
    "With `check --since`, an approved copy supersedes that of REV, is superseded by it, or has "
    "the same words.",
)
APPROVAL_UNDONE = Rule(
    "approval-undone",
    Level.WARNING,
    "With `check --since`, no approval is reverted and no approved copy is deleted. The finding "
    "shows the words that come back.",
)
OBJECTION_REMOVED = Rule(
    "objection-removed",
    Level.ERROR,
    "With `check --since`, a request for changes stays as it is until an approval lists it.",
)
VOID_CHECK = Rule(
    "void-check",
    Level.WARNING,
    "A check of a statement is as its maker wrote it and, where signatures are required, has a "
    "valid signature. With `--since` and `--require` it is an error.",
)
UNCHECKED_APPROVAL = Rule(
    "unchecked-approval",
    Level.ERROR,
    'With `check --since` and `review_depth = "statements"`, every statement of a newly approved '
    "page is checked.",
)
STILL_NEEDED = Rule(
    "still-needed", Level.ERROR, "With `check --since`, no page that others depend on is deleted."
)
EVIDENCE_UNBOUND = Rule(
    "evidence-unbound",
    Level.WARNING,
    "A review of evidence has a digest that fits the file and, where signatures are required, a "
    "valid signature.",
)
EVIDENCE_SIGNOFF = Rule(
    "evidence-signoff",
    Level.ERROR,
    "No evidence contradicts its approved copy, or is approved over a request for changes. "
    "With `check --since`, none is edited under a typed review, stripped of its digest, or "
    "approved by one of its writers alone. With `--require approved`, changed evidence is signed.",
)
EVIDENCE_ID = Rule(
    "evidence-id",
    Level.WARNING,
    "Evidence that has no page does not go by a page's name or alias, or by nearly its id, while "
    "that page has no evidence.",
)
SCORES_CHANGED = Rule(
    "scores-changed",
    Level.WARNING,
    "With `check --since`, no evidence is deleted, and the reference set and the scores that model "
    "cards had are those of REV. Nobody signs these, so somebody should look.",
)
SCORE_RANGE = Rule(
    "result-range",
    Level.WARNING,
    "A score in evidence or a model card lies in its metric's range. `review --evidence` refuses "
    "one that does not.",
)
REPEATED_MODEL = Rule(
    "repeated-model",
    Level.WARNING,
    "No two model cards have one `model_id`, and evidence gives no result twice. "
    "`review --evidence` refuses a repeat.",
)
STRAY_FILE = Rule(
    "stray-file",
    Level.WARNING,
    "No page, evidence or model card is passed over for its suffix or its folder. "
    "`release --strict` refuses one.",
)
STRAY_RULES = Rule(
    "stray-rules",
    Level.ERROR,
    "No retractions or settings are passed over for their file's name. `release` refuses them.",
)

RULES = {
    rule.name: rule
    for rule in (
        *(Rule(name, Level.ERROR, requirement) for name, requirement in _READING.items()),
        *content.rule.checks,
        *consistency.rule.checks,
        *relations.rule.checks,
        *signoffs.rule.checks,
        REQUIRED_STATE,
        RULES_CHANGED,
        UNSEEN_EDIT,
        ORPHAN_COPY,
        MISSING_COPY,
        RIVAL_APPROVAL,
        APPROVAL_UNDONE,
        OBJECTION_REMOVED,
        VOID_CHECK,
        UNCHECKED_APPROVAL,
        STILL_NEEDED,
        EVIDENCE_UNBOUND,
        EVIDENCE_SIGNOFF,
        EVIDENCE_ID,
        SCORES_CHANGED,
        SCORE_RANGE,
        REPEATED_MODEL,
        STRAY_FILE,
        STRAY_RULES,
    )
}
