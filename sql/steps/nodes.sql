-- Yields the expressions of a variety that have a meaning.
SELECT node FROM expr WHERE langvar = $langvar AND meanings > 0 ORDER BY node;
