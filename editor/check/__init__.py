"""Finds everything that is wrong with a wiki or a branch, in one run."""
