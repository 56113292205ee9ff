-- Yields one row for each origin, translation and source group, with the group's best quality.
-- With `_merge`, spellings that differ only in their marks count as their main one, on both sides.
-- Each join has its large side on the left, and passes its keys down to skip row groups.
CREATE MACRO links(_origins, _targets, _omit_sources, _omit_meanings, _merge) AS TABLE
SELECT s.origin, coalesce(tv.main, d.node) AS node, d.langvar,
    coalesce(src.source_group, d.meaning) AS source_group,
    max(coalesce(src.quality, 0)) AS quality, list(d.source) AS sources
FROM denotation AS d
JOIN (
    SELECT o._origin AS origin, x.meaning
    FROM sense AS x
    JOIN (
        SELECT g._origin, coalesce(ov.node, g._origin) AS _node
        FROM (SELECT * FROM variant WHERE _merge) AS ov
        RIGHT JOIN (SELECT unnest(_origins) AS _origin) AS g ON ov.main = g._origin
    ) AS o ON x.node = o._node
    WHERE NOT list_contains(_omit_meanings, x.meaning)
) AS s ON d.meaning = s.meaning
JOIN (SELECT unnest(_targets) AS _langvar) AS t ON d.langvar = t._langvar
JOIN source AS src ON d.source = src.id
LEFT JOIN (SELECT * FROM variant WHERE _merge) AS tv ON d.node = tv.node
WHERE NOT list_contains(_omit_sources, src.id) AND s.origin NOT IN (d.node, coalesce(tv.main, d.node))
GROUP BY 1, 2, 3, 4;
