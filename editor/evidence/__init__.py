"""Judges whether a benchmark still tells today's models apart, by its scores and evidence."""
