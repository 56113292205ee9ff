-- Yields pivot_pairs with the translation's text, and its best pivots written out in `via`.
CREATE MACRO pivot_rows(_origins, _via, _targets, _covered, _omit_sources, _omit_meanings, _merge) AS TABLE
WITH _pairs AS MATERIALIZED (
    FROM pivot_pairs(_origins, _via, _targets, _covered, _omit_sources, _omit_meanings, _merge)
),
_names AS MATERIALIZED (
    SELECT e.node, e.txt || ' (' || v.uid || ')' AS _name
    FROM expr AS e
    JOIN (
        SELECT unnest(list(DISTINCT u._node)) AS _node
        FROM (SELECT unnest(q.pivots) AS _node FROM _pairs AS q) AS u
    ) AS used ON e.node = used._node
    JOIN langvar AS v ON e.langvar = v.id
)
SELECT p.*, e.txt, e.meanings, concat_ws('; ', n1._name, n2._name, n3._name) AS via
FROM expr AS e JOIN _pairs AS p ON e.node = p.node
LEFT JOIN _names AS n1 ON p.pivots[1] = n1.node
LEFT JOIN _names AS n2 ON p.pivots[2] = n2.node
LEFT JOIN _names AS n3 ON p.pivots[3] = n3.node;
