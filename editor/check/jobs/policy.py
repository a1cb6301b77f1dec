"""Notices when a branch changes the rules by which it is judged."""

from collections.abc import Iterator

from editor.findings import Finding, Place
from editor.rules.catalogue import RULES_CHANGED
from editor.rules.signoffs.retractions import retraction_file
from editor.wiki.policy import Policy


def changed_rules(old: Policy, new: Policy, since: str) -> Iterator[Finding]:
    """Yield a finding for each file of rules that differs."""
    changed = {}
    if old.settings != new.settings:
        is_lowered = old.settings.is_upgraded and not new.settings.is_upgraded
        lowered = ": `format` is lowered, so history would again decide what is published"
        changed[new.settings_file or old.settings_file] = (
            "the settings change" + lowered * is_lowered
        )
    # By lines, since a checkout may have CRLF where the commit has LF.
    if (old.snapshot.mailmap() or b"").splitlines() != (new.snapshot.mailmap() or b"").splitlines():
        changed[".mailmap"] = "the mailmap changes"
    for entry in set(old.retractions.entries).difference(new.retractions.entries):
        filed, _ = retraction_file(old.settings.retractions_folder, entry)
        changed[filed if entry.id else new.settings.retractions] = (
            "a retraction is removed or altered"
        )
    if old.unsigned != new.unsigned:
        changed[new.settings.unsigned_signoffs] = "the sign-offs that need no signature change"
    if signers := new.settings.signers:
        was, now = ((policy.snapshot.read(signers) or b"").split() for policy in (old, new))
        if was != now:
            changed[signers] = "the signers change"
    fix = f"This run used the rules of {since}. A maintainer should look at the change."
    for path, message in changed.items():
        if RULES_CHANGED.name not in old.settings.ignore:
            yield RULES_CHANGED.finding(str(path), Finding.at(Place(), message, fix, ""))
