-- Yields the varieties that have words.
SELECT id, uid, coalesce(english_name, name, uid), expressions, common_meanings
FROM langvar WHERE expressions > 0 ORDER BY uid;
