-- Yields `langvar` with those of the varieties in `new` that the staged dictionaries use.
INSERT INTO langvar BY NAME
SELECT id, uid, left(uid, 3) AS lang_code, right(uid, 3)::INTEGER AS var_code, 0 AS expressions
FROM new WHERE id IN (SELECT langvar FROM staged_word UNION SELECT langvar FROM staged_gloss);
