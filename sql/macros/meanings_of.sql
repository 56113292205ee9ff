-- Yields each origin's meanings. With `_merge`, those of its spellings with other marks are its own.
CREATE MACRO meanings_of(_origins, _omit_meanings, _merge) AS TABLE
SELECT o._origin AS origin, x.meaning, x.node
FROM sense AS x
JOIN (
    SELECT g._origin, coalesce(ov.node, g._origin) AS _node
    FROM (SELECT * FROM variant WHERE _merge) AS ov
    RIGHT JOIN (SELECT unnest(_origins) AS _origin) AS g ON ov.main = g._origin
) AS o ON x.node = o._node
WHERE NOT list_contains(_omit_meanings, x.meaning);
