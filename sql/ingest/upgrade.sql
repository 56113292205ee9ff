-- Yields the tables of format 2 from those of format 1 in `earlier`. The keys have changed, so the
-- expressions are put in a new order, and get new numbers.
ALTER TABLE source RENAME bloc TO source_group;
ALTER TABLE langvar ADD COLUMN common_meanings INTEGER;
CREATE TABLE variant (main INTEGER, node INTEGER);
CREATE TABLE gloss (meaning INTEGER, langvar INTEGER, txt VARCHAR, id INTEGER, source INTEGER);

CREATE TEMP TABLE renumbered AS
SELECT row_number() OVER (ORDER BY langvar, key, node)::INTEGER AS node, node AS earlier_node, key
FROM (SELECT node, langvar, spelling_key(txt) AS key FROM earlier.expr);

INSERT INTO expr
SELECT n.node, e.langvar, n.key, e.txt, e.meanings, e.id
FROM earlier.expr AS e JOIN renumbered AS n ON e.node = n.earlier_node ORDER BY n.node;

INSERT INTO denotation
SELECT d.meaning, n.node, d.langvar, d.source, d.id
FROM earlier.denotation AS d JOIN renumbered AS n ON d.node = n.earlier_node ORDER BY d.meaning, d.id;

INSERT INTO sense SELECT node, meaning FROM denotation ORDER BY node, meaning;

DROP TABLE renumbered;
DROP MACRO IF EXISTS lexicon.main.squeeze;
DROP MACRO IF EXISTS lexicon.main.origin_of;
