-- Yields `langvar` with the number of expressions that now have a meaning.
UPDATE langvar SET expressions = 0;
UPDATE langvar SET expressions = counted.n
FROM (SELECT langvar, count(*) AS n FROM expr WHERE meanings > 0 GROUP BY langvar) AS counted
WHERE langvar.id = counted.langvar;
