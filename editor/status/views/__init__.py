"""Formats this feature's results for people and programs."""
