"""A page: its schema, how it is read and written, and its meaning."""
