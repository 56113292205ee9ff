-- Yields every direct translation from one variety into others. Pairs are symmetric, so they are
-- sought from the smaller side, which is the targets' when `$reverse` is set.
WITH pairs AS (
    SELECT CASE WHEN $reverse THEN node ELSE origin END AS origin,
        CASE WHEN $reverse THEN origin ELSE node END AS node, score, sources
    FROM direct_pairs(
        (SELECT list(e.node) FROM expr AS e ANTI JOIN variant AS v ON $merge AND e.node = v.node AND v.node <> v.main
            WHERE list_contains($starts::INTEGER[], e.langvar)),
        $ends::INTEGER[], $omit::INTEGER[], []::INTEGER[], $merge
    )
)
SELECT p.origin, e.langvar, e.txt, p.score, 1 AS distance, NULL::VARCHAR AS via, p.sources,
    e.meanings AS tiebreak, NULL::DOUBLE AS pivot_score
FROM expr AS e JOIN pairs AS p ON e.node = p.node;
