-- Yields each source with its number of meanings. A meaning that wordnets share counts for each of them.
WITH held AS (
    SELECT source FROM meaning WHERE id >= 0
    UNION ALL SELECT source FROM (SELECT DISTINCT source, meaning FROM denotation WHERE meaning < 0)
)
SELECT s.id, s.label, coalesce(m.meanings, 0) AS meanings, s.quality, s.grp, s.license, s.title,
    s.author, s.year, s.url, s.reg_date
FROM source AS s
LEFT JOIN (SELECT source, count(*) AS meanings FROM held GROUP BY source) AS m ON s.id = m.source
ORDER BY s.id;
