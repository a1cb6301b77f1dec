"""The three-way merge of a page."""
