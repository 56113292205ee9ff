-- Yields one row for each origin, translation and source group, with the group's best quality.
-- Each join has its large side on the left, and passes its keys down to skip row groups.
CREATE MACRO links(_origins, _targets, _omit_sources, _omit_meanings) AS TABLE
SELECT s.node AS origin, d.node, d.langvar, coalesce(src.bloc, d.meaning) AS bloc,
    max(coalesce(src.quality, 0)) AS quality, list(d.source) AS sources
FROM denotation AS d
JOIN (
    SELECT x.node, x.meaning
    FROM sense AS x JOIN (SELECT unnest(_origins) AS _node) AS o ON x.node = o._node
    WHERE NOT list_contains(_omit_meanings, x.meaning)
) AS s ON d.meaning = s.meaning AND d.node <> s.node
JOIN (SELECT unnest(_targets) AS _langvar) AS t ON d.langvar = t._langvar
JOIN source AS src ON d.source = src.id
WHERE NOT list_contains(_omit_sources, src.id)
GROUP BY 1, 2, 3, 4;
