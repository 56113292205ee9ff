"""The layouts of a dump, one to a file."""
