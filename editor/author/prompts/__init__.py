"""Asks this feature's questions in a terminal. Each question also has a flag."""
