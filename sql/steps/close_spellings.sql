-- Yields, for each unknown text, the few expressions that are spelled most like it.
SELECT w.text, min_by(e.txt, (damerau_levenshtein(lower(e.txt), w.low), -e.meanings, e.txt), 3)
FROM expr AS e, (SELECT unnest($texts::VARCHAR[]) AS text, lower(text) AS low) AS w
WHERE e.langvar = $langvar AND e.meanings > 0 AND abs(strlen(e.txt) - strlen(w.low)) <= 2
    AND CASE WHEN jaro_similarity(e.txt, w.low, 0.8) > 0
        THEN damerau_levenshtein(lower(e.txt), w.low) <= 2 END
GROUP BY w.text;
