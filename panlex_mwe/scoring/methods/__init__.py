"""The scoring methods, each in a file or folder of its own, and their registry."""
