"""Notices when a source no longer says what was recorded of it."""
