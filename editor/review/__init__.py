"""Lets reviewers read pages, and approve them or send them back."""
