-- Yields the dump's varieties in `langvar`, with their uids, names and sizes.
INSERT INTO langvar BY NAME
SELECT v.*, format('{}-{:03d}', v.lang_code, v.var_code) AS uid, n.txt AS name
FROM varieties AS v LEFT JOIN names AS n ON v.name_expr = n.id
ORDER BY v.id;
