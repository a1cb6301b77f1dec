"""Serves this feature's screens at the desk."""
