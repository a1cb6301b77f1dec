"""Findings, and from them a page's state."""
