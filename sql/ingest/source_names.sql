-- Yields what tells each source's origin, its group, and whether it was added, earliest first.
SELECT id, coalesce(label, ''), coalesce(title, ''), coalesce(url, ''), grp, source_group,
    id IN (SELECT source FROM addition)
FROM source ORDER BY abs(id);
