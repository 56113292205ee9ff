-- Yields the pairs of `previous` whose texts are the entries of `$texts`, under those texts.
SELECT f.* REPLACE (c.text AS position, c.text AS text)
FROM previous AS f
JOIN (
    SELECT DISTINCT ON (1) CASE WHEN $lower THEN lower(typed) ELSE typed END AS text,
        CASE WHEN $lower THEN lower(entry) ELSE entry END AS entry
    FROM (SELECT unnest($texts::VARCHAR[]) AS typed, unnest($entries::VARCHAR[]) AS entry) AS given
    ORDER BY 1, given.entry
) AS c ON f.text = c.entry;
