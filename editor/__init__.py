"""benchwiki: the editorial desk of a Git repository of AI-benchmark pages."""

__version__ = "0.1.0"
