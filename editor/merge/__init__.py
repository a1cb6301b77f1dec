"""Merges two revisions of a page for Git, by field and paragraph."""
