-- Yields distance-2 translations with PanLex's score, the weighted score and the three best pivots.
-- `_covered` lists the {origin, langvar} pairs to leave out. Sums are in billionths, since
-- floating-point sums would depend on the order in which threads deliver rows.
CREATE MACRO pivot_pairs(_origins, _via, _targets, _covered, _omit_sources, _omit_meanings, _merge) AS TABLE
WITH _first AS MATERIALIZED (
    SELECT l.*, e.meanings
    FROM expr AS e JOIN links(_origins, _via, _omit_sources, _omit_meanings, _merge) AS l ON e.node = l.node
),
_paths AS (
    SELECT a.origin, b.node, b.langvar, a.node AS _pivot, a.meanings,
        sum((sqrt(a.quality * b.quality) * 1e9)::BIGINT)::BIGINT AS _strength,
        (_strength / sqrt(sqrt(a.meanings)))::BIGINT AS _discounted,
        flatten(list(a.sources || b.sources)) AS sources
    FROM links(
        (SELECT list(DISTINCT f.node) FROM _first AS f), _targets, _omit_sources, _omit_meanings, _merge
    ) AS b
    JOIN _first AS a ON b.origin = a.node AND b.source_group <> a.source_group AND b.node <> a.origin
    ANTI JOIN (SELECT unnest(_covered) AS _pair) AS c
        ON a.origin = c._pair.origin AND b.langvar = c._pair.langvar
    GROUP BY 1, 2, 3, 4, 5
)
SELECT p.origin, p.node, p.langvar, round(sum(p._strength) / 1e9)::BIGINT AS score,
    round(sum(p._discounted) / 1e9, 4) AS weighted,
    -- The strength, then the node, in one number: ties go to the lower node.
    max_by(p._pivot, (p._discounted // 1000000 << 31) - p._pivot, 3) AS pivots,
    flatten(list(p.sources)) AS sources
FROM _paths AS p
GROUP BY 1, 2, 3;
