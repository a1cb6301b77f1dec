"""Reads and changes the backlog."""
