"""Gold data, cross-validation and statistics."""
