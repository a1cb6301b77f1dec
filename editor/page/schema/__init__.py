"""Defines a page's fields, as one value that a wiki's settings can extend."""
