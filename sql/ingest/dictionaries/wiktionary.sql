-- Yields a batch from the Wiktionary entries in `parsed`, which are from the edition `$edition`.
-- Each translation table is a meaning, and so is each sense that no table belongs to.
WITH entry AS MATERIALIZED (
    SELECT line, e.*,
        -- Only Chinese needs `forms`, which in other languages is most of the entry.
        CASE WHEN e.lang_code IN ('zh', 'cmn') THEN
            from_json(json, '{"forms": [{"form": "VARCHAR", "tags": ["VARCHAR"]}]}').forms
        END AS forms
    FROM (
        SELECT line, json, from_json(json, '{
            "word": "VARCHAR", "lang_code": "VARCHAR", "pos": "VARCHAR",
            "senses": [{
                "glosses": ["VARCHAR"], "tags": ["VARCHAR"], "sense_index": "VARCHAR",
                "form_of": [{"word": "VARCHAR"}], "alt_of": [{"word": "VARCHAR"}],
                "translations": [{"word": "VARCHAR", "lang_code": "VARCHAR", "code": "VARCHAR",
                    "sense": "VARCHAR", "sense_index": "VARCHAR", "tags": ["VARCHAR"]}]
            }],
            "translations": [{"word": "VARCHAR", "lang_code": "VARCHAR", "code": "VARCHAR",
                "sense": "VARCHAR", "sense_index": "VARCHAR", "tags": ["VARCHAR"]}]
        }') AS e
        FROM parsed WHERE NOT regexp_matches(json, '^\s*$')
    )
),
sense AS MATERIALIZED (
    SELECT line, position, word, lang_code, pos, s.tags, s.translations,
        coalesce(TRY_CAST(regexp_extract(s.sense_index, '\d{1,4}') AS INTEGER), position) AS number,
        -- A subsense repeats the glosses above it, and may itself be only a remark in brackets.
        tidy(if(regexp_full_match(s.glosses[-1], '\[.*\]|\(.*\)') AND len(s.glosses) > 1, s.glosses[-2], s.glosses[-1])) AS gloss,
        coalesce(len(s.form_of) > 0 OR len(s.alt_of) > 0 OR list_has_any(s.tags, ['form-of', 'alt-of']), false) AS is_form
    FROM (SELECT line, word, lang_code, pos, unnest(senses) AS s, generate_subscripts(senses, 1) AS position FROM entry)
),
translation AS MATERIALIZED (
    -- One that is listed under several sense numbers belongs to each.
    SELECT line, of_phrase, within, t.word, tagged_code(coalesce(t.lang_code, t.code, ''), t.tags) AS code,
        if(lower(t.sense) IN ('', 'translations', 'translations to be checked'), NULL, t.sense) AS label,
        unnest(CASE
            WHEN t.sense_index IS NULL OR NOT regexp_matches(t.sense_index, '[1-9]') THEN [NULL]
            WHEN TRY_CAST(t.sense_index AS INTEGER) IS NOT NULL THEN [t.sense_index::INTEGER]
            ELSE index_numbers(t.sense_index)
        END) AS number,
        -- Translations that name no sense may be of different ones, so their languages stay apart.
        if(label IS NULL AND within IS NULL AND senses > 1 AND coalesce(t.sense_index, '0') IN ('0', ''), code, '') AS apart
    FROM (
        SELECT line, is_phrase(word) AS of_phrase, len(senses) AS senses, NULL AS within, unnest(translations) AS t FROM entry
        UNION ALL
        SELECT line, is_phrase(word), 1, position, unnest(translations) FROM sense
    )
),
translation_table AS MATERIALIZED (
    SELECT *, (line << 20) + (1 << 19) + row_number() OVER (PARTITION BY line ORDER BY number, within, label, apart) AS id,
        count(*) OVER (PARTITION BY line) AS tables
    FROM (SELECT DISTINCT line, within, number, label, apart FROM translation)
),
matched AS MATERIALIZED (
    -- A table belongs to the sense that holds it, or has its number, or has most of its label's words.
    SELECT DISTINCT ON (id) id, line, position
    FROM (
        SELECT t.id, line, s.position, length(s.gloss) AS size,
            CASE
                WHEN t.within IS NOT NULL THEN (t.within = s.position)::DOUBLE
                WHEN t.number IS NOT NULL THEN (t.number = s.number)::DOUBLE
                WHEN s.senses = 1 AND t.tables = 1 THEN 1
                ELSE len(list_intersect(t.words, s.words)) / len(t.words)
            END AS fit
        FROM (SELECT *, list_distinct(lower_words(label)) AS words FROM translation_table) AS t
        JOIN (
            SELECT line, position, number, gloss, lower_words(gloss) AS words, count(*) OVER (PARTITION BY line) AS senses
            FROM sense SEMI JOIN translation_table USING (line) WHERE NOT is_form
        ) AS s USING (line)
    )
    WHERE fit BETWEEN 0.6 AND 1
    ORDER BY id, fit DESC, size, position
),
meaning AS MATERIALIZED (
    SELECT coalesce(m.id, (line << 20) + position) AS id, line, word, lang_code, pos, tags, gloss
    FROM sense LEFT JOIN matched AS m USING (line, position) WHERE NOT is_form
    UNION ALL
    SELECT id, line, word, lang_code, pos, NULL, NULL
    FROM translation_table ANTI JOIN matched USING (id) JOIN entry USING (line)
),
headword AS (
    SELECT id, m.word, tagged_code(coalesce(m.lang_code, ''), m.tags) AS code,
        [f.form FOR f IN e.forms IF tagged_code('zh', f.tags) = 'zh-Hans'][1] AS simplified,
        [f.form FOR f IN e.forms IF tagged_code('zh', f.tags) = 'zh-Hant'][1] AS traditional
    FROM meaning AS m LEFT JOIN (SELECT line, forms FROM entry WHERE forms IS NOT NULL) AS e USING (line)
),
translated AS MATERIALIZED (
    SELECT id, code, of_phrase, word
    FROM translation AS w JOIN translation_table AS t
        ON w.line = t.line AND w.apart = t.apart AND w.within IS NOT DISTINCT FROM t.within
        AND w.number IS NOT DISTINCT FROM t.number AND w.label IS NOT DISTINCT FROM t.label
),
spelled AS (
    -- Two spellings stand in one field, as in `帶來 /带来`: the traditional one comes first.
    SELECT id, unnest(words) AS word, generate_subscripts(words, 1) AS place, has_two
    FROM (
        SELECT id, listed_words(replace(word, '/', ';'), of_phrase) AS words, contains(word, '/') AS has_two
        FROM translated WHERE code IN ('zh', 'cmn')
    )
),
glossed AS MATERIALIZED (
    -- The short pieces of a gloss of another language's word are its translations. All the pieces
    -- of a clause must be short, unless the second starts with an article and so explains the first.
    SELECT id, gloss, pos, list_filter(flatten([
        CASE
            WHEN list_bool_and([is_short(cited(p, pos), most_words) AND NOT describes(p) FOR p IN pieces]) THEN pieces
            WHEN regexp_matches(pieces[2], '^(an?|the) ') AND is_short(pieces[1], 2) AND NOT describes(pieces[1]) THEN pieces[:1]
        END
        FOR pieces IN [items(clause) FOR clause IN clauses(plain)]
    ]), lambda p: pos IS DISTINCT FROM 'name' OR NOT regexp_matches(p, '^(\p{Ll}|An? )')) AS pieces
    FROM (
        SELECT id, gloss, pos, greatest(3, word_count(word) + 1) AS most_words,
            -- A gloss that is written as a sentence starts with a capital that is not the word's own.
            regexp_replace(without_remarks(
                if(ends_with(gloss, '.') AND pos <> 'name' AND $edition <> 'de', lower(gloss[1]) || gloss[2:], gloss)
            ), ' ?[.。]$', '') AS plain
        FROM meaning WHERE lang_code <> $edition AND gloss <> ''
    )
)
SELECT id AS sense, code AS language, word AS txt, 'headword' AS kind FROM headword WHERE code NOT IN ('zh', 'cmn')
UNION ALL
SELECT id, unnest(['zh-Hans', 'zh-Hant']), unnest([coalesce(simplified, word), coalesce(traditional, word)]), 'headword'
FROM headword WHERE code IN ('zh', 'cmn')
UNION ALL
SELECT id, code, page_title(word, code), 'word'
FROM (SELECT id, code, unnest(listed_words(replace(word, ' /', ';'), of_phrase)) AS word FROM translated WHERE code NOT IN ('zh', 'cmn'))
UNION ALL
-- The English edition gives one spelling only where the two scripts agree.
SELECT id, unnest(CASE
    WHEN has_two THEN [if(place = 1, 'zh-Hant', 'zh-Hans')]
    WHEN $edition = 'en' THEN ['zh-Hans', 'zh-Hant']
    ELSE ['zh-Hans']
END), word, 'word' FROM spelled
UNION ALL
SELECT id, code, NULL, 'translations with no word' FROM translated WHERE word IS NULL
UNION ALL
SELECT id, $edition, unnest([if($edition = 'en', cited(p, pos), p) FOR p IN pieces]), 'word' FROM glossed
UNION ALL
SELECT id, $edition, gloss, 'definition' FROM glossed WHERE gloss <> array_to_string(pieces, ', ') AND gloss <> array_to_string(pieces, '; ')
UNION ALL
SELECT id, $edition, gloss, 'definition' FROM meaning WHERE lang_code = $edition AND gloss <> ''
UNION ALL
SELECT id, $edition, label, 'definition' FROM translation_table AS t LEFT JOIN meaning AS m USING (id)
WHERE label IS NOT NULL AND rtrim(lower(label), '.') IS DISTINCT FROM rtrim(lower(m.gloss), '.')
UNION ALL
SELECT (line << 20) + position, lang_code, word, 'forms of another word' FROM sense WHERE is_form
UNION ALL
SELECT line << 20, NULL, NULL, 'lines with no sense' FROM entry WHERE coalesce(len(senses), 0) + coalesce(len(translations), 0) = 0;
