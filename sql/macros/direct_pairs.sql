-- Yields distance-1 translations with PanLex's score: the groups' best qualities, summed.
CREATE MACRO direct_pairs(_origins, _targets, _omit_sources, _omit_meanings, _merge) AS TABLE
SELECT l.origin, l.node, l.langvar, sum(l.quality)::BIGINT AS score,
    flatten(list(l.sources)) AS sources
FROM links(_origins, _targets, _omit_sources, _omit_meanings, _merge, false) AS l
GROUP BY 1, 2, 3;
