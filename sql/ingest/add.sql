-- Yields the database with the staged dictionaries, appended in the order that each table has.
-- New ids are negative, so they cannot collide with a dump's.
CREATE OR REPLACE TEMP TABLE next AS SELECT
    (SELECT least(min(id), 0) FROM denotation) AS denotation,
    (SELECT least(min(id), 0) FROM gloss) AS gloss,
    (SELECT least(min(id), 0) FROM expr) AS expr,
    (SELECT coalesce(max(node), 0) FROM expr) AS node;

CREATE OR REPLACE TEMP TABLE staged_expr AS
SELECT s.*, e.node
FROM (
    SELECT langvar, spelling_key(txt) AS key, txt, count(*)::INTEGER AS meanings
    FROM staged_word GROUP BY langvar, txt
) AS s
LEFT JOIN expr AS e USING (langvar, key, txt);

UPDATE expr SET meanings = expr.meanings + s.meanings FROM staged_expr AS s WHERE expr.node = s.node;

INSERT INTO expr
SELECT (SELECT node FROM next) + place, langvar, key, txt, meanings, (SELECT expr FROM next) - place
FROM (
    SELECT *, row_number() OVER (ORDER BY langvar, key, txt) AS place
    FROM staged_expr WHERE node IS NULL
)
ORDER BY place;

CREATE OR REPLACE TEMP TABLE added AS
SELECT w.meaning, e.node, langvar, w.source
FROM staged_word AS w
JOIN (
    SELECT node, langvar, txt FROM staged_expr WHERE node IS NOT NULL
    UNION ALL SELECT node, langvar, txt FROM expr WHERE node > (SELECT node FROM next)
) AS e USING (langvar, txt);
DROP TABLE staged_word;
DROP TABLE staged_expr;

INSERT INTO denotation
SELECT *, (SELECT denotation FROM next) - row_number() OVER (ORDER BY meaning, node, source) AS id
FROM added ORDER BY id DESC;

INSERT INTO sense SELECT node, meaning FROM added ORDER BY node, meaning;

INSERT INTO meaning
SELECT meaning, max(source) FROM added ANTI JOIN meaning AS m ON added.meaning = m.id
GROUP BY meaning ORDER BY meaning;

INSERT INTO gloss
SELECT meaning, langvar, txt, (SELECT gloss FROM next) - row_number() OVER (ORDER BY meaning, source DESC, txt, langvar) AS id, source
FROM staged_gloss ORDER BY id DESC;
DROP TABLE staged_gloss;

DELETE FROM staged_source WHERE id NOT IN (SELECT DISTINCT source FROM added);
INSERT INTO addition SELECT id, path_digest, content_digest FROM staged_source;
INSERT INTO source BY NAME SELECT * EXCLUDE (path_digest, content_digest, is_export) FROM staged_source;
DROP TABLE added;
