-- Yields `langvar` with a variety of this uid, which it may have already.
INSERT INTO langvar BY NAME
SELECT (SELECT least(min(id), 0) - 1 FROM langvar) AS id, $uid AS uid, left($uid, 3) AS lang_code,
    right($uid, 3)::INTEGER AS var_code, 0 AS expressions
WHERE NOT EXISTS (FROM langvar WHERE uid = $uid);
