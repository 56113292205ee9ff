-- Yields the database without the added dictionaries whose sources are in `replaced`.
CREATE OR REPLACE TEMP TABLE forgotten AS SELECT meaning, node FROM denotation SEMI JOIN replaced USING (source);

UPDATE expr SET meanings = meanings - gone.n
FROM (SELECT node, count(*) AS n FROM forgotten GROUP BY node) AS gone
WHERE expr.node = gone.node;

DELETE FROM expr WHERE id < 0 AND meanings = 0;
DELETE FROM denotation WHERE source IN (FROM replaced);
DELETE FROM gloss WHERE source IN (FROM replaced);
DELETE FROM source WHERE id IN (FROM replaced);
DELETE FROM addition WHERE source IN (FROM replaced);
DELETE FROM sense WHERE meaning IN (SELECT meaning FROM forgotten);
DELETE FROM meaning WHERE id IN (SELECT meaning FROM forgotten);

-- Other wordnets keep their part of the meanings that they shared with a forgotten one.
CREATE OR REPLACE TEMP TABLE shared AS FROM denotation SEMI JOIN forgotten USING (meaning);
INSERT INTO sense SELECT node, meaning FROM shared ORDER BY node, meaning;
INSERT INTO meaning SELECT meaning, max(source) FROM shared GROUP BY meaning ORDER BY meaning;

DROP TABLE forgotten;
DROP TABLE shared;
