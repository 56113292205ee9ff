-- Yields the expressions of a variety that have a meaning. With `$merge`, only the main spellings.
SELECT e.node FROM expr AS e ANTI JOIN variant AS v ON $merge AND e.node = v.node AND v.node <> v.main
WHERE e.langvar = $langvar AND e.meanings > 0
ORDER BY e.node;
