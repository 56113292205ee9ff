-- Yields, for each unknown text, the few expressions that are spelled most like it. The distance
-- counts bytes, so a script whose letters take more of them is allowed more.
SELECT w.text, min_by(e.txt, (damerau_levenshtein(lower(e.txt), w.low), -e.meanings, e.txt), 3)
FROM expr AS e, (
    SELECT text, low, 2 * strlen(low) // greatest(length(low), 1) AS most
    FROM (SELECT text, fold(text) AS low FROM (SELECT unnest($texts::VARCHAR[]) AS text))
) AS w
WHERE e.langvar = $langvar AND e.meanings > 0 AND abs(strlen(e.txt) - strlen(w.low)) <= w.most
    AND CASE WHEN jaro_similarity(e.txt, w.low, 0.75) > 0
        THEN damerau_levenshtein(lower(e.txt), w.low) <= w.most END
GROUP BY w.text;
