"""The DuckDB file: its connection, its format and its language varieties."""
