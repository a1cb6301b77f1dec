"""Whether a benchmark still tells today's models apart."""
