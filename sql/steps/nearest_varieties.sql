-- Yields the varieties with words whose names come closest to an unknown one.
SELECT v.id, v.uid, coalesce(v.english_name, v.name, v.uid), v.expressions, v.common_meanings
FROM alias AS a JOIN langvar AS v ON a.langvar = v.id
WHERE v.expressions > 0
    AND (jaro_winkler_similarity(a.name, fold($name)) > 0.88 OR contains(a.name, ' ' || fold($name)))
GROUP BY ALL
ORDER BY v.expressions DESC, v.uid
LIMIT 5;
