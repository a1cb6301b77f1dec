"""Reads from Git's history which revision of a page was approved."""
