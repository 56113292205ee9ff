-- Yields the ids of the varieties in a comma-separated list of names, or fails with the candidates.
CREATE MACRO varieties(_names) AS (
    SELECT list_distinct(flatten(list(m._ids))) FROM (
        SELECT CASE
            WHEN lower(trim(n.typed)) = 'all' THEN (SELECT list(w.id) FROM langvar AS w WHERE w.expressions > 0)
            WHEN count(v.id) = 1 THEN list(v.id)
            WHEN count(v.id) = 0 THEN error('unknown language "' || n.typed || '"; see the view languages')
            ELSE error('"' || n.typed || '" could be ' || string_agg(v.uid, ', ' ORDER BY v.uid))
        END AS _ids
        FROM named_varieties(string_split(_names, ',')) AS n
        LEFT JOIN langvar AS v ON n.langvar = v.id
        GROUP BY n.typed
    ) AS m
);
