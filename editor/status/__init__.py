"""Tells where pages stand, finds them, and says what to do next."""
