"""Fetch the dump, its mirror, the open dictionaries and the gold sets."""

from panlex_mwe.downloads.fetching import download

__all__ = ["download"]
