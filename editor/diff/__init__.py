"""What changed between two meanings."""
