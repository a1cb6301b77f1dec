"""Parses YAML into a tree with source offsets, edits it in place, and writes new values."""
