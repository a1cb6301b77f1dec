"""Holds what every job starts from: the settings, one view of the tree, and the transaction."""
