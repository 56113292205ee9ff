-- Yields the schema of format 2 from that of format 1 in `earlier`. The keys have changed, so it also
-- yields the view by which `renumber` puts the expressions in a new order.
ALTER TABLE source RENAME bloc TO source_group;
ALTER TABLE langvar ADD COLUMN common_meanings INTEGER;
CREATE TABLE variant (main INTEGER, node INTEGER);
CREATE TABLE gloss (meaning INTEGER, langvar INTEGER, txt VARCHAR, id INTEGER, source INTEGER);

CREATE TEMP VIEW keyed AS SELECT node, langvar, spelling_key(txt) AS key FROM earlier.expr;

DROP MACRO IF EXISTS lexicon.main.squeeze;
DROP MACRO IF EXISTS lexicon.main.origin_of;
