-- Yields the other expressions in each origin's meanings, with the sources that put them there.
SELECT s.origin, d.meaning, coalesce(tv.main, d.node) AS node, d.langvar,
    coalesce(src.source_group, d.meaning) AS source_group, coalesce(src.quality, 0) AS quality
FROM denotation AS d
JOIN own_meanings($origins::INTEGER[], $omit::INTEGER[], $crowded::INTEGER[], $merge) AS s ON d.meaning = s.meaning
JOIN source AS src ON d.source = src.id
LEFT JOIN (SELECT * FROM variant WHERE $merge) AS tv ON d.node = tv.node
WHERE NOT list_contains($omit::INTEGER[], src.id) AND s.origin NOT IN (d.node, coalesce(tv.main, d.node));
