"""YAML as text: a tree that knows where each value stands, splices, and new values written out."""
