"""Holds the pieces that the views and commands of several features share."""
