-- Yields the five tables of a dump from `mirror`, the rows of the Hugging Face mirror.
-- Its `id` is only likely to be the expression's, so texts decide what is one expression.
CREATE TABLE expr AS SELECT min(id) AS id, langvar, txt FROM mirror GROUP BY langvar, txt;

CREATE TABLE denotation AS
SELECT row_number() OVER (ORDER BY meaning, expr.id) AS id, meaning, expr.id AS expr
FROM mirror JOIN expr USING (langvar, txt);

CREATE TABLE meaning AS SELECT DISTINCT meaning AS id, 0 AS source FROM mirror;

CREATE TABLE langvar AS
SELECT DISTINCT langvar AS id, split_part(langvar_uid, '-', 1) AS lang_code,
    split_part(langvar_uid, '-', 2) AS var_code
FROM mirror;

CREATE TABLE source AS
SELECT 0 AS id, 'panlex-meanings' AS label, 1 AS quality, NULL AS grp,
    'https://huggingface.co/datasets/cointegrated/panlex-meanings' AS url;
