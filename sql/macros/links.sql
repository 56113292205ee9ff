-- Yields one row for each origin, translation and source group, with the group's best quality.
-- With `_merge`, spellings that differ only in their marks count as their main one, on both sides.
-- `_by_sense` fills `closeness`, which is lower in a meaning with many expressions.
-- Each join has its large side on the left, and passes its keys down to skip row groups.
CREATE MACRO links(_origins, _targets, _omit_sources, _omit_meanings, _merge, _by_sense) AS TABLE
SELECT s.origin, coalesce(tv.main, d.node) AS node, d.langvar,
    coalesce(src.source_group, d.meaning) AS source_group,
    max(coalesce(src.quality, 0)) AS quality,
    list_concat(list(d.source), flatten(list(s._sources) FILTER (s._sources IS NOT NULL))) AS sources,
    (sqrt(max(sqrt(coalesce(src.quality, 0) + 1) / s._size)) * 1e6)::INTEGER AS closeness,
    CASE WHEN min(d.meaning) = max(d.meaning) THEN min(d.meaning) END AS sole_meaning
FROM denotation AS d
JOIN (
    SELECT m.origin, m.meaning, m.sources AS _sources, z._size
    FROM own_meanings(_origins, _omit_sources, _omit_meanings, _merge) AS m
    LEFT JOIN (
        SELECT c.meaning, count(*) AS _size
        FROM denotation AS c SEMI JOIN meanings_of(_origins, _omit_meanings, _merge) AS u ON c.meaning = u.meaning
        WHERE _by_sense GROUP BY 1
    ) AS z ON m.meaning = z.meaning
) AS s ON d.meaning = s.meaning
JOIN (SELECT unnest(_targets) AS _langvar) AS t ON d.langvar = t._langvar
JOIN source AS src ON d.source = src.id
LEFT JOIN (SELECT * FROM variant WHERE _merge) AS tv ON d.node = tv.node
WHERE NOT list_contains(_omit_sources, src.id) AND s.origin NOT IN (d.node, coalesce(tv.main, d.node))
GROUP BY 1, 2, 3, 4;
