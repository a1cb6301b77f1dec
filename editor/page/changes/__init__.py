"""Describes single changes: where they lie, and how words and data differ."""
