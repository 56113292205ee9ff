-- Yields the varieties that each name fits best, largest first.
SELECT n.typed, v.id, v.uid, coalesce(v.english_name, v.name, v.uid), v.expressions, v.common_meanings
FROM langvar AS v JOIN named_varieties($names::VARCHAR[]) AS n ON v.id = n.langvar
ORDER BY v.expressions DESC, v.uid;
