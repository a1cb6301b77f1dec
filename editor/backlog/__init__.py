"""The names that still need a page, and who is to write each."""
