-- Yields the meanings and definitions of `earlier` in their order, and the view for `renumber`.
INSERT INTO meaning FROM earlier.meaning ORDER BY id;
INSERT INTO gloss FROM earlier.gloss ORDER BY meaning, abs(id);
CREATE TEMP VIEW keyed AS SELECT node, langvar, key FROM earlier.expr;
