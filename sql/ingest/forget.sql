-- Yields the database without the added dictionaries that `entries` replaces.
CREATE OR REPLACE TEMP TABLE replaced AS
SELECT source FROM addition
WHERE path_digest = (SELECT path_digest FROM file) OR content_digest = (SELECT content_digest FROM file);

UPDATE expr SET meanings = meanings - gone.n
FROM (SELECT node, count(*) AS n FROM denotation SEMI JOIN replaced USING (source) GROUP BY node) AS gone
WHERE expr.node = gone.node;

DELETE FROM sense WHERE meaning < 0 AND meaning IN (SELECT id FROM meaning SEMI JOIN replaced USING (source));
DELETE FROM expr WHERE id < 0 AND meanings = 0;
DELETE FROM denotation WHERE source IN (FROM replaced);
DELETE FROM meaning WHERE source IN (FROM replaced);
DELETE FROM source WHERE id IN (FROM replaced);
DELETE FROM addition WHERE source IN (FROM replaced);
