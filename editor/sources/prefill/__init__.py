"""Reads the first values of a new page from a file that already describes the benchmark."""
