"""Holds all the code that exists to open what earlier releases stored. It is never extended."""
