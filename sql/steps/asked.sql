-- Yields the rows of `previous` under the texts that were asked for, with their entries, and with
-- the places of the text and the language in their lists. `merit` is what the rows are ranked by.
SELECT a.position, a.text, v.uid AS language, f.txt AS translation,
    f.score, f.distance, f.via, f.sources, a.entry, f.pivot_score, v.language_position, f.tiebreak,
    coalesce(f.pivot_score, f.score) AS merit, f.node, f.pivots, 0 AS text_meanings
FROM previous AS f
JOIN (
    SELECT unnest($texts::VARCHAR[]) AS text, unnest($nodes::INTEGER[]) AS node,
        unnest($entries::VARCHAR[]) AS entry, unnest(range(len($nodes::INTEGER[]))) AS position
) AS a ON f.origin = a.node
JOIN (
    SELECT unnest($targets::INTEGER[]) AS id, unnest($uids::VARCHAR[]) AS uid,
        unnest(range(len($targets::INTEGER[]))) AS language_position
) AS v ON f.langvar = v.id;
