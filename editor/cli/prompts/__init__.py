"""The questions that are asked on a terminal. Each of them also has a flag."""
