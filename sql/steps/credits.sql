-- Yields the sources behind the rows of `previous`, and how many rows each supports.
SELECT s.label, used.rows, s.license, s.title, s.author, s.url, s.ip_claim
FROM source AS s
JOIN (
    SELECT id, count(*) AS rows FROM (SELECT unnest(list_distinct(sources)) AS id FROM previous)
    GROUP BY id
) AS used USING (id)
ORDER BY used.rows DESC, s.label;
