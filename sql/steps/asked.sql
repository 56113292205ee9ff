-- Yields the rows of `previous` under the texts that were asked for, and their places in the list.
SELECT a.position, a.text, v.uid AS language, f.txt AS translation,
    f.score, f.distance, f.via, f.sources, f.tiebreak
FROM previous AS f
JOIN (
    SELECT unnest($texts::VARCHAR[]) AS text, unnest($nodes::INTEGER[]) AS node,
        unnest(range(len($nodes::INTEGER[]))) AS position
) AS a ON f.origin = a.node
JOIN (SELECT unnest($targets::INTEGER[]) AS id, unnest($uids::VARCHAR[]) AS uid) AS v
    ON f.langvar = v.id;
