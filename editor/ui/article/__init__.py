"""Renders a page as a reader sees it, for the desk, the HTML diff and the site."""
