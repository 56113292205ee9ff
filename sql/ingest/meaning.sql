-- Yields, in `meaning`, the meanings that still have a denotation.
INSERT INTO meaning SELECT DISTINCT meaning, source FROM denotation ORDER BY meaning;
