-- Yields the distance-2 translations of one text, language by language, best first.
CREATE MACRO translate_via_pivot(text, source, target) AS TABLE
WITH _asked AS (SELECT text AS _text, source AS _from, target AS _to),
_origin AS MATERIALIZED (
    FROM origin_of((SELECT a._text FROM _asked AS a), (SELECT a._from FROM _asked AS a))
)
SELECT (SELECT a._text FROM _asked AS a) AS "text", v.uid AS language, p.txt AS translation,
    p.score, 2 AS distance, p.via, (SELECT g.txt FROM _origin AS g) AS entry, p.pivot_score
FROM pivot_rows(
    (SELECT list(g.node) FROM _origin AS g),
    (SELECT list(w.id) FROM langvar AS w), varieties((SELECT a._to FROM _asked AS a)),
    []::STRUCT(origin INTEGER, langvar INTEGER)[], []::INTEGER[], []::INTEGER[], true, true
) AS p
JOIN langvar AS v ON p.langvar = v.id
ORDER BY v.uid, p.pivot_score DESC, p.meanings DESC, p.txt;
