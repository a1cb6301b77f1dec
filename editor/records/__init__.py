"""A release's files as data."""
