-- Yields the `$columns` of `previous`, text by text and language by language, best first.
SELECT COLUMNS(lambda name: list_contains($columns::VARCHAR[], name)) FROM previous
ORDER BY position, language_position, distance, merit DESC, tiebreak DESC, translation;
