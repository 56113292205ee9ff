-- Yields, in `known_pair`, the staged meanings of exports whose two words another dictionary links.
CREATE OR REPLACE TEMP TABLE known_pair AS
WITH exported AS MATERIALIZED (
    FROM staged_word WHERE source IN (SELECT id FROM staged_source WHERE is_export)
),
other AS (
    SELECT e.langvar, e.txt, s.meaning
    FROM sense AS s JOIN (FROM expr SEMI JOIN exported USING (langvar, txt)) AS e USING (node)
    UNION
    SELECT langvar, txt, meaning FROM staged_word
    WHERE source IN (SELECT id FROM staged_source WHERE NOT is_export)
)
SELECT DISTINCT x.meaning, x.source
FROM exported AS x JOIN other AS o USING (langvar, txt)
GROUP BY x.meaning, x.source, o.meaning HAVING count(*) = 2;

DELETE FROM staged_word WHERE meaning IN (SELECT meaning FROM known_pair);
SELECT source, count(*) FROM known_pair GROUP BY source;
