"""Defines sign-offs, their digests, and who may sign what."""
