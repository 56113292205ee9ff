-- Yields, for each origin, how many languages with capitals translate it, how many of those give it
-- a lower-case translation, and how many give it its own text.
-- German and Luxembourgish capitalise every noun, so they tell nothing.
SELECT origin AS node, count(*) AS languages, count(*) FILTER (common) AS common,
    count(*) FILTER (unchanged) AS unchanged
FROM (
    SELECT p.origin, bool_or(regexp_matches(e.txt, '^\p{Ll}') AND NOT regexp_matches(e.txt, '\p{Lu}.*\p{Lu}')) AS common,
        bool_or(lower(e.txt) = lower(o.txt)) AS unchanged
    FROM expr AS e
    JOIN direct_pairs(
        $origins::INTEGER[],
        (SELECT list(v.id) FROM langvar AS v WHERE v.id <> $langvar AND v.lang_code NOT IN ('art', 'deu', 'ltz')),
        []::INTEGER[], $crowded::INTEGER[], false
    ) AS p ON e.node = p.node
    JOIN (SELECT node, txt FROM expr WHERE langvar = $langvar) AS o ON p.origin = o.node
    WHERE regexp_matches(e.txt, '^[\p{Latin}\p{Cyrillic}\p{Greek}\p{Armenian}]')
    GROUP BY p.origin, p.langvar
)
GROUP BY origin;
