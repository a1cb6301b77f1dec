"""Judges pages: their sign-offs, findings and states."""
