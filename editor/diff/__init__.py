"""Shows what changed in meaning between two revisions."""
