"""Lets researchers write, sign, correct and rename pages."""
