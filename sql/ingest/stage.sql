-- Yields a `batch` of one dictionary in the staging tables, and what became of each row in `judged`.
-- `tag` has the variety of each language code, and `this` has one row that describes the dictionary.
CREATE OR REPLACE TEMP TABLE judged AS
SELECT sense, tag.langvar, if(tag.langvar IS NULL, language, NULL) AS language, clean AS txt, is_headword,
    CASE
        WHEN kind NOT IN ('word', 'definition') THEN kind
        WHEN clean IS NULL OR clean = '' THEN NULL
        WHEN NOT tag.known THEN 'texts in an unknown language'
        WHEN kind = 'word' AND NOT tag.wanted THEN 'words in other languages'
        WHEN NOT this.is_verbatim AND contains(clean, '&') AND regexp_matches(clean, '&[\w.-]+;') THEN 'texts with an entity'
        WHEN kind = 'word' AND NOT this.is_verbatim AND length(clean) > this.longest THEN 'words that are too long'
        ELSE kind
    END AS kind
FROM (
    SELECT sense, language, nfc_normalize(tidy(txt)) AS clean, kind = 'headword' AS is_headword,
        if(is_headword, 'word', kind) AS kind
    FROM batch
)
LEFT JOIN tag USING (language), this;

-- A word needs a translation or a definition, or a concept through which it may get one. Without
-- its headword, a sense is of use only if it still ties two languages together.
-- A concept's meaning has the same id in every database, so wordnets join whenever they are added.
CREATE OR REPLACE TEMP TABLE judged_sense AS
SELECT sense, is_loaded, is_filtered, has_reason,
    CASE WHEN sense < 0 THEN this.concepts + sense ELSE this.meaning - row_number() OVER (ORDER BY sense) END AS meaning
FROM (
    SELECT sense, count(*) FILTER (kind = 'word') AS words,
        CASE
            WHEN NOT bool_or(kind = 'word') FILTER (is_headword)
                THEN min(langvar) FILTER (kind = 'word') < max(langvar) FILTER (kind = 'word')
            WHEN words = 1 THEN sense < 0 OR any_value(this.is_table) OR bool_or(kind = 'definition')
            ELSE words > 1
        END AS is_loaded,
        bool_or(kind = 'words in other languages') AS is_filtered,
        bool_or(kind NOT IN ('word', 'definition')) AS has_reason
    FROM judged, this GROUP BY sense
), this;

INSERT INTO staged_word
SELECT DISTINCT s.meaning, langvar, txt, this.source FROM judged JOIN judged_sense AS s USING (sense), this
WHERE is_loaded AND kind = 'word';

INSERT INTO staged_gloss
SELECT DISTINCT s.meaning, langvar, txt, this.source FROM judged JOIN judged_sense AS s USING (sense), this
WHERE is_loaded AND kind = 'definition';
