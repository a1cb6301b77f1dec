"""Digests, and who may sign what."""
