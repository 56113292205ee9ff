-- Yields the rows of `previous` that score high enough.
FROM previous WHERE score >= $min_score;
