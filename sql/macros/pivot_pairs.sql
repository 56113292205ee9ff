-- Yields distance-2 translations with PanLex's score, the weighted score and the three best pivots.
-- `_by_sense` adds `support`, and the paths that pass through two meanings of one source group.
-- `_covered` lists the {origin, langvar} pairs to leave out. Sums are of integers, since
-- floating-point sums would depend on the order in which threads deliver rows.
CREATE MACRO pivot_pairs(_origins, _via, _targets, _covered, _omit_sources, _omit_meanings, _merge, _by_sense) AS TABLE
WITH _first AS MATERIALIZED (
    SELECT l.*, e.meanings
    FROM expr AS e
    JOIN links(_origins, _via, _omit_sources, _omit_meanings, _merge, _by_sense) AS l ON e.node = l.node
),
-- A pivot with many translations in a language has many senses, so each of them has a smaller share.
_legs AS (
    SELECT a.origin, b.node, b.langvar, a.node AS _pivot, a.meanings, a.sources || b.sources AS sources,
        sqrt(a.quality * b.quality) * (b.source_group <> a.source_group)::INTEGER AS _quality,
        CASE WHEN _by_sense THEN a.closeness / sqrt(sum(b.closeness) OVER (
            PARTITION BY a.origin, a.node, a.source_group, b.langvar
        )) * b.closeness END AS _share
    FROM links(
        (SELECT list(DISTINCT f.node) FROM _first AS f), _targets,
        _omit_sources, _omit_meanings, _merge, _by_sense
    ) AS b
    JOIN _first AS a ON b.origin = a.node AND b.node <> a.origin
    ANTI JOIN (SELECT unnest(_covered) AS _pair) AS c
        ON a.origin = c._pair.origin AND b.langvar = c._pair.langvar
    WHERE b.source_group <> a.source_group OR _by_sense AND coalesce(a.sole_meaning <> b.sole_meaning, true)
),
_paths AS (
    SELECT l.origin, l.node, l.langvar, l._pivot, l.meanings,
        sum((l._quality * 1e9)::BIGINT)::BIGINT AS _strength,
        (_strength / sqrt(sqrt(l.meanings)))::BIGINT AS _discounted,
        (sum(l._share::BIGINT)::BIGINT ** 0.75)::BIGINT AS _support, flatten(list(l.sources)) AS sources
    FROM _legs AS l
    GROUP BY 1, 2, 3, 4, 5
)
SELECT p.origin, p.node, p.langvar, round(sum(p._strength) / 1e9)::BIGINT AS score,
    round(sum(p._discounted) / 1e9, 4) AS weighted, sum(p._support)::BIGINT AS support,
    -- The strength, then the node, in one number: ties go to the lower node.
    max_by(p._pivot, (coalesce(p._support, p._discounted // 1000000) << 31) - p._pivot, 3) AS pivots,
    flatten(list(p.sources)) AS sources
FROM _paths AS p
GROUP BY 1, 2, 3;
