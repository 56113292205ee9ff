-- Yields direct translations for scoring: no crowded meanings, and no overlong texts.
SELECT p.origin, p.node, p.langvar, p.score::INTEGER AS score, e.meanings, e.txt
FROM expr AS e
JOIN direct_pairs($origins::INTEGER[], $targets::INTEGER[], []::INTEGER[], $crowded::INTEGER[], false) AS p
    ON e.node = p.node
WHERE length(e.txt) BETWEEN 1 AND $longest;
