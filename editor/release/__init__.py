"""Publishes one commit as JSON records, proves a release, and retracts pages."""
