"""Reading conflict markers as a person would."""

import re

_CONFLICT = re.compile(r"<<<<<<< \S+\r?\n(.*?)=======\r?\n(.*?)>>>>>>> [^\n]+\n", re.DOTALL)


def conflicts(text):
    return _CONFLICT.findall(text)


def resolved(text, side):
    return _CONFLICT.sub(lambda found: found[1 if side == "ours" else 2], text)
