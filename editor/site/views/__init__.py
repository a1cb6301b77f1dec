"""Writes the site's files, which link to each other by relative addresses."""
