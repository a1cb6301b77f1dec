"""Rewords a job's advice for the desk, which has controls where a command has flags."""

import re

# Each pattern is a phrase of some job's error. They are tried in this order.
_PHRASES = {
    r"^--request-changes (?=is)": "the note ",
    r"^--(reason) (?=is)": r"the \1 ",
    r"^--suggest\b": "a suggestion",
    r"^--match\b": "“Place”",
    r"^--expect .* is not a digest.*": "the form does not say what was on your screen",
    r"^Give the (digest|one) from: .*": "Reload, and try again.",
    r"^List them: benchwiki claims .*": "Reload, and try again.",
    r"^Pick one with --match NUMBER": "Put its number under “Place”",
    r"Add: --on (\S+)$": r"Choose \1 under “On”.",
    r"^Add --on FIELD or --quote WORDS": "Choose a field under “On”, or fill in “Words”",
    r"^Add --quote WORDS": "Fill in “Words”",
    r"use --quote\.": "fill in “Words”.",
    r"benchwiki comment \S+ TEXT --reply \w+ --resolve": "press “Resolve” in the thread.",
    r"benchwiki comment \S+ TEXT --reply \w+ --reopen": "press “Reopen” in the thread.",
    r"benchwiki retract (?!--)\S+ --reason TEXT": "use “Retract” on its page",
    r"(has to run|runs): benchwiki review (--evidence )?\S+$": "has to review it.",
    r": benchwiki review \S+ --jointly$": ", by approving jointly.",
    r"each add --jointly": "each approve jointly",
    r": benchwiki review (--evidence )?\S+$": ".",
    r"(?<=benchwiki )(amend \S+) --reason TEXT": r"\1",
    r"use --allow-private": "start the desk as: benchwiki desk --allow-private",
}


def in_desk_words(text: str) -> str:
    """Return a message or a fix with controls for its flags, and without advice on other flags.

    A whole command stays, as some things can be done only in a terminal.
    """
    return "\n".join(filter(None, map(_reworded, text.splitlines())))


def _reworded(line: str) -> str:
    if line.startswith(" "):  # an excerpt from the page
        return line
    for phrase, wording in _PHRASES.items():
        line = re.sub(phrase, wording, line)
    sentences = re.split(r"(?<=\.) (?=[A-Z])", line)
    return " ".join(each for each in sentences if not _is_about_a_flag(each))


def _is_about_a_flag(sentence: str) -> bool:
    is_advice = sentence[:1].isupper()  # a message starts in lower case, and is never left out
    own_words = re.sub(r'".*"|\b(benchwiki|git) .*', "", sentence)
    return is_advice and bool(re.search(r"(?<![\w-])--[a-z]", own_words))
