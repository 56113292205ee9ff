-- Yields each source with its number of meanings.
SELECT s.id, s.label, coalesce(m.meanings, 0) AS meanings, s.quality, s.grp, s.license, s.title,
    s.author, s.year, s.url, s.reg_date
FROM source AS s
LEFT JOIN (SELECT source, count(*) AS meanings FROM meaning GROUP BY source) AS m ON s.id = m.source
ORDER BY s.id;
