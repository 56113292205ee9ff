-- Yields `own_meanings` with the sources that put the origin in each, less those that are omitted.
-- Only added wordnets share meanings, and only added meanings have negative ids.
CREATE MACRO own_meanings(_origins, _omit_sources, _omit_meanings, _merge) AS TABLE
SELECT m.origin, m.meaning, NULL::INTEGER[] AS sources
FROM meanings_of(_origins, _omit_meanings, _merge) AS m WHERE m.meaning >= 0
UNION ALL
SELECT m.origin, m.meaning, list(DISTINCT c.source)
FROM denotation AS c
JOIN meanings_of(_origins, _omit_meanings, _merge) AS m ON c.meaning = m.meaning AND c.node = m.node
WHERE c.meaning < 0 AND NOT list_contains(_omit_sources, c.source)
GROUP BY 1, 2;
