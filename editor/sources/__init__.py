"""Fetches cited sources, and reads them into passages."""
