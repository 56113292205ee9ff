-- Yields the empty tables in which dictionaries wait until `add` puts them all in the database.
CREATE OR REPLACE TEMP TABLE staged_word (meaning INTEGER, langvar INTEGER, txt VARCHAR, source INTEGER);
CREATE OR REPLACE TEMP TABLE staged_gloss (meaning INTEGER, langvar INTEGER, txt VARCHAR, source INTEGER);
CREATE OR REPLACE TEMP TABLE staged_source AS
SELECT source.*, '' AS path_digest, '' AS content_digest, false AS is_export FROM source LIMIT 0;
