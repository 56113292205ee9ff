-- Yields the `$columns` of `previous`, text by text, best first.
SELECT COLUMNS(lambda name: list_contains($columns::VARCHAR[], name)) FROM previous
ORDER BY position, distance, score DESC, language, tiebreak DESC, translation;
