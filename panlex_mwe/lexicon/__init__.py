"""A database in, translations out."""
