-- Yields `langvar` with the number of meanings that its thousandth best-attested expression has.
UPDATE langvar SET common_meanings = NULL;
UPDATE langvar SET common_meanings = ranked.meanings
FROM (SELECT langvar, max(meanings, 1000)[1000] AS meanings FROM expr WHERE meanings > 2 GROUP BY langvar) AS ranked
WHERE langvar.id = ranked.langvar;
