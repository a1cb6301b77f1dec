"""Starts a wiki, or takes over one that was kept by hand."""
