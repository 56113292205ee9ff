"""Entries in, scores out."""
