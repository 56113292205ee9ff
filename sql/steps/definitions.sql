-- Yields the definitions of each origin's meanings, in the languages asked for.
SELECT s.origin, g.meaning, g.langvar, g.txt
FROM gloss AS g
JOIN meanings_of($origins::INTEGER[], $crowded::INTEGER[], $merge) AS s ON g.meaning = s.meaning
WHERE list_contains($langvars::INTEGER[], g.langvar);
