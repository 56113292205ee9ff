"""Dumps in, translations out. Only this folder opens the database."""
