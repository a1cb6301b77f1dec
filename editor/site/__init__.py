"""Builds the static site that readers get, from a release alone."""
