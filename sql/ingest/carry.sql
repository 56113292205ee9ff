-- Yields, in the staging tables, the dictionaries that were added to the database `earlier`.
-- `carried_variety` has the new id of each of its varieties, and `earlier_gloss` its definitions.
INSERT INTO staged_source BY NAME
SELECT COLUMNS(lambda name: name NOT IN ('source', 'bloc', 'source_group')), false AS is_export
FROM earlier.source AS s JOIN earlier.addition AS a ON s.id = a.source;

INSERT INTO staged_word
SELECT d.meaning, v.id, e.txt, d.source
FROM earlier.denotation AS d
SEMI JOIN earlier.addition AS a ON d.source = a.source
JOIN earlier.expr AS e ON d.node = e.node
JOIN carried_variety AS v ON d.langvar = v.earlier_id;

INSERT INTO staged_gloss
SELECT g.meaning, v.id, g.txt, g.source
FROM earlier_gloss AS g
SEMI JOIN earlier.addition AS a ON g.source = a.source
JOIN carried_variety AS v ON g.langvar = v.earlier_id;
