-- Yields the database with `entries` (row, langvar, txt) as one more source, described by `file`.
-- New ids are negative, so they cannot collide with a dump's.
CREATE OR REPLACE TEMP TABLE next AS SELECT
    (SELECT least(min(id), 0) - 1 FROM source) AS source,
    (SELECT least(min(id), 0) FROM meaning) AS meaning,
    (SELECT least(min(id), 0) FROM denotation) AS denotation,
    (SELECT least(min(id), 0) FROM expr) AS expr,
    (SELECT coalesce(max(node), 0) FROM expr) AS node;

CREATE OR REPLACE TEMP TABLE entry AS
SELECT DISTINCT row, langvar, nfc_normalize(txt) AS txt, spelling_key(nfc_normalize(txt)) AS key
FROM entries;

INSERT INTO expr
SELECT next.node + row_number() OVER by_key, langvar, key, txt, 0, next.expr - row_number() OVER by_key
FROM (
    SELECT DISTINCT langvar, key, txt FROM entry
    EXCEPT SELECT langvar, key, txt FROM expr SEMI JOIN entry USING (langvar, key)
), next
WINDOW by_key AS (ORDER BY langvar, key, txt)
ORDER BY 1;

CREATE OR REPLACE TEMP TABLE added AS
SELECT next.meaning - row AS meaning, expr.node, langvar, next.source,
    next.denotation - row_number() OVER (ORDER BY row, expr.node) AS id
FROM expr JOIN entry USING (langvar, key, txt), next;

INSERT INTO denotation FROM added ORDER BY meaning, node;
INSERT INTO sense SELECT node, meaning FROM added ORDER BY node, meaning;
INSERT INTO meaning SELECT DISTINCT meaning, source FROM added ORDER BY meaning;
INSERT INTO addition SELECT source, path_digest, content_digest FROM next, file;
INSERT INTO source BY NAME
SELECT source AS id, label, label AS title, 5 AS quality, source AS grp, source AS source_group FROM next, file;

UPDATE expr SET meanings = meanings + gained.n
FROM (SELECT node, count(*) AS n FROM added GROUP BY node) AS gained WHERE expr.node = gained.node;
