"""Serves the reviewer's work to a browser. It calls the jobs, and holds no rules."""
