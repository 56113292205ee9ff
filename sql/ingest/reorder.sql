-- Yields the large tables of `earlier` in their order, with the expressions numbered afresh.
CREATE TEMP TABLE renumbered AS
SELECT row_number() OVER (ORDER BY langvar, key, node)::INTEGER AS node, node AS earlier_node
FROM earlier.expr;

INSERT INTO expr
SELECT n.node, e.langvar, e.key, e.txt, e.meanings, e.id
FROM earlier.expr AS e JOIN renumbered AS n ON e.node = n.earlier_node ORDER BY n.node;

INSERT INTO denotation
SELECT d.meaning, n.node, d.langvar, d.source, d.id
FROM earlier.denotation AS d JOIN renumbered AS n ON d.node = n.earlier_node ORDER BY d.meaning, d.id;
DROP TABLE renumbered;

INSERT INTO sense SELECT node, meaning FROM denotation ORDER BY node, meaning;
INSERT INTO meaning FROM earlier.meaning ORDER BY id;
INSERT INTO gloss FROM earlier.gloss ORDER BY meaning, abs(id);
