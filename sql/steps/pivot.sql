-- Yields `previous` and the pivot translations of `$pivoting`; as a fallback, only those into
-- languages with no direct one.
FROM previous
UNION ALL
SELECT origin, node, langvar, txt, score, 2, via, sources, meanings, weighted, pivot_score, pivots
FROM pivot_rows(
    $pivoting::INTEGER[], $via::INTEGER[],
    -- Common words are all covered in the large languages, which are most of the work.
    (SELECT list(langvar) FROM (
        SELECT unnest($targets::INTEGER[]) AS langvar
        EXCEPT SELECT langvar FROM previous WHERE $fallback AND list_contains($pivoting::INTEGER[], origin)
        GROUP BY langvar HAVING count(DISTINCT origin) = len($pivoting::INTEGER[])
    )),
    (SELECT list(DISTINCT {'origin': p.origin, 'langvar': p.langvar}) FROM previous AS p WHERE $fallback),
    $omit::INTEGER[], []::INTEGER[], $merge, $by_sense
);
