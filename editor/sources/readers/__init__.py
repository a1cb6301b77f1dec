"""Reads each kind of document into passages."""
