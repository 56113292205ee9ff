-- Yields the dump's sources in `source`, each with the group that scoring counts it in.
-- A source with no `grp` gets a number below every 32-bit id, so that it is a group of its own.
INSERT INTO source BY NAME
SELECT *, CASE WHEN $grouped THEN coalesce(grp, -4294967296 - id) END AS source_group
FROM dump_source
WHERE $before IS NULL OR reg_date::DATE < $before::DATE
ORDER BY id;
