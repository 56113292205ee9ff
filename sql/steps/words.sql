-- Yields the single words of a variety, in the order of their keys, which is as good as random.
SELECT lower(txt) AS form FROM expr
WHERE langvar = $langvar AND meanings > 0 AND regexp_full_match(txt, '[\pL\pM]{2,40}')
LIMIT $most;
