-- Yields, for each origin that has translations into languages with capitals, how many of those
-- languages give it a lower-case translation, and how many only a capitalised one or its own text.
-- German and Luxembourgish capitalise every noun, so they tell nothing.
SELECT origin AS node, count(*) FILTER (common) AS common, count(*) FILTER (NOT common) AS proper,
    count(*) FILTER (unchanged) AS unchanged
FROM (
    SELECT p.origin, bool_or(regexp_matches(e.txt, '^\p{Ll}') AND NOT regexp_matches(e.txt, '\p{Lu}.*\p{Lu}')) AS common,
        bool_or(e.txt = o.txt) AS unchanged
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
