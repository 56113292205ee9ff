-- Yields `previous` and the pivot translations of `$pivoting`; as a fallback, only those into
-- languages with no direct one.
FROM previous
UNION ALL
SELECT origin, node, langvar, txt, score, 2, via, sources, meanings, weighted, pivot_score, pivots
FROM pivot_rows(
    $pivoting::INTEGER[], $via::INTEGER[], $targets::INTEGER[],
    (SELECT list(DISTINCT {'origin': p.origin, 'langvar': p.langvar}) FROM previous AS p WHERE $fallback),
    $omit::INTEGER[], []::INTEGER[], $merge, $by_sense
);
