-- Yields the five tables of a dump from `mirror`, the rows of the Hugging Face mirror.
-- The mirror's `id` is not documented to be the expression's, so rows with the same variety and
-- text count as one expression. Tables are sorted so that ingest gives the same result each time.
CREATE TABLE expr AS
SELECT min(id) AS id, langvar, txt FROM mirror GROUP BY langvar, txt ORDER BY 1;

CREATE TABLE denotation AS
SELECT (row_number() OVER (ORDER BY meaning, expr.id))::INTEGER AS id, meaning, expr.id AS expr
FROM mirror JOIN expr USING (langvar, txt)
ORDER BY 1;

CREATE TABLE meaning AS SELECT DISTINCT meaning AS id, 0 AS source FROM mirror ORDER BY 1;

CREATE TABLE langvar AS
SELECT DISTINCT langvar AS id, split_part(langvar_uid, '-', 1) AS lang_code,
    split_part(langvar_uid, '-', 2)::INTEGER AS var_code
FROM mirror
ORDER BY 1;

CREATE TABLE source AS
SELECT 0 AS id, 'panlex-meanings' AS label, 1 AS quality, NULL::INTEGER AS grp,
    'https://huggingface.co/datasets/cointegrated/panlex-meanings' AS url;
