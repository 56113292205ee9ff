-- Yields `variant` afresh. The main spelling of a group is the one without marks, or else the best
-- attested.
DELETE FROM variant;

INSERT INTO variant
WITH marked AS MATERIALIZED (
    SELECT e.langvar, e.key, e.node, e.txt, e.meanings,
        toneless(unmarked(e.txt), v.lang_code) AS plain
    FROM expr AS e JOIN langvar AS v ON e.langvar = v.id
    WHERE e.meanings > 0 AND strlen(e.txt) <> length(e.txt) AND plain <> e.txt
),
grouped AS (
    FROM marked
    UNION ALL
    SELECT e.langvar, e.key, e.node, e.txt, e.meanings, e.txt
    FROM expr AS e SEMI JOIN marked AS m ON e.langvar = m.langvar AND e.key = m.key AND e.txt = m.plain
    WHERE e.meanings > 0
)
SELECT first(node) OVER (spellings ORDER BY txt = plain DESC, meanings DESC, txt) AS main, node
FROM grouped
WINDOW spellings AS (PARTITION BY langvar, plain)
QUALIFY count(*) OVER spellings > 1
ORDER BY main, node;
