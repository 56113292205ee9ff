"""Users' tables: one reader and one writer."""
