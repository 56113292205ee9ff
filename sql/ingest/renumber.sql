-- Yields `expr`, `denotation` and `sense` from those of `earlier`, in order and numbered afresh.
-- The view `keyed` gives each earlier expression's `node langvar key`, and is dropped at the end.
CREATE TEMP TABLE renumbered AS
SELECT row_number() OVER (ORDER BY langvar, key, node)::INTEGER AS node, node AS earlier_node, key
FROM keyed;

INSERT INTO expr
SELECT n.node, e.langvar, n.key, e.txt, e.meanings, e.id
FROM earlier.expr AS e JOIN renumbered AS n ON e.node = n.earlier_node ORDER BY n.node;

INSERT INTO denotation
SELECT d.meaning, n.node, d.langvar, d.source, d.id
FROM earlier.denotation AS d JOIN renumbered AS n ON d.node = n.earlier_node ORDER BY d.meaning, d.id;
DROP TABLE renumbered;
DROP VIEW keyed;

INSERT INTO sense SELECT node, meaning FROM denotation ORDER BY node, meaning;
