-- Yields the direct translations of one text, language by language, best first.
CREATE MACRO translate(text, source, target) AS TABLE
WITH _asked AS (SELECT text AS _text, source AS _from, target AS _to),
_origin AS MATERIALIZED (
    FROM origin_of((SELECT a._text FROM _asked AS a), (SELECT a._from FROM _asked AS a))
)
SELECT (SELECT a._text FROM _asked AS a) AS "text", v.uid AS language, e.txt AS translation,
    p.score, 1 AS distance, NULL::VARCHAR AS via, (SELECT g.txt FROM _origin AS g) AS entry,
    NULL::DOUBLE AS pivot_score
FROM expr AS e
JOIN direct_pairs(
    (SELECT list(g.node) FROM _origin AS g),
    varieties((SELECT a._to FROM _asked AS a)), []::INTEGER[], []::INTEGER[], true
) AS p ON e.node = p.node
JOIN langvar AS v ON p.langvar = v.id
ORDER BY v.uid, p.score DESC, e.meanings DESC, e.txt;
