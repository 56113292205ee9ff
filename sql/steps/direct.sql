-- Yields the origins' direct translations. `tiebreak` puts the commoner of two words first.
SELECT p.origin, p.node, p.langvar, e.txt, p.score, 1 AS distance, NULL::VARCHAR AS via, p.sources,
    e.meanings AS tiebreak, NULL::DOUBLE AS weighted, NULL::DOUBLE AS pivot_score, NULL::INTEGER[] AS pivots
FROM expr AS e
JOIN direct_pairs($origins::INTEGER[], $targets::INTEGER[], $omit::INTEGER[], []::INTEGER[], $merge) AS p
    ON e.node = p.node;
