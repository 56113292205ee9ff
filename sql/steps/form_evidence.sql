-- Yields, for pairs of an entry and what may be its base form: the number of sources that list each,
-- and the share of languages in which the entry's best translation is like one of the base's two best.
WITH pairs AS MATERIALIZED (SELECT unnest($forms::INTEGER[]) AS form, unnest($bases::INTEGER[]) AS base),
translated AS MATERIALIZED (
    SELECT p.origin, p.langvar, strip_accents(lower(e.txt)) AS txt, p.sources,
        row_number() OVER (PARTITION BY p.origin, p.langvar ORDER BY p.score DESC, e.meanings DESC, e.txt) AS place
    FROM expr AS e
    JOIN direct_pairs(
        $nodes::INTEGER[], (SELECT list(v.id) FROM langvar AS v WHERE v.id <> $langvar),
        []::INTEGER[], (SELECT coalesce(list(c.meaning), []) FROM crowded AS c), false
    ) AS p ON e.node = p.node
),
listed AS MATERIALIZED (
    SELECT origin, list_unique(flatten(list(sources))) AS sources FROM translated GROUP BY origin
),
languages AS (
    SELECT p.form, p.base, bool_or(jaro_winkler_similarity(a.txt, b.txt) >= 0.8) AS resembles
    FROM translated AS a JOIN pairs AS p ON a.origin = p.form
    JOIN translated AS b ON b.origin = p.base AND b.langvar = a.langvar
    WHERE a.place = 1 AND b.place <= 2
    GROUP BY p.form, p.base, a.langvar
)
SELECT l.form, l.base, any_value(a.sources), any_value(b.sources), avg(l.resembles::INTEGER)
FROM languages AS l JOIN listed AS a ON l.form = a.origin JOIN listed AS b ON l.base = b.origin
GROUP BY l.form, l.base;
