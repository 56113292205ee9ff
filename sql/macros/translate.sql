-- Yields the direct translations of one text, best first.
CREATE MACRO translate(text, source, target) AS TABLE
WITH _asked AS (SELECT text AS _text, source AS _from, target AS _to)
SELECT (SELECT a._text FROM _asked AS a) AS "text", v.uid AS language, e.txt AS translation,
    p.score, 1 AS distance, NULL::VARCHAR AS via
FROM expr AS e
JOIN direct_pairs(
    origin_of((SELECT a._text FROM _asked AS a), (SELECT a._from FROM _asked AS a)),
    varieties((SELECT a._to FROM _asked AS a)), []::INTEGER[], []::INTEGER[]
) AS p ON e.node = p.node
JOIN langvar AS v ON p.langvar = v.id
ORDER BY p.score DESC, v.uid, e.meanings DESC, e.txt;
