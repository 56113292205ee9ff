"""Dumps and dictionaries in, a database out."""
