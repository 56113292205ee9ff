-- Yields each tie between an expression and a meaning, with the source that makes it.
CREATE VIEW denotations AS
SELECT d.id, d.meaning, e.id AS expr, e.txt AS text, v.uid AS language, s.label AS source,
    d.source AS source_id, s.quality, s.grp
FROM denotation AS d
JOIN expr AS e ON d.node = e.node
JOIN langvar AS v ON e.langvar = v.id
JOIN source AS s ON d.source = s.id;
