-- Yields a batch from the headwords, translations, definitions and glosses of TEI in `parsed`.
-- A gloss is a list of translations if all that it lists is short, and else a definition.
WITH listed AS (
    SELECT sense, language, kind, tidy(txt) AS field,
        CASE
            WHEN kind = 'definition' THEN []
            -- A headword's commas are its own, unless they divide single words.
            WHEN kind = 'headword' THEN listed_words(field, true)
            ELSE listed_words(field, is_phrase(tidy(headword)))
        END AS words,
        greatest(4, word_count(tidy(headword)) + 2) AS most_words
    FROM parsed
),
judged AS MATERIALIZED (
    SELECT *, kind <> 'gloss' OR list_bool_and([is_short(w, most_words) FOR w IN words]) AS translates
    FROM listed
)
SELECT sense, language, unnest(words) AS txt, if(kind = 'headword', kind, 'word') AS kind FROM judged WHERE translates
UNION ALL
SELECT sense, language, field, 'definition' FROM judged
WHERE kind = 'definition' OR (kind = 'gloss' AND (translates IS NOT TRUE OR contains(field, '(')));
