-- Yields the empty tables of format 2. Any change here needs a new format version and a migration.

CREATE TABLE meta (key VARCHAR, value VARCHAR);

-- `expressions` counts those that have a meaning. An expression with `common_meanings` or more is
-- one of the variety's thousand best attested.
CREATE TABLE langvar (
    id INTEGER, uid VARCHAR, lang_code VARCHAR, var_code INTEGER, name VARCHAR,
    english_name VARCHAR, expressions BIGINT, mutable BOOLEAN, name_expr INTEGER,
    script_expr INTEGER, meaning INTEGER, region_expr INTEGER, uid_expr INTEGER, grp INTEGER,
    common_meanings INTEGER
);

-- Every folded name of every variety. Of those that share a name, the lowest rank wins.
CREATE TABLE alias (name VARCHAR, langvar INTEGER, rank INTEGER);

-- `source_group` is the group as scoring counts it: `grp`, or a negative number of its own for a source
-- with none. NULL makes each meaning a group, for dumps that name no sources.
CREATE TABLE source (
    id INTEGER, reg_date DATE, label VARCHAR, url VARCHAR, isbn VARCHAR, author VARCHAR,
    title VARCHAR, publisher VARCHAR, year VARCHAR, quality INTEGER, grp INTEGER, note VARCHAR,
    license VARCHAR, ip_claim VARCHAR, ip_claimant VARCHAR, ip_claimant_email VARCHAR,
    source_group BIGINT
);

-- The large tables are sorted instead of indexed. `node` numbers the expressions in the order
-- (langvar, key), so one order serves look-up by text and by number, and each language lies
-- together. `key` is spelling_key(txt), `id` the dump's id, `meanings` the count of denotations.
CREATE TABLE expr (
    node INTEGER, langvar INTEGER, key INTEGER, txt VARCHAR, meanings INTEGER, id INTEGER
);

-- Wordnets share the meanings of their concepts. `source` is then the first to have had it, and each
-- denotation and definition has the source that it came from.
CREATE TABLE meaning (id INTEGER, source INTEGER);

-- Sorted by meaning: from a meaning to its expressions.
CREATE TABLE denotation (meaning INTEGER, node INTEGER, langvar INTEGER, source INTEGER, id INTEGER);

-- The same pairs sorted by node: from an expression to its meanings.
CREATE TABLE sense (node INTEGER, meaning INTEGER);

-- The definitions, sorted by meaning. `langvar` is the language that each is written in.
CREATE TABLE gloss (meaning INTEGER, langvar INTEGER, txt VARCHAR, id INTEGER, source INTEGER);

-- Groups of expressions that differ only in stress or vowel marks. The main one is in its group.
CREATE TABLE variant (main INTEGER, node INTEGER);

-- Meanings with so many expressions that scoring passes over them.
CREATE TABLE crowded (meaning INTEGER);

-- Rows of the dump that refer to something it does not have, as JSON.
CREATE TABLE rejected (file VARCHAR, reason VARCHAR, fields VARCHAR);

-- Dictionaries from `ingest --add`, known again by the digest of their path or of their content.
CREATE TABLE addition (source INTEGER, path_digest VARCHAR, content_digest VARCHAR);
