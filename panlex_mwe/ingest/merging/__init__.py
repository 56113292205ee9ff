"""Dictionaries that have been read, into the tables of a database."""
