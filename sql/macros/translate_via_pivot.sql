-- Yields the distance-2 translations of one text, best first.
CREATE MACRO translate_via_pivot(text, source, target) AS TABLE
WITH _asked AS (SELECT text AS _text, source AS _from, target AS _to)
SELECT (SELECT a._text FROM _asked AS a) AS "text", v.uid AS language, p.txt AS translation,
    p.score, 2 AS distance, p.via
FROM pivot_rows(
    origin_of((SELECT a._text FROM _asked AS a), (SELECT a._from FROM _asked AS a)),
    (SELECT list(w.id) FROM langvar AS w), varieties((SELECT a._to FROM _asked AS a)),
    []::STRUCT(origin INTEGER, langvar INTEGER)[], []::INTEGER[], []::INTEGER[]
) AS p
JOIN langvar AS v ON p.langvar = v.id
ORDER BY p.score DESC, v.uid, p.meanings DESC, p.txt;
