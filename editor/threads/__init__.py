"""Keeps comments on pages, and applies the changes that they suggest."""
