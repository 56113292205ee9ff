-- Yields the label of each staged source, and its number of meanings.
SELECT s.label, count(DISTINCT w.meaning)
FROM staged_word AS w JOIN staged_source AS s ON w.source = s.id
GROUP BY s.id, s.label ORDER BY s.id DESC;
