-- Yields each short expression of the varieties, folded, with how many sources and meanings it has.
-- `kind` tells single words from abbreviations, phrases and entries such as "un-" and "-ness".
SELECT e.node, fold(e.txt) AS word, e.meanings, a.sources, e.txt = lower(e.txt) AS lower_case,
    CASE
        WHEN starts_with(e.txt, '-') THEN 'suffix'
        WHEN ends_with(e.txt, '-') THEN 'prefix'
        WHEN regexp_matches(e.txt, '[ -]') THEN 'phrase'
        WHEN regexp_matches(e.txt, '.\p{Lu}') THEN 'abbreviation'
        ELSE 'word'
    END AS kind
FROM (
    SELECT s.node, count(DISTINCT m.source) AS sources
    FROM sense AS s JOIN meaning AS m ON s.meaning = m.id
    WHERE s.node IN (SELECT node FROM expr WHERE list_contains($langvars::INTEGER[], langvar))
    GROUP BY s.node
) AS a
JOIN expr AS e ON e.node = a.node
WHERE list_contains($langvars::INTEGER[], e.langvar) AND length(e.txt) <= $longest
    AND regexp_full_match(e.txt, '-?[\pL\pM]+([ -][\pL\pM]+)?-?');
