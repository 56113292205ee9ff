"""Options in, one library call, a table out."""
