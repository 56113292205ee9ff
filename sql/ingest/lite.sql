-- Yields four of a dump's five tables, and the varieties' names, from the tables of PanLex Lite.
-- Tables are sorted so that ingest gives the same result each time.
CREATE VIEW denotation AS SELECT (rowid + 1)::INTEGER AS id, meaning, expr FROM lite_denotation;

CREATE TABLE meaning AS SELECT DISTINCT meaning AS id, source FROM lite_denotation ORDER BY ALL;

-- NLTK scores by the group and quality that the denotations carry, so those come first. Older
-- files have no table of sources, and each source is then labelled by its id.
CREATE TABLE source AS
SELECT coalesce(used.id, listed.id) AS id,
    CASE WHEN used.id IS NULL THEN listed.quality ELSE used.quality END AS quality,
    CASE WHEN used.id IS NULL THEN listed.grp ELSE used.grp END AS grp,
    coalesce(listed.label, 'source-' || coalesce(used.id, listed.id)) AS label,
    listed.* EXCLUDE (id, quality, grp, label)
FROM (SELECT DISTINCT source AS id, grp, quality FROM lite_denotation) AS used
FULL JOIN lite_source AS listed ON used.id = listed.id
ORDER BY 1;

CREATE TABLE langvar AS
SELECT * EXCLUDE (uid, name_expr_txt), split_part(uid, '-', 1) AS lang_code,
    try_cast(split_part(uid, '-', 2) AS INTEGER) AS var_code
FROM lite_langvar
ORDER BY id;

CREATE TABLE variety_name AS
SELECT id, nfc_normalize(name_expr_txt) FROM lite_langvar WHERE name_expr_txt IS NOT NULL;
