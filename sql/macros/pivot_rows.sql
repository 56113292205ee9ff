-- Yields pivot_pairs with the translation's text, and its best pivots written out in `via`.
-- `pivot_score` is the row's share of the support for its origin in its language.
CREATE MACRO pivot_rows(_origins, _via, _targets, _covered, _omit_sources, _omit_meanings, _merge, _by_sense) AS TABLE
WITH _pairs AS MATERIALIZED (
    FROM pivot_pairs(_origins, _via, _targets, _covered, _omit_sources, _omit_meanings, _merge, _by_sense)
),
_names AS MATERIALIZED (
    SELECT e.node, e.txt || ' (' || v.uid || ')' AS _name
    FROM expr AS e
    JOIN (
        SELECT unnest(list(DISTINCT u._node)) AS _node
        FROM (SELECT unnest(q.pivots) AS _node FROM _pairs AS q) AS u
    ) AS used ON e.node = used._node
    JOIN langvar AS v ON e.langvar = v.id
),
_starts AS (SELECT e.node, e.txt FROM expr AS e JOIN (SELECT unnest(_origins) AS _node) AS q ON e.node = q._node WHERE _by_sense),
_rows AS (
    SELECT p.*, e.txt, e.meanings, (p.support * resemblance(g.txt, e.txt))::BIGINT AS _weight
    FROM expr AS e JOIN _pairs AS p ON e.node = p.node LEFT JOIN _starts AS g ON p.origin = g.node
)
SELECT p.* EXCLUDE (_weight),
    CASE WHEN _by_sense THEN round(p._weight / sum(p._weight) OVER (PARTITION BY p.origin, p.langvar), 6) END AS pivot_score,
    concat_ws('; ', n1._name, n2._name, n3._name) AS via
FROM _rows AS p
LEFT JOIN _names AS n1 ON p.pivots[1] = n1.node
LEFT JOIN _names AS n2 ON p.pivots[2] = n2.node
LEFT JOIN _names AS n3 ON p.pivots[3] = n3.node;
