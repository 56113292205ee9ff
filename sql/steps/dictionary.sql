-- Yields the rows of `previous` under their origins' texts, which are also their order.
SELECT e.txt AS position, e.txt AS text, v.uid AS language, f.txt AS translation,
    f.score, f.distance, f.via, f.sources, f.pivot_score, v.uid AS language_position, f.tiebreak,
    coalesce(f.pivot_score, f.score) AS merit, e.meanings AS text_meanings
FROM (SELECT node, txt, meanings FROM expr WHERE langvar = $langvar) AS e
JOIN previous AS f ON e.node = f.origin
JOIN langvar AS v ON f.langvar = v.id;
