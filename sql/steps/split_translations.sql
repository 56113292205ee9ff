-- Yields the few best translations of each node into each target, in lower case and without accents.
WITH linked AS MATERIALIZED (
    SELECT s.origin, d.langvar, d.node, count(*) AS meanings
    FROM denotation AS d
    JOIN (
        SELECT x.node AS origin, x.meaning
        FROM sense AS x JOIN (SELECT unnest($origins::INTEGER[]) AS node) AS o ON x.node = o.node
        WHERE NOT list_contains($crowded::INTEGER[], x.meaning)
    ) AS s ON d.meaning = s.meaning
    JOIN (SELECT unnest($targets::INTEGER[]) AS langvar) AS t ON d.langvar = t.langvar
    WHERE d.node <> s.origin
    GROUP BY ALL
),
best AS MATERIALIZED (
    FROM linked
    QUALIFY row_number() OVER (PARTITION BY origin, langvar ORDER BY meanings DESC, node) <= $most
)
SELECT b.origin, b.langvar, strip_accents(lower(e.txt)) AS txt
FROM expr AS e JOIN best AS b ON e.node = b.node
WHERE length(e.txt) BETWEEN 1 AND $longest;
