"""Reads and edits a page: its YAML text, its Markdown, its schema and its meaning."""
