-- Yields, for scoring, the pivot translations into the languages that `previous` lacks.
SELECT origin, langvar, txt, 1 AS distance, NULL::VARCHAR AS via FROM previous
UNION ALL
SELECT origin, langvar, txt, 2, via
FROM pivot_rows(
    $origins::INTEGER[], $via::INTEGER[], $targets::INTEGER[],
    (SELECT list(DISTINCT {'origin': p.origin, 'langvar': p.langvar}) FROM previous AS p),
    []::INTEGER[], $crowded::INTEGER[], false, false
)
WHERE length(txt) BETWEEN 1 AND $longest;
