"""Holds this feature's jobs, which read and write the wiki and print nothing."""
