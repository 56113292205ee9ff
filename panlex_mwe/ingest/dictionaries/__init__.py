"""Dictionaries in: a file for each format, all yielding the same batches."""
